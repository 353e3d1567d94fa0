import csv
import io
import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from tables.accounts import services as accounts
from tables.accounts.idle_guests import remove_idle
from tables.accounts.models import Player
from tables.engine.rules import VEGAS
from tables.tournaments import limits
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Entry, MoveTally, PlayedHand, Tournament, TournamentStage
from tables.tournaments.queries.hands import as_text
from tables.tournaments.services import joining
from tests.accounts.staff import staff
from tests.helpers.guests import stay_away
from tests.helpers.sockets import log_in
from tests.tournaments.playing import BUST, Event, homework, live

NEW = "/tournaments/new/"
SETTINGS = {
    "name": "Friday",
    "hands": "15",
    "stack": "1,000",
    "smallest_bet": "10",
    "largest_bet": "$500",
    "bet_seconds": "20",
    "decision_seconds": "30",
    "result_seconds": "15",
    "rules": "strip",
}


def downloaded(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    return async_to_sync(read)().decode("utf-8-sig")


@pytest.fixture
def ended(olga, ann):
    """Ann has bust with 100, and a guest who is called 007 has stood and lost 10."""
    event = Event(live(BUST, hands=1), olga, ann)
    Client().post(event.url, {"name": "007"})
    event.players.append(Player.objects.get(is_guest=True))
    return event.start().bet(100, 10).moves("hit", "stand").grade().next_hand()


def test_the_form_opens_on_the_usual_settings(olga):
    form = log_in(olga).get(NEW).context["form"]
    names = ("hands", "stack", "smallest_bet", "largest_bet")
    assert [form[name].value() for name in names] == [15, 1000, 10, 500]


def test_a_new_tournament_gives_a_link_a_code_a_qr_code_and_its_commitment(olga):
    browser = log_in(olga)
    for _ in range(2):
        page = browser.post(NEW, {**SETTINGS, "rules": "vegas", "once": "t" * 20}, follow=True)
    made = Tournament.objects.get()
    assert (made.stack, made.rules.name, made.rules.max_bet) == (1000, "Downtown Vegas", 500)
    for shown in (f"http://testserver/tournaments/{made.code}/", made.spoken_code, made.commitment):
        assert shown in page.text
    assert b"<svg" in browser.get(f"/tournaments/{made.code}/qr.svg").content


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hands": "51"}, "less than or equal to 50"),
        ({"stack": "5"}, "stack can&#x27;t be below the smallest bet"),
        ({"largest_bet": "5"}, "largest bet can&#x27;t be below the smallest"),
        ({"smallest_bet": "0"}, "greater than or equal to 1"),
        ({"stack": "lots"}, "lots"),
        ({"bet_seconds": "1"}, "greater than or equal to 3"),
        ({"name": "  "}, "required"),
        ({"decks": "9"}, "at most 8 decks"),
        ({"surrender": "no", "early_surrender": "any"}, "Early surrender needs surrender"),
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_lost(change, cause, olga):
    page = log_in(olga).post(NEW, {**SETTINGS, "decision_seconds": "47", **change})
    assert cause in page.text
    assert 'value="47"' in page.text
    assert not Tournament.objects.exists()


def test_homework_closes_at_the_time_typed_in_the_organisers_zone(olga):
    Player.objects.update(time_zone="Asia/Tokyo")
    day = timezone.now().date() + timedelta(days=3)

    def send(closes):
        return log_in(olga).post(f"{NEW}?kind=homework", {**SETTINGS, "closes": closes})

    assert "has passed" in send("2020-01-01T10:00").text
    assert "within 90 days" in send(f"{day + timedelta(days=90)}T10:00").text
    send(f"{day}T18:00")
    assert f"{Tournament.objects.get().deadline:%F %H:%M %z}" == f"{day} 09:00 +0000"


def test_play_again_reuses_the_settings_with_a_new_seed(olga):
    old = Event(live(rules=VEGAS, hands=7, stack=300, result_seconds=0), olga).organise("end")
    page = log_in(olga).get(NEW, {"like": old.code})
    fields = [*page.context["form"], page.context["rules_form"]["rules"]]
    log_in(olga).post(NEW, {field.name: field.value() or "" for field in fields})
    again = Tournament.objects.exclude(code=old.code).get()
    assert (again.rules, again.hands, again.stack) == (old.tournament.rules, 7, 300)
    assert (again.result_seconds, page.context["rules_form"].chosen) == (0, VEGAS)
    assert again.commitment != old.tournament.commitment


def test_an_organiser_needs_an_account_and_has_a_limit_of_open_tournaments(olga, client):
    events = [Event(live(), olga) for _ in range(limits.MOST_OPEN)]
    assert "End one first" in log_in(olga).post(NEW, SETTINGS).text
    events[0].organise("end")
    assert log_in(olga).post(NEW, SETTINGS).status_code == 302
    client.post(events[1].url)
    assert "needs an account" in client.post(NEW, SETTINGS).text
    assert Tournament.objects.count() == limits.MOST_OPEN + 1


def test_an_organiser_has_a_limit_of_new_tournaments_in_an_hour(olga):
    for _ in range(limits.MOST_AN_HOUR):
        Event(live(), olga).organise("end")
    assert "30 new tournaments" in log_in(olga).post(NEW, SETTINGS).text


def test_a_code_is_found_however_it_is_typed(olga, client):
    event = Event(live(code="bcd234"), olga)
    for typed in ("bcd234", " BCD 234 ", "Bcd-234", "ＢＣＤ２３４", "http://x/tournaments/bcd234/"):
        assert client.get("/tournaments/", {"code": typed}).url == event.url
    assert "A code has 6" in client.get("/tournaments/", {"code": "bcd"}).text
    assert "No tournament has the code BCD239" in client.get("/tournaments/?code=bcd239").text
    assert client.get("/tournaments/BCD234/").status_code == 200


def test_a_visitor_joins_in_one_step_under_the_name_typed(olga, ann, client):
    event = Event(live(), olga, ann)
    for _ in range(2):
        page = client.post(event.url, {"name": " José  O’Brien "}, follow=True)
    assert page.context["frame"]["you"]["status"].startswith("You're in, José O'Brien.")
    assert event.tournament.entrants == 2


@pytest.mark.parametrize(
    ("settings", "name", "cause"),
    [
        ({}, "ANN", "already called ANN"),
        ({}, "=1+1", "can&#x27;t hold"),
        ({}, "x" * 31, "at most 30"),
        ({"needs_account": True}, "Sam", "need an account"),
        ({"entrants": limits.MOST_ENTRANTS - 1}, "Sam", "is full"),
    ],
)
def test_a_visitor_who_is_refused_is_told_why_and_no_guest_is_made(
    settings, name, cause, olga, ann, client
):
    event = Event(live(**settings), olga, ann)
    assert cause in client.post(event.url, {"name": name}).text
    assert not Player.objects.filter(is_guest=True).exists()


def test_removing_and_ending_ask_first_and_are_the_organisers_alone(event, olga, ann, bob):
    remove, end = f"{event.url}players/{event.entry(bob).pk}/remove/", f"{event.url}end/"
    for page in (remove, end, f"{event.url}organise/", f"{event.url}results.csv"):
        assert log_in(ann).post(page).status_code == 403
        assert log_in(olga).get(page).status_code == 200
    assert (event.stage, event.tournament.entrants) == (TournamentStage.BETTING, 2)
    for _ in range(2):
        assert "bob is removed" in log_in(olga).post(remove, follow=True).text
    assert "has removed you" in log_in(bob).get(event.url).text
    log_in(olga).post(end)
    assert (event.stage, event.tournament.entrants) == (TournamentStage.ENDED, 1)


def test_every_page_opens_for_a_tournament_that_ended_before_any_hand(olga, ann):
    for tournament in (live(), homework()):
        event = Event(tournament, olga, ann).organise("end")
        for page in ("", "results/", "verify/", "receipt.json", f"players/{event.entry(ann).pk}/"):
            assert log_in(ann).get(event.url + page).status_code == 200


def test_the_results_show_places_best_played_the_chart_and_each_players_grades(ended, ann, client):
    page = client.get(ended.url)
    assert [(line.entry.name, line.place) for line in page.context["lines"]] == [
        ("007", 1),
        ("ann", 2),
    ]
    assert [line.entry.name for line in page.context["podium"].best_played] == ["007"]
    assert [line.points for line in page.context["chart"].legend] == [
        [(0, 1000), (1, 990)],
        [(0, 1000), (1, 900)],
    ]
    assert all(f'points="0,0 100,{down}"' in page.text for down in (10, 100))
    [poll] = page.context["recaps"][0].polls
    assert [(choice.move, choice.players) for choice in poll.choices][:2] == [
        ("stand", 1),
        ("hit", 1),
    ]
    review = client.get(f"{ended.url}players/{ended.entry(ann).pk}/").text
    assert 'bets on average.</span> <span class="help">Stand: ' in review


def test_the_csv_has_a_row_for_each_player_and_hand_and_names_stay_text(ended, olga):
    text = downloaded(log_in(olga).get(f"{ended.url}results.csv"))
    columns = ("place", "player", "hand", "bet", "cards", "moves", "net", "mistakes")
    assert [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(text))] == [
        ["1", "'007", "1", "10", "6S 10S", "stand", "-10", "0"],
        ["2", "ann", "1", "100", "6S 10S JH", "hit", "-100", "1"],
    ]
    for name in ("=A1", "+1", "-x", "@x", "1e5", "May 5", "TRUE"):
        assert as_text(name) == f"'{name}"
    assert [as_text(name) for name in ("May", "李雷", "O'Brien")] == ["May", "李雷", "O'Brien"]


