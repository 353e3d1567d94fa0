"""The practice table: its settings, its dealing, and what it keeps and shows."""

import json
import re
from itertools import pairwise
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tables.coach.count_text import parse_system
from tables.coach.own_system import NO_EDITS
from tables.coach.ramps import starter_ramp
from tables.coach.systems import HALVES, HI_LO, HI_OPT_II, KO, CountSystem
from tables.engine.rules import CASINO, CLASSIC, STRIP, ShufflePoint
from tables.learning.counting.study import Study
from tables.learning.models import CourseTry
from tables.learning.practice.frames import table_frame
from tables.learning.practice.judge import Judge, betting_counts
from tables.learning.practice.marks import MOST_MISSES
from tables.learning.practice.setup import TableSetup
from tables.learning.practice.shoe import PracticeShoe
from tables.learning.practice.table import PracticeTable
from tests.helpers.forms import form_on
from tests.learning.counters import AS_SCRIPT, cache_strategy
from tests.learning.practising import SETTINGS, Visit, stack
from tests.solved import chart_for, indices_for

pytestmark = pytest.mark.django_db
EVERY_ROUND = STRIP.adjusted(shuffle_point=ShufflePoint.EVERY_ROUND)


@pytest.fixture
def tries():
    with patch("tables.learning.practice.saving.record_try") as record:
        yield record.call_args_list


def dealt(cards, rules=STRIP, **setup):
    """A table that has dealt these cards to a bet of 10, with its judge."""
    study = Study(rules, HI_LO, starter_ramp(), NO_EDITS)
    table = PracticeTable.begin(study, TableSetup(**setup))
    judge = Judge(study, table.setup, chart_for(rules), indices_for(rules, HI_LO))
    stack(table.shoe, cards)
    table.apply(judge, "bet", "10")
    return table, judge


@pytest.mark.parametrize(
    ("rules", "system", "ramp", "settings"),
    [
        (STRIP, HI_LO, "-1:0,0:1,1:2x2,2:3x3", {"others": 4}),
        (STRIP, HI_LO, "0:0,1:2", {"others": 0}),
        (STRIP, KO, "", {"others": 6, "ask": 1}),
        (STRIP, HALVES, "", {"others": 5, "ask": 1}),
        (STRIP, HI_OPT_II._replace(counts_aces=True), "", {"others": 5}),
        (STRIP, CountSystem.of((0, 1, 1, 1, 1, 1, 0, 0, 0, -1))._replace(counts_aces=True), "", {}),
        (CASINO, HI_LO, "", {"others": 6, "correct": "shoe"}),
        (CLASSIC, HI_LO, "", {"others": 6, "ask": "shoe"}),
    ],
    ids=["boxes", "alone", "ko", "halves", "aces", "own-tags", "casino", "classic"],
)
def test_a_perfect_counter_makes_no_errors(client, tries, rules, system, ramp, settings):
    visit = Visit(client, rules, system, ramp, **settings).play_shoes(2)
    report = visit.report()
    assert (report.misses, report.errors, report.hourly) == ([], 0, 0)
    assert all(part.score.asked for part in report.parts)
    assert [call.args[2] for call in tries] == ["practice"] * 2
    assert sum(call.args[3].right for call in tries) == report.score.asked
    assert not any(call.args[3].passed for call in tries)
    asking = [f for f in visit.frames if {"bet", "count"} & set(f["you"]["commands"])]
    assert not any(frame["cards"] for frame in asking)


def test_settings_come_from_the_address_and_are_remembered_once_started(client):
    cache_strategy(STRIP, HI_LO)

    def offered(query=""):
        return client.get(SETTINGS + query).context["form"].setup

    assert offered("?others=4&boxes=3&pace=0.5&totals=Hidden")[:4] == (4, 3, 0.5, False)
    assert offered() == TableSetup()
    visit = Visit(client, others=4, boxes=3, pace=0.35, crib="hidden")
    assert offered()[:5] == (4, 3, 0.35, True, False)
    assert offered("?rules=casino").boxes == 0
    assert (visit.frame["pace"], visit.frame["you"]["open_boxes"]) == (350, [2, 3, 4])
    assert len(visit.send(type="bet", amount="10 / 10 / 10")["places"]) == 7
    assert visit.report().errors == 0
    assert "tag-list" not in client.get(visit.table).text


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("others=7", "Choose one of: 0, 1, 2"),
        ("pace=<b>", "Choose one of: 1.5"),
        ("others=5&boxes=3", "room for 4 others"),
        ("others=6&ramp=0:1,2:3x2", "room for 5 others"),
        ("rules=casino&boxes=2", "allow one box"),
        ("count=ko&decks=100", "Use fewer decks"),
        ("count=nothing", "Count: "),
        ("ramp=0:0", "never bets"),
    ],
)
def test_bad_settings_are_explained_and_start_nothing(client, query, why):
    for page in (client.get(f"{SETTINGS}?{query}"), client.post(f"{SETTINGS}?{query}")):
        assert (page.status_code, why in page.text) == (400, True)
    assert client.get(f"{SETTINGS}table/").url == client.get(f"{SETTINGS}report/").url == SETTINGS


