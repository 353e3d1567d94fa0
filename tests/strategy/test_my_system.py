"""A counting system is entered once, and the chart, the calculator and the table use it."""

import json
from dataclasses import replace

import pytest
from django.test import Client

from tables.accounts.export import own_data_lines
from tables.accounts.models import Player
from tables.coach.count_text import parse_system
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.systems import HALVES, HI_LO, HI_OPT_I, KO
from tables.engine.rules import CLASSIC, STRIP
from tables.play.sockets.table import read_table
from tables.strategy import system_page
from tables.strategy.charts import INDICES
from tables.strategy.my_system import (
    MOST_SYSTEMS,
    SAVED_SYSTEMS,
    chosen_count,
    my_system,
    save_system,
)
from tables.strategy.solver_client import CoachUnavailableError
from tests.helpers.forms import FormReader, form_on
from tests.helpers.playing import Game
from tests.helpers.sockets import log_in
from tests.solved import indices_for

PAGE, TWELVE = "/my-system/", "hard-12-3-stand"


@pytest.fixture(autouse=True)
def solved(charts, monkeypatch):
    # The page that follows a save would wait for each new count's indices.
    monkeypatch.setattr(
        system_page,
        "indices_for",
        lambda rules, count: indices_for(rules, KO if count == KO else HI_LO),
    )
    for system in (HI_LO, KO):
        INDICES.store(indices_for(STRIP, system))


@pytest.fixture(params=["visitor", "player"])
def reader(request, client, ann):
    return log_in(ann) if request.param == "player" else client


def asking(client):
    return client.get("/my-game/").wsgi_request


def own(client, rules=STRIP):
    return my_system(asking(client), rules)


def choose(client, system, **more):
    return form_on(client, PAGE, "Use this count").send(system=system, **({"aces": []} | more))


def save_ramp(client, ramp, path=PAGE):
    return form_on(client, path, "Save the ramp").send(ramp=ramp)


def edit(client, counts):
    return form_on(client, PAGE, "Save the indices").send(**counts)


def test_the_count_the_ramp_and_an_index_are_each_saved(reader):
    assert form_on(reader, PAGE, "Use this count").send(system="ko").status_code == 302
    assert str(own(reader).ramp) == "-8:1,-4:2,0:4,4:6,7:8"
    save_ramp(reader, "−5:$10, −4:$20, +2:$50×2")
    edit(reader, {TWELVE: "+4", "insurance-0-1-insure": "Off"})
    assert own(reader).to_json() == {
        "count": "ko",
        "ramp": "-5:1,-4:2,2:5x2",
        "indices": "hard-12-3-stand:4,insurance-0-1-insure:off",
    }
    page = reader.get(PAGE).text
    assert all(words in page for words in ("start 6 decks at −20", "$50 × 2", "In use"))


def test_a_ramp_and_an_index_typed_beside_a_new_count_go_to_that_count(reader):
    save_ramp(reader, "1-12")
    form_on(reader, PAGE, "Save the ramp").send(system="ko", ramp="1, 9", **{TWELVE: "3"})
    assert own(reader).to_json() == {"count": "ko", "ramp": "-8:1,-4:9", "indices": f"{TWELVE}:3"}
    assert my_system(asking(reader), STRIP, HI_LO).ramp.largest == 12


def test_a_look_at_another_count_loses_nothing_and_a_link_saves_nothing(reader):
    save_ramp(reader, "1-12")
    edit(reader, {TWELVE: "1"})
    before = own(reader)
    reader.get(f"{PAGE}?count=ko&system=ko")
    assert own(reader) == before
    choose(reader, "ko")
    assert (own(reader).count, len(own(reader).edits)) == (KO, 0)
    choose(reader, "hilo")
    assert own(reader) == before


def test_an_unbalanced_counts_ramp_is_not_used_in_another_size_of_shoe(reader):
    choose(reader, "ko")
    save_ramp(reader, "-9:1, -6:10")
    assert own(reader, CLASSIC).ramp.bet(KO.start(2)) == 1
    assert own(reader, STRIP.adjusted(dealer_hits_soft_17=True)).ramp.bet(-4) == 10


