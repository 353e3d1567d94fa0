import csv
import html
import json
import random
import re

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone
from django.utils.html import strip_tags

from tables.coach.advice import Advice
from tables.coach.cells import Cell
from tables.coach.grade import Grade, Verdict
from tables.engine.inputs import Decider, Move
from tables.engine.rules import CASINO, LONDON
from tables.history import exports
from tables.history.grading.storing import PlayGrades, store_grades
from tables.play.models.tables import Seat
from tests.accounts.staff import staff
from tests.helpers.histories import play_history
from tests.helpers.playing import Game, forget_tables

HISTORY = "/players/ann/history"


@pytest.fixture
def client(client, ann):
    client.force_login(ann)
    return client


@async_to_sync
async def lines_of(response):
    assert response.is_async
    return b"".join([chunk async for chunk in response]).decode().splitlines()


def rounds_on(page):
    return [int(number) for number in re.findall(r'href="/rounds/(\d+)/[^"]*"', page.text)]


def follow(client, page, label):
    link = html.unescape(re.search(rf'href="([^"]*)">{label}<', page.text)[1])
    return client.get(f"{HISTORY}/{link}" if link.startswith("?") else link)


@pytest.mark.parametrize("ending", ["/", ".csv", ".jsonl"])
def test_history_and_exports_are_for_the_owner_and_staff_who_may_view_plays(client, bob, ending):
    assert client.get(HISTORY + ending).status_code == 200
    for reader, status in ((bob, 403), (staff("any"), 403), (staff("viewer", "view_play"), 200)):
        client.force_login(reader)
        assert client.get(HISTORY + ending).status_code == status
    client.logout()
    assert client.get(HISTORY + ending).url.startswith("/accounts/login/")


def test_the_links_page_through_a_filtered_history_and_back(client, ann):
    play_history(Game(ann), [timezone.now()] * 60, random.Random(1))
    every = sorted(ann.plays.values_list("round", flat=True), reverse=True)
    Game(ann, rules=CASINO).round("A 9 K 8")
    page = client.get(f"{HISTORY}/", {"rules": "strip"})
    for label, start in (
        ("Older", 25),
        ("Older", 50),
        ("Newer", 25),
        ("Oldest", 35),
        ("Newest", 0),
    ):
        page = follow(client, page, label)
        assert rounds_on(page) == every[start : start + 25]
    assert len(lines_of(follow(client, page, "Export JSON Lines"))) == 60


def test_a_row_marks_hints_the_clock_grading_and_mistakes(client, ann, bob):
    game = Game(ann, bob).stack("5 A 10 4 K 8 3").bet().bet(player=bob)
    Seat.objects.filter(player=ann).update(hinted_turn=game.command()["turn"])
    forget_tables()
    game.move("hit").run_out_the_clock()
    text = client.get(f"{HISTORY}/").text
    assert re.search(r"Hit Hinted, Stand By the clock", strip_tags(text))
    assert 'aria-label="five of' in text
    assert "Being graded" in text
    cell, advice = Cell.from_key("hard-9-8"), Advice((), False)
    grade = Grade(
        0, 0, cell, Move.HIT, Move.DOUBLE, advice, Verdict.MISTAKE, 1.5, Decider.PLAYER, 1
    )
    store_grades([PlayGrades(ann.plays.get(), (grade,))])
    text = client.get(f"{HISTORY}/").text
    assert "1 mistake, costing $1.50" in text
    assert "Being graded" not in text


def test_a_round_in_play_is_in_neither_the_history_nor_an_export(client, ann):
    Game(ann).round("10 9 10 8")
    assert "No hands yet" in client.get(f"{HISTORY}/").text
    assert len(lines_of(client.get(f"{HISTORY}.csv"))) == 1
    assert lines_of(client.get(f"{HISTORY}.jsonl")) == []


def test_the_csv_has_a_row_a_hand_with_insurance_in_the_first(client, ann):
    ann.time_zone = "Asia/Kolkata"
    ann.save()
    record = Game(ann).round("8S 7C 8D AH 10S KD", "insure", "split", "stand", "stand", bet=20)
    response = client.get(f"{HISTORY}.csv")
    assert response["Content-Disposition"] == 'attachment; filename="blackjack-ann.csv"'
    first, second = csv.DictReader(lines_of(response))
    assert first.pop("time").endswith("+05:30")
    assert first == {
        "round": str(record.pk),
        "rules": "strip",
        "currency": "dollars",
        "hand": "1",
        "cards": "8S 10S",
        "dealer_cards": "7C AH",
        "stake": "20",
        "insurance": "10",
        "outcome": "push",
        "net": "-10",
        "balance": "990",
        "moves": "insure split stand stand",
        "verdicts": "",
        "costs": "",
        "box": "1",
        "side_bets": "",
        "side_staked": "0",
        "side_net": "0",
        "side_cost": "0.00",
        "game": "Vegas Strip",
    }
    assert (second["cards"], second["insurance"], second["net"]) == ("8D KD", "0", "0")
    [row] = map(json.loads, lines_of(client.get(f"{HISTORY}.jsonl")))
    assert (row["net"], len(row["hands"]), row["decisions"][1]["move"]) == (-10, 2, "split")


def test_exports_give_an_adjusted_game_its_title(client, ann):
    Game(ann, rules=LONDON.adjusted(decks=8)).round("10 9 10 8", "stand")
    [line] = csv.DictReader(lines_of(client.get(f"{HISTORY}.csv")))
    [row] = map(json.loads, lines_of(client.get(f"{HISTORY}.jsonl")))
    assert {(each["rules"], each["game"]) for each in (line, row)} == {
        ("custom", "Adjusted London")
    }


def test_an_export_over_the_cap_is_refused_and_never_cut_short(client, ann, monkeypatch):
    monkeypatch.setattr(exports, "MOST_ROUNDS", 2)
    game = Game(ann)
    for cards in ("A 9 K 8", "A 9 K 8", "A A K K"):
        game.round(cards)
    refusal = client.get(f"{HISTORY}.csv")
    assert refusal.status_code == 400
    assert "at most 2 rounds" in refusal.text
    assert len(lines_of(client.get(f"{HISTORY}.jsonl", {"outcome": "win"}))) == 2


def test_bad_filters_are_explained_and_a_strangers_round_is_no_place_to_page_from(client, bob):
    for ending, query, message in (
        ("/", {"hand": "hard-99-1"}, "no such starting hand"),
        (".csv", {"move": "cheat"}, "cheat is not one of"),
    ):
        page = client.get(HISTORY + ending, query)
        assert page.status_code == 400
        assert message in page.text
    for cursor in (Game(bob).round("A 9 K 8").pk, "x", "²", "9" * 30):
        assert client.get(f"{HISTORY}/", {"before": cursor}).status_code == 404