def test_verify_accepts_the_receipt_and_names_what_was_changed(ended, client, tmp_path, capsys):
    receipt, path = client.get(f"{ended.url}receipt.json").json(), tmp_path / "receipt.json"
    [hand] = receipt["hands"]
    assert (hand["dealt"], hand["dealer_draws"]) == ("6S QH 10S 6H JH", "4S")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text(json.dumps(receipt), encoding=encoding)
        call_command("verify", path)
        assert "6 in 1 hand" in capsys.readouterr().out
    for change, cause in [
        ({"dealer_draws": "5S"}, "The dealer drew 5S, but the seed gives 4S"),
        ({"dealt": "6S QH 10S 6H 5H"}, "Card 5 was dealt as 5H"),
        ({"player_seeds": ["hand-2"]}, "must be hand-1"),
        ({"commitment": "0" * 64}, "does not match the commitment"),
        ({"dealer_draws": 4}, "dealer_draws must be cards"),
    ]:
        path.write_text(json.dumps({**receipt, "hands": [hand | change]}))
        with pytest.raises(CommandError) as error:
            call_command("verify", path)
        assert cause in capsys.readouterr().out + str(error.value)


@pytest.mark.parametrize(
    ("model", "change", "finding"),
    [
        (Tournament, {"server_seed": "0" * 64}, "seed does not match"),
        (Tournament, {"dealer_cards": "QH 6H 5S"}, "dealer's last hand"),
        (Tournament, {"entrants": 3}, "count of entrants"),
        (Entry, {"stack": 2000}, "stack that its hands do not add up to"),
        (Entry, {"cost": 5}, "cost of mistakes"),
        (Entry, {"place": 1}, "places do not follow"),
        (Entry, {"hands_right": 2}, "count of hands played right"),
        (MoveTally, {"players": 2}, "tallies do not add up"),
        (PlayedHand, {"net": 10}, "was not paid"),
        (PlayedHand, {"cost": 7}, "cost that its grades do not give"),
        (PlayedHand, {"log": "junk"}, "does not replay"),
        (PlayedHand, {"log": "AS QH KS 6H"}, "cards that the seed gives"),
    ],
)
def test_the_audit_finds_what_was_changed(model, change, finding, ended, capsys):
    call_command("audit")
    model.objects.update(**change)
    with pytest.raises((CommandError, SystemExit)):
        call_command("audit")
    assert finding in capsys.readouterr().out