def test_a_stale_page_saves_to_its_own_count_and_only_what_it_changed(reader):
    ramp, indices = (form_on(reader, PAGE, name) for name in ("Save the ramp", "Save the indices"))
    edit(reader, {TWELVE: "1"})
    choose(reader, "ko")
    ramp.send(ramp="1-4")
    indices.send(**{"hard-16-10-stand": "1"})
    assert (own(reader).count, own(reader).ramp.largest) == (HI_LO, 4)
    assert own(reader).edits.counts == {TWELVE: 1, "hard-16-10-stand": 1}
    assert my_system(asking(reader), STRIP, KO).ramp.largest == 8


def test_two_requests_at_once_both_keep_their_change(ann):
    client = log_in(ann)
    slow = asking(client)
    assert chosen_count(slow) is None
    save_ramp(client, "1-12")
    save_system(slow, STRIP, KO)
    assert my_system(asking(client), STRIP, HI_LO).ramp.largest == 12


def test_a_blank_gives_back_the_computed_index_or_the_starter_ramp(reader):
    save_ramp(reader, "1-12")
    edit(reader, {TWELVE: "1", "hard-16-10-stand": "off", "hard-12-2-stand": "0"})
    edit(reader, {TWELVE: " "})
    assert own(reader).edits.counts == {"hard-16-10-stand": None, "hard-12-2-stand": 0}
    form_on(reader, PAGE, "Use the computed ones again").send()
    assert (len(own(reader).edits), own(reader).ramp.largest) == (0, 12)
    save_ramp(reader, "")
    assert own(reader).ramp == starter_ramp()


def test_bad_input_is_named_kept_and_not_saved(reader):
    refused = {
        ("That is 3 tags", "1 2 3"): choose(reader, "tags", tags="1 2 3"),
        ("already counts an ace", "checked"): choose(reader, "ko", aces="on"),
        ("is not a step", "1:2,&lt;b&gt;"): save_ramp(reader, "1:2,<b>"),
        ("is not a count", 'value="+7"'): edit(reader, {TWELVE: "two", "hard-12-2-stand": "+7"}),
    }
    for words, response in refused.items():
        assert all(each in response.text for each in words), words
    assert chosen_count(asking(reader)) is None


def test_a_form_that_was_refused_saves_all_of_its_changes_once_it_is_mended(reader):
    refused = form_on(reader, PAGE, "Save the ramp").send(ramp="1-12", **{TWELVE: "two"})
    page = FormReader(reader, PAGE)
    page.feed(refused.text)
    next(form for form in page.forms if "Save the ramp" in form.buttons).send(**{TWELVE: "3"})
    assert (own(reader).ramp.largest, own(reader).edits.counts) == (12, {TWELVE: 3})


def test_own_tags_and_a_side_count_are_saved_and_offered_again(reader):
    choose(reader, "tags", tags="0 0 1 1 1½ 1 ½ 0 −1 −1", aces="on")
    assert str(own(reader).count) == "0,0,1,1,1.5,1,0.5,0,-1,-1+aces"
    choose(reader, "hilo")
    assert '<option value="0,0,1,1,1.5,1,0.5,0,-1,-1">' in reader.get(PAGE).text
    choose(reader, "0,0,1,1,1.5,1,0.5,0,-1,-1")
    assert str(own(reader).count) == "0,0,1,1,1.5,1,0.5,0,-1,-1"


def test_resetting_the_indices_keeps_edits_that_these_rules_do_not_show(reader):
    edit(reader, {TWELVE: "1", "hard-15-10-surrender": "1"})
    form_on(reader, f"{PAGE}?rules=london", "Use the computed ones again").send()
    assert own(reader).edits.counts == {"hard-15-10-surrender": 1}


def test_correcting_own_tags_keeps_the_ramp_unless_their_counts_mean_something_else(reader):
    choose(reader, "tags", tags="-1 0 1 1 1 1 1 0 0 -1", ramp="0:1,2:5", **{TWELVE: "1"})
    choose(reader, "tags", tags="-1 1 1 1 1 0 1 0 0 -1")
    assert (str(own(reader).ramp), own(reader).edits.counts) == ("0:1,2:5", {TWELVE: 1})
    told = reader.get(choose(reader, "tags", tags="-1 1 1 1 1 1 1 1 0 -1").url).text
    assert (own(reader).ramp.largest, "The last count keeps its ramp" in told) == (8, True)