@pytest.mark.parametrize(("query", "largest"), [("", 10), ("?ramp=0:1,2:6", 6)])
def test_practising_again_follows_the_saved_ramp_unless_a_link_gave_another(client, query, largest):
    cache_strategy(STRIP, HI_LO)
    client.post("/my-system/", {"system": "hilo", "ramp": "0:1,2:4"})
    form = form_on(client, SETTINGS + query, "Start")
    client.post(SETTINGS + form.action, form.values)
    client.post("/my-system/", {"system": "hilo", "ramp": "0:1,2:10"})
    again = client.get(reverse("practice_report")).context["query"]
    assert client.get(f"{SETTINGS}?{again}").context["study"].ramp.largest == largest


def test_a_side_count_takes_the_nearest_mark_of_the_decks_and_no_looser_one():
    study = Study(CLASSIC, parse_system("hiopt2+aces"), starter_ramp())
    unseen = (4, 3, 3, 2, 3, 3, 3, 3, 2, 12)
    # A running count of +2 and 4 aces in 38 cards: judged as ¾ of a deck, that is (2 + 2) ÷ ¾.
    assert (study.system.running(unseen), sum(unseen)) == (2, 38)
    fair = betting_counts(study, unseen)
    assert (fair[0], min(fair), max(fair)) == (5, 3, 8)


def test_a_saved_count_that_the_shoe_is_too_large_for_is_explained(client):
    cache_strategy(STRIP, KO)
    client.post("/my-system/", {"system": "ko"})
    page = client.get(f"{SETTINGS}?decks=100")
    assert (page.status_code, "Use fewer decks" in page.text) == (400, True)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"type": "bet", "amount": "15"}, "not a multiple"),
        ({"type": "bet", "amount": "lots"}, "not an amount"),
        ({"type": "bet", "amount": "10 / 10"}, "one box here"),
        ({"type": "bet", "amount": "10 pairs 10"}, "no side bets"),
        ({"type": "hit"}, "not what the table asks"),
        ({"type": "sit_out"}, "not what the table asks"),
        ({"type": "new_shoe"}, "not what the table asks"),
        ({"type": "count", "amount": "0"}, "not what the table asks"),
    ],
)
def test_a_bad_command_is_refused_and_the_turn_stays_open(client, command, cause):
    visit = Visit(client)
    assert cause in visit.send(**command)["text"]
    assert visit.send(type="bet", amount="$10")["version"] == 1


def test_no_frame_gives_away_a_hidden_card_the_count_or_the_seed(client):
    visit = Visit(client, CASINO, seed=123456789012345, others=1, correct="shoe").play_shoes(4)
    asking = [frame for frame in visit.frames if "stand" in frame["you"]["commands"]]
    assert len(asking) > 10
    for frame in asking:
        on_show = {c for hands in frame["cards"].values() for hand in hands for c in hand.split()}
        assert frame["cards"]["dealer"][0].startswith("XX ")
        assert set(re.findall(r'(?:-|")((?:10|[2-9AJQK])[CDHS])\b', json.dumps(frame))) <= on_show
        assert not {"shoe", "count"} & {*frame, *frame["you"]}
    assert "123456789012345" not in json.dumps(visit.frames) + client.get(visit.table).text


def test_hidden_totals_are_in_no_label_status_result_or_correction(client):
    def stand(command):
        return {"type": "stand"} if command["type"] == "hit" else command

    visit = Visit(client, STRIP, HI_LO, "0:1x2", totals="hidden").play(slip=stand)
    rounds = [shown for frame in visit.frames if (shown := frame.get("paid", frame))["cards"]]
    html = "".join(frame["dealer"] + "".join(frame["seats"]) for frame in rounds)
    assert set(re.findall(r'class="total">([^<]*)', html)) == {"", "Bust", "Blackjack"}
    assert 'aria-label="ten of ' in html
    for frame in rounds:
        verdict = strip_tags(frame["you"].get("result", "").partition("</strong>")[0])
        assert not re.search(r"\d", re.sub(r"\d of \d", "", frame["you"]["status"]) + verdict)
        assert not any(hand["totals"] for place in frame["places"] for hand in place["hands"])
    told = [frame["practice"]["remark"] for frame in rounds if frame["practice"]["remark"]]
    assert told
    assert not any(re.search("Hard|Soft", remark["text"]) for remark in told)


def test_a_refused_double_does_not_tell_a_hidden_total():
    table, judge = dealt("10S 9C 4S KC", CASINO, others=0, shows_totals=False)
    with pytest.raises(Exception, match=r"^You can't double this hand\.$"):
        table.apply(judge, "double")


def test_a_bust_goes_at_once_and_a_blackjack_once_the_dealer_cannot_match_it():
    table, judge = dealt("AS 10S 9C KS 6S AC 10H", others=1)
    assert table_frame(table)["sweeps"] == []
    table.apply(judge, "decline")
    assert table_frame(table)["sweeps"] == [{"orders": (0, 3), "after": 5}]
    table.apply(judge, "hit")
    assert table_frame(table)["paid"]["sweeps"][1] == {"orders": (1, 4, 6), "after": 6}