def test_deleting_accounts_leaves_the_results_whole_and_without_their_names(ended, olga, client):
    for player in (olga, *ended.players):
        accounts.delete(player)
    lines = client.get(ended.url).context["lines"]
    assert [(line.entry.name, line.entry.stack) for line in lines] == [
        ("Deleted player", 990),
        ("Deleted player", 900),
    ]
    assert list(audit_tournaments()) == []


def test_a_guest_removed_for_idleness_keeps_their_name_in_the_results(ended, client):
    stay_away(32)
    remove_idle()
    assert not Player.objects.filter(is_guest=True).exists()
    assert client.get(ended.url).context["lines"][0].entry.name == "007"


def test_play_goes_on_without_a_deleted_player_and_ends_without_its_organiser(event, olga, bob):
    accounts.delete(bob)
    assert event.bet(10).stage == TournamentStage.PLAYING
    accounts.delete(olga)
    assert event.stage == TournamentStage.ENDED
    assert list(audit_tournaments()) == []


def test_a_players_data_holds_their_hands_that_are_over_and_what_they_organised(event, olga, ann):
    event.bet(10, 10).moves("hit", "stand").next_hand().bet(10, 10).move(ann, "stand")

    def data_of(player):
        return json.loads(downloaded(log_in(player).get("/accounts/data.json")))

    [entry] = data_of(ann)["tournament_entries"]
    assert [hand["cards"] for hand in entry["hands"]] == ["6D 10D 5H"]
    assert [each["name"] for each in data_of(olga)["tournaments_organised"]] == ["Quiz night"]


def test_the_admin_lists_and_ends_tournaments_and_shows_no_seed(event):
    listing = "/admin/tournaments/tournament/"
    row = f"{listing}{event.tournament.pk}/"
    reader, ender = log_in(staff("r", "view_tournament")), log_in(staff("e", "change_tournament"))
    assert "Hand 1 of 3" in reader.get(listing, {"q": event.code.upper()}).text
    assert event.tournament.server_seed not in ender.get(f"{row}change/").text
    assert reader.get(listing, {"server_seed__startswith": "0"}).status_code == 400
    assert reader.post(f"{row}end/").status_code == 403
    assert log_in(staff("s")).get(listing).status_code == 403
    assert "has ended" in ender.post(f"{row}end/", follow=True).text
    assert event.stage == TournamentStage.ENDED


def test_a_name_is_text_on_every_page(olga, ann):
    event = Event(live(name="<i>x</i>"), olga)
    joining.join(code=event.code, player=ann, typed_name="<i>y</i>")
    event.players.append(ann)
    event.start().bet(10).moves("hit").grade()
    pages = ["", "screen/", "results/", "verify/", f"players/{event.entry(ann).pk}/"]
    for reader in (olga, ann):
        for page in [*(event.url + page for page in pages), "/tournaments/", "/"]:
            assert "<i>x" not in (text := log_in(reader).get(page).text)
            assert "<i>y" not in text