def test_bets_that_the_table_rounds_and_a_ramp_from_another_start_are_pointed_out(reader):
    page = reader.get(save_ramp(reader, "0:$25, 2:$75").url).text
    assert all(words in page for words in ("$30", "$80", "the nearest that this table takes"))
    assert "seldom reaches" not in reader.get(choose(reader, "ko").url).text
    assert "seldom reaches" in reader.get(save_ramp(reader, "0:1, 16:2, 20:4").url).text


def test_logging_in_keeps_a_visitors_edits_and_gives_back_a_ramp_that_gave_way(ann, client):
    ann.set_password("a long password")
    ann.save()
    save_ramp(log_in(ann), "1-12")
    form_on(client, PAGE, "Save the ramp").send(ramp="0:1,2:4", **{TWELVE: "1"})
    sent = {"username": "ann", "password": "a long password"}
    page = client.post(f"/accounts/login/?next={PAGE}", sent, follow=True).text
    assert "had typed here was 0:1, 2:4." in page
    assert (own(client).ramp.largest, own(client).edits.counts) == (12, {TWELVE: 1})


def test_past_the_limit_a_count_that_holds_no_work_goes_first(reader):
    save_ramp(reader, "1-12")
    for number in range(MOST_SYSTEMS + 2):
        tag = number / 2 + 0.5
        request = asking(reader)
        save_system(request, STRIP, parse_system(f"0 0 0 {tag} {-tag} 0 0 0 0 0"))
        request.session.save()
    assert len(SAVED_SYSTEMS.read(asking(reader))) == MOST_SYSTEMS
    assert my_system(asking(reader), STRIP, HI_LO).ramp.largest == 12


def own_ramp(own):
    return replace(own, ramp=Ramp.parse("0:1,2:7"))


def fill_the_list(client, tags="0 0 0 {0} -{0} 0 0 0 0 0"):
    choose(client, "hilo")
    counts = [parse_system(tags.format(n / 2)) for n in range(1, MOST_SYSTEMS + 1)]
    request = asking(client)
    for count in counts:
        save_system(request, STRIP, count, own_ramp)
    request.session.save()
    return counts


def test_logging_in_joins_two_full_lists_and_loses_no_ramp(ann, client):
    counts = fill_the_list(log_in(ann)) + fill_the_list(client, "0 0 0 0 {0} -{0} 0 0 0 0")
    client.force_login(Player.objects.get(pk=ann.pk))
    request = asking(client)
    assert {my_system(request, STRIP, count).ramp.largest for count in counts} == {7}


def test_a_full_list_refuses_another_count_and_loses_no_ramp(reader):
    counts = fill_the_list(reader)
    assert "To make room" in reader.post(PAGE, {"system": "zen"}).text
    assert "To make room" in reader.post("/counting/?count=zen", {"keep": "yes"}).text
    request = asking(reader)
    assert {my_system(request, STRIP, count).ramp.largest for count in counts} == {7}
    save_system(request, STRIP, counts[3], lambda own: own.starter(own.count, STRIP.decks))
    save_system(request, STRIP, HI_LO, own_ramp)
    assert set(SAVED_SYSTEMS.read(request)) == {"hilo", *map(str, counts)} - {str(counts[3])}


def test_a_shoe_too_large_for_the_count_is_explained_and_the_chart_still_opens(reader):
    choose(reader, "ko")
    page = reader.get(f"{PAGE}?decks=100").text
    assert ("Use fewer decks" in page, "Use this count" in page) == (True, True)
    assert reader.get("/strategy/?decks=100&count=ko").status_code == 400
    assert "Basic strategy" in reader.get("/strategy/?decks=100").text


def test_a_busy_solver_holds_up_only_the_indices(reader, monkeypatch):
    def busy(*question):
        raise CoachUnavailableError("The coach is busy.")

    monkeypatch.setattr(system_page, "indices_for", busy)
    assert "The coach is busy." in reader.get(PAGE).text
    save_ramp(reader, "1-12")
    assert own(reader).ramp.largest == 12