def test_a_round_in_which_the_shoe_runs_out_is_not_marked_and_ends_the_shoe():
    table, judge = dealt("10S 9C 10H KC", CASINO, others=0, count_every=1)
    table.apply(judge, "stand")
    table.apply(judge, "count", "-3")
    table.shoe = PracticeShoe(1, seed=3, dealt=50)
    table.apply(judge, "bet", "10")
    assert "ran out" in table_frame(table)["notice"]
    while table.commands != ("new_shoe",):
        table.apply(judge, "decline" if "decline" in table.commands else "stand")
    assert [part.score.asked for part in table.report().parts] == [1, 2, 1]
    table.apply(judge, "new_shoe")
    assert table.shoe.cards_left == 52


def test_rules_that_shuffle_every_round_are_marked_twenty_rounds_at_a_time(client, tries):
    visit = Visit(client, EVERY_ROUND, correct="shoe").play()
    assert (visit.report().rounds, visit.report().errors, len(tries)) == (20, 0, 1)
    assert sum("A new shoe" in frame["notice"] for frame in visit.frames) == 20


def test_each_shoe_and_a_part_shoe_are_recorded_once_whatever_is_sent_again(client, tries):
    visit = Visit(client, others=6).play()
    visit.post(visit.frames[-2]["you"]["turn"], type="count", amount="0")
    assert client.get(visit.table, headers=AS_SCRIPT).json()["frame"] == visit.frame
    visit.send(type="new_shoe")
    visit.play(until="count")
    assert len(tries) == 1
    assert visit.finish().context["report"] == visit.finish().context["report"]
    assert sum(call.args[3].asked for call in tries) == visit.report().score.asked
    assert (len(tries), client.get(visit.table).url) == (2, f"{SETTINGS}report/")


def test_finishing_at_a_review_or_before_a_round_records_nothing_more(client, tries):
    Visit(client, CASINO).play().finish()
    Visit(client, CASINO).play_shoes(1).finish()
    assert len(tries) == 2


def test_starting_again_records_the_part_shoe_and_an_old_page_cannot_finish_the_new(client, tries):
    old = Visit(client).play(until="count")
    new = Visit(client)
    old.finish()
    assert (len(tries), new.send(type="bet", amount="10")["version"]) == (1, 1)


def test_two_requests_that_end_a_shoe_together_record_it_once(client, ann):
    client.force_login(ann, "django.contrib.auth.backends.ModelBackend")
    visit = Visit(client, CASINO, ask="shoe").play(until="count")
    before, turn = client.session["practice_table"], visit.frame["you"]["turn"]
    for _ in range(2):
        session = client.session
        session["practice_table"] = before
        session.save()
        assert "review" in visit.post(turn, type="count", amount="0")["frame"]["practice"]
    assert CourseTry.objects.get(player=ann).step == "practice"
    visit.show(client.get(visit.table, headers=AS_SCRIPT).json()["frame"])
    visit.send(type="new_shoe")
    visit.send(type="bet", amount="10")
    visit.finish()
    assert CourseTry.objects.filter(player=ann).count() == 2


def test_nothing_betrays_a_verdict_before_the_shoe_ends(client):
    def slip(command):
        return command | {"count": {"amount": 50}, "bet": {"amount": 30}}.get(command["type"], {})

    visit = Visit(client, others=6, correct="shoe").play(until="count", slip=slip)
    visit.send(type="count", amount="50")
    page = client.get(f"{SETTINGS}report/")
    assert (page.context["report"].score.asked, "left out until" in page.text) == (0, True)
    *during, last = visit.play(slip=slip).frames
    assert not any(f["practice"]["remark"] or "review" in f["practice"] for f in during)
    assert "not +50" in last["practice"]["review"]
    errors = visit.report().errors
    assert "review" not in visit.send(type="new_shoe")["practice"]
    visit.send(type="bet", amount="30")
    assert visit.report().errors == errors > 10
    assert visit.finish().context["report"].errors == errors + 1


def test_a_long_bad_practice_keeps_a_small_session_all_its_sums_and_money(client):
    def reckless(command):
        slips = {"count": {"amount": 50}, "bet": {"amount": 900}, "stand": {"type": "hit"}}
        return command | slips.get(command["type"], {})

    visit, sizes = Visit(client, others=6, ask=1, correct="shoe"), []
    for _ in range(7):
        visit.play_shoes(1, reckless)
        sizes.append(len(json.dumps(client.session["practice_table"])))
    report = visit.report()
    assert report.errors > 2 * len(report.misses) == 2 * MOST_MISSES
    assert report.cost > 1.5 * sum(miss.cost for miss in report.misses)
    assert all(later < 1.15 * size < 45_000 for size, later in pairwise(sizes[3:]))
    assert any("topped up" in frame["notice"] for frame in visit.frames)
