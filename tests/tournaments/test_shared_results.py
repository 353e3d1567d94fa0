"""What is drawn once for all readers stays right for each, whatever changes."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.common.rows import Rows
from tables.tournaments import sharing
from tables.tournaments.frames import results
from tables.tournaments.models import Entry, MoveTally, PlayedHand
from tables.tournaments.queries import standings
from tables.tournaments.queries.bulk import load_at_once, values_at_once
from tables.tournaments.queries.recaps import recaps
from tables.tournaments.services import grading, joining
from tables.tournaments.services.daily import daily_deal, today
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in
from tests.tournaments.playing import BUST, ELEVEN, Event, homework, live

PLACES = "tournaments/parts/places.html"


def drawn(page):
    return [template.name for template in page.templates]


def names_in(page):
    return re.findall(r'players/\d+/"><bdi>(.*?)</bdi>', page.text)


def votes(event):
    """How many made each first move on the first hand."""
    polls = [poll for recap in recaps(event.tournament)[:1] for poll in recap.polls]
    return {each.move: each.players for poll in polls for each in poll.choices if each.players}


@pytest.fixture
def ended(olga, ann, bob):
    """Ann has bust with 100, and Bob has stood and lost 10. Neither has been graded."""
    event = Event(live(BUST, hands=1), olga, ann, bob).start().bet(100, 10)
    return event.moves("hit", "stand").next_hand()


@pytest.mark.parametrize("bets", [(10, 100), (100, 10)])
def test_a_move_is_not_shown_as_right_for_all_because_one_had_no_chips_to_double(
    olga, ann, bob, bets
):
    event = Event(live(ELEVEN, stack=100), olga, ann, bob).start().bet(*bets).moves("hit", "hit")
    [poll] = recaps(event.time_out_the_hand().grade().tournament)[0].polls
    marks = [(each.move, each.players, each.is_right) for each in poll.choices]
    assert marks[:2] == [("double", 0, True), ("hit", 2, False)]


def test_the_results_are_drawn_once_and_each_reader_has_only_their_own_marks(olga):
    players = [new_player(f"p{number}") for number in range(7)]
    event = Event(live(BUST, hands=1), olga, *players).start().bet(*range(10, 80, 10))
    event.moves(*["stand"] * 7).grade().next_hand()
    pages = [log_in(reader).get(event.url) for reader in (players[6], players[5], players[0], olga)]
    assert [PLACES in drawn(page) for page in pages] == [True, False, False, False]
    own_row = r'<tr class="own".*?<bdi>(.*?)</bdi>'
    assert [re.findall(own_row, page.text, re.S) for page in pages] == [["p6"], ["p5"], ["p0"], []]
    own_line = r'<polyline class="own" points="(.*?)"><title>(.*?)<'
    lines = [re.findall(own_line, page.text) for page in pages]
    assert lines == [[("0,0 100,87.5", "p6")], [("0,0 100,75", "p5")], [], []]
    assert all('class="faint" points="0,0 100,87.5"' in page.text for page in pages)
    assert ["Download CSV" in page.text for page in pages] == [False, False, False, True]


@pytest.mark.django_db(transaction=True)
def test_readers_who_ask_together_wait_for_one_drawing(ended, monkeypatch):
    readers, keyed, draws = 4, threading.Semaphore(0), []
    tournament, read = ended.tournament, standings.values_at_once

    def read_and_tell(*arguments):
        found = read(*arguments)
        keyed.release()
        return found

    def wait_for_the_others(tournament):
        draws.append(all(keyed.acquire(timeout=20) for _ in range(readers)))
        return standings.standings(tournament)

    def ask(_):
        try:
            return results.results_of(tournament).places
        finally:
            connection.close()

    monkeypatch.setattr(standings, "values_at_once", read_and_tell)
    monkeypatch.setattr(results, "standings", wait_for_the_others)
    with ThreadPoolExecutor(readers) as threads:
        [places] = set(threads.map(ask, range(readers)))
    assert (draws, "bob" in places) == ([True], True)


def test_late_grades_reach_the_results_and_a_players_hands(ended, ann, client):
    hands = f"{ended.url}players/{ended.entry(ann).pk}/"
    for address in (ended.url, hands):
        assert "still grading" in client.get(address).text
    ended.grade()
    page = client.get(ended.url).text
    assert ("still grading" in page, "Best played" in page) == (False, True)
    assert "1 of 2 made no mistake" in page
    assert "bets on average.</span>" in client.get(hands).text


def test_names_are_those_of_now_however_they_were_changed(ended, ann, bob, client):
    assert names_in(client.get(ended.url)) == ["bob", "ann"]
    Player.objects.filter(pk=ann.pk).update(username="anna", is_guest=True)
    page = client.get(ended.url)
    assert (names_in(page), page.text.count("guest-mark")) == (["bob", "anna"], 1)
    assert ">ann<" not in page.text
    Player.objects.filter(pk=ann.pk).update(is_guest=False)
    assert "guest-mark" not in client.get(ended.url).text
    accounts.delete(bob)
    page = client.get(ended.url)
    assert (names_in(page), "bob" in page.text) == (["Deleted player", "anna"], False)


def test_each_reader_has_the_time_in_their_own_zone(ended, ann, bob):
    Player.objects.filter(pk=ann.pk).update(time_zone="Asia/Tokyo")
    times = [re.findall("<time>(.*?)<", log_in(each).get(ended.url).text) for each in (ann, bob)]
    assert times[0] != times[1]


def test_homework_that_one_has_read_is_still_kept_from_one_who_is_playing(olga, ann, bob):
    event = Event(homework(hands=1), olga, ann, bob).finish(ann)
    assert names_in(log_in(ann).get(f"{event.url}results/")) == ["ann", "bob"]
    assert log_in(bob).get(f"{event.url}results/").status_code == 302


def test_those_who_played_alike_each_see_their_own_bet(olga, ann, bob, client):
    event = Event(live(BUST), olga, ann, bob).start().bet(30, 70).moves("hit", "hit").grade()
    for player, bet in ((ann, 30), (bob, 70)):
        page = client.get(f"{event.url}players/{event.entry(player).pk}/").text
        assert f'<dd>{bet}, for <b class="loss">−{bet}</b>' in page


@pytest.mark.parametrize("is_graded_first", [True, False])
def test_a_removed_player_is_not_counted_until_they_are_back(is_graded_first, event, bob, client):
    event.bet(10, 10).moves("hit", "stand")
    if is_graded_first:
        event.grade()
    assert names_in(client.get(f"{event.url}results/")) == ["ann", "bob"]
    event.organise("remove", entry_id=event.entry(bob).pk).grade()
    assert (votes(event), names_in(client.get(f"{event.url}results/"))) == ({"hit": 1}, ["ann"])
    for _ in range(2):
        event.organise("remove", entry_id=event.entry(bob).pk, removed=False)
    assert votes(event) == {"hit": 1, "stand": 1}


def test_hands_that_two_processes_grade_at_once_are_counted_once(ended, monkeypatch):
    store = grading._store
    monkeypatch.setattr(grading, "_store", lambda *batch: [store(*batch) for _ in range(2)])
    assert votes(ended.grade()) == {"hit": 1, "stand": 1}
    assert ended.each("hands_right") == [0, 1]


def test_the_upgrade_counts_what_grading_would_have(olga, ann, bob, cat):
    def counts():
        fields = ("number", "opening", "moves", "players", "slips", "cost", "sample")
        right = Entry.objects.order_by("pk").values_list("hands_right", flat=True)
        return sorted(MoveTally.objects.values_list(*fields)), list(right)

    event = Event(homework(hands=3), olga, ann, bob, cat, olga)
    event.move(ann, "surrender").finish(ann).finish(bob).finish(olga).finish(
        cat, choose=lambda moves: "hit"
    )
    event.organise("remove", entry_id=event.entry(bob).pk)
    tallies, right = counts()
    assert (sum(tally[3] for tally in tallies), any(right)) == (6, True)
    MoveTally.objects.all().delete()
    Entry.objects.update(hands_right=0)
    migration = import_module("tables.tournaments.migrations.0004_tallies")
    migration.count_graded_hands(apps, SimpleNamespace(connection=connection))
    assert counts() == (tallies, right)


def test_the_receipt_has_the_cards_of_the_ungraded_and_of_the_removed(olga, ann, bob, client):
    event = Event(live(BUST, hands=1), olga, ann, bob).start().bet(10, 10).moves("hit", "stand")
    event.organise("remove", entry_id=event.entry(ann).pk).next_hand()
    for _ in range(2):
        [hand] = client.get(f"{event.url}receipt.json").json()["hands"]
        assert (hand["dealt"], hand["dealer_draws"]) == ("6S QH 10S 6H JH", "4S")
        event.grade()


def test_the_receipt_has_the_cards_of_the_readers_own_practice(ann):
    event = Event(daily_deal(today() - timedelta(days=5)))
    joining.practise(code=event.code, player=ann)
    event.finish(ann, choose=lambda moves: "hit")
    address = f"/tournaments/{event.code}/receipt.json"
    for reader, fewest in ((log_in(ann), 5), (Client(), 0)):
        dealt = [len(hand["dealt"].split()) for hand in reader.get(address).json()["hands"]]
        assert min(*dealt, 5) == fewest


def test_what_is_kept_is_bounded():
    draws, part = [], "x" * (sharing.FRAGMENT_CHARACTERS // 4)
    for key in ("a", "a", "b", "c", "d", "a"):
        sharing.fragment((part, key), lambda key=key: draws.append(key) or part)
    assert draws == ["a", "b", "c", "d", "a"]


def test_rows_that_are_read_or_written_at_once_are_as_the_orm_has_them(olga, ann, bob):
    joining.join(code=Event(homework(), olga).code, player=bob, typed_name='Zoë "李"')
    Event(homework(hands=1), olga, ann).finish(ann)
    rows = Entry.objects.named().order_by("-pk")

    def fields(entries):
        return [{k: (type(v), v) for k, v in vars(e).items() if k != "_state"} for e in entries]

    assert fields(load_at_once(rows)) == fields(rows.all())
    assert values_at_once(PlayedHand.objects.filter(number=9), "pk") == []
    first, second = changed = load_at_once(rows)
    first.finished_at, second.finished_at, second.stack = None, first.finished_at, 7
    Rows().save_all(changed, "finished_at", "stack", "place")
    assert fields(rows.all()) == fields(changed)