def test_the_way_back_stays_on_the_site(reader):
    assert 'href="/counting/">Back' in reader.get(f"{PAGE}?next=/counting/").text
    assert ">Back<" not in reader.get(f"{PAGE}?next=//example.com/").text


def test_logging_in_brings_a_visitors_system_but_never_replaces_the_accounts_work(ann):
    save_ramp(log_in(ann), "1-12")
    visitor = Client()
    save_ramp(visitor, "1-4")
    choose(visitor, "ko")
    save_ramp(visitor, "-9:1, 0:9")
    visitor.force_login(Player.objects.get(pk=ann.pk))
    assert (own(visitor).count, own(visitor).ramp.largest) == (KO, 9)
    assert my_system(asking(visitor), STRIP, HI_LO).ramp.largest == 12


def test_a_guests_system_joins_the_accounts_which_stays_in_use(ann, bob):
    account, guest = log_in(ann), log_in(bob)
    save_ramp(account, "1-12")
    choose(guest, "ko")
    save_ramp(guest, "-9:1, 0:9")
    SAVED_SYSTEMS.bring_along(*(Player.objects.get(pk=each.pk) for each in (bob, ann)))
    assert (own(account).count, own(account).ramp.largest) == (HI_LO, 12)
    assert my_system(asking(account), STRIP, KO).ramp.largest == 9
    download = json.loads("".join(own_data_lines(Player.objects.get(pk=ann.pk))))["account"]
    assert (download["count_system"], "-9:1,0:9" in download["my_systems_json"]) == ("hilo", True)


def test_the_chart_opens_on_the_readers_count_and_indices(reader):
    assert "Basic strategy" in reader.get("/strategy/").text
    choose(reader, "ko")
    edit(reader, {TWELVE: "+7", "insurance-0-1-insure": "off"})
    page = reader.get("/strategy/").text
    for words in ("KO deviations", "at a running count", "starts at −20", "Never take insurance"):
        assert words in page
    assert 'S≥<span class="edited">7<' in page
    assert "Basic strategy" in reader.get("/strategy/?count=none").text
    assert '"edited"' not in reader.get("/strategy/?count=hilo").text
    assert '"edited"' not in Client().get("/strategy/?count=ko").text


def test_the_calculator_takes_the_running_count_and_plays_by_the_readers_index(reader):
    choose(reader, "ko")
    edit(reader, {TWELVE: "+7"})

    def asked(**query):
        found = reader.get("/strategy/", {"hand": "10 2", "dealer": "3", **query}).context
        return found["hand_count"], found["counted_move"], found["advice"].best

    assert asked(seen="5 5 K") == (-18, "hit", "hit")
    assert asked(true_count="6") == (6, "hit", "stand")
    assert asked(true_count="7") == (7, "stand", "stand")
    assert "Running count (KO)" in reader.get("/strategy/?count=none").text


@pytest.mark.parametrize(
    ("system", "count"),
    [
        (HI_LO, {"running": 1, "true": 52 / 309}),
        (KO, {"running": -18, "true": None, "system": "KO"}),
        (HALVES, {"running": 1.5, "true": 1.5 * 52 / 309, "system": "Halves"}),
        (
            HI_OPT_I._replace(counts_aces=True),
            {
                "running": 1,
                "true": 52 / 309,
                "system": "Hi-Opt I",
                "aces_left": 24,
                "betting": (1 + 24 - 309 / 13) * 52 / 309,
            },
        ),
    ],
    ids=str,
)
def test_a_table_shows_a_player_their_own_count_without_the_hole_card(ann, system, count):
    Player.objects.update(shows_count=True)
    game = Game(ann).stack("7 A 5 9")
    game.bet()
    client = log_in(ann)
    save_system(asking(client), STRIP, parse_system(str(system)))
    shown = json.loads(read_table(game.code).frame_for(ann.pk))["you"]["count"]
    assert shown == pytest.approx(count)
    assert f"Show the {system.name} count" in client.get(f"/tables/{game.code}/").text
