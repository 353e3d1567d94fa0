"""Review that opens on what matters, under any rules and for any name."""

import csv
import html
import json
import random
import re
from urllib.parse import quote

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from tables.accounts.models import Player
from tables.coach.computer import computer_name
from tables.engine.rules import CASINO, CLASSIC, LONDON, STRIP, VEGAS, EarlySurrender
from tables.history.models.grades import AccuracySum, GradedPlay
from tables.history.models.plays import Play
from tables.history.models.summaries import Standing, week_of
from tables.history.queries import coaching, leaderboards, statistics
from tables.history.queries import plays as history
from tables.history.queries.grades import grades_of
from tables.history.rebuild import rebuild
from tables.management.commands.audit import audit
from tables.play.services import host_controls
from tables.strategy.charts import CHARTS
from tests.accounts.staff import staff
from tests.coach.recount import assert_recounts, report_on
from tests.helpers.histories import play_history, seeded_shoes
from tests.helpers.playing import Game, grade_waiting, new_player
from tests.history.test_history import follow, lines_of, rounds_on
from tests.solved import chart_for

RIGHT, WRONG = ("10 10 10 9", "stand"), ("5 10 6 6 4", "stand")
PAGE, HISTORY = "/players/ann/", "/players/ann/history"


@pytest.fixture
def client(client, ann):
    for rules in (CASINO, STRIP):
        CHARTS.store(chart_for(rules))
    client.force_login(ann)
    return client


def sitting(player, rounds, rules=STRIP):
    rng = random.Random(2)
    with seeded_shoes(rng):
        play_history(Game(player, rules=rules), [timezone.now()] * rounds, rng, whim=0.6)
    grade_waiting()


def words(page):
    return " ".join(html.unescape(strip_tags(page.text.replace("</dt>", " "))).split())


def test_the_page_leads_with_play_and_practice_and_leaves_out_unplayed_games(client, ann):
    game = Game(ann)
    worst = game.round(*WRONG, bet=100)
    game.round("10 10 2 7 4", "stand")
    game.round(*RIGHT)
    grade_waiting()
    page = client.get(PAGE)
    assert page.text.index('id="coach"') < page.text.index('id="result"')
    assert "33.3% of 3 decisions were right. 2 mistakes cost $8" in words(page)
    assert "Practise next Hard 11 against 6 The weakest of your 2 weak spots" in words(page)
    assert "cells=hard-11-6%2Chard-12-7" in page.text
    assert f"/rounds/{worst.pk}/?step=4" in page.text
    assert [f'id="{name}"' in page.text for name in ("dollars", "credits")] == [True, False]


@pytest.mark.parametrize("most_read", [500, 5])
def test_a_first_sitting_has_a_trend_and_its_costliest_mistakes(
    client, ann, monkeypatch, most_read
):
    monkeypatch.setattr(coaching, "MOST_ROUNDS_READ", most_read)
    sitting(ann, 50, CASINO)
    report = report_on(ann)
    grades = [grade for play in ann.plays.all() for grade in grades_of(play)]
    costs = [grade.cost for grade in grades if grade.is_charged]
    in_bets = [
        g.cost / play.bet for play in ann.plays.all() for g in grades_of(play) if g.is_charged
    ]
    assert [blunder.cost_in_bets for blunder in report.blunders] == sorted(in_bets)[::-1][:5]
    assert (len(report.trend) > 2) == (most_read == 500)
    page = words(client.get(PAGE))
    assert f"of {sum(grade.by == 'player' for grade in grades)} decisions were right" in page
    assert f"mistakes cost ${sum(costs):.2f} in all, on average" in page


@pytest.mark.parametrize("most_read", [5000, 1])
def test_the_graph_follows_the_rules_filter(client, ann, monkeypatch, most_read):
    monkeypatch.setattr(statistics, "MOST_ROUNDS_READ", most_read)
    strip, casino = Game(ann), Game(ann, rules=CASINO)
    casino.round(*WRONG, bet=30)
    strip.round(*RIGHT, bet=500)
    casino.round(*RIGHT)
    grade_waiting()
    page = client.get(PAGE, {"rules": "casino"})
    line = [point.balance for point in page.context["running_result"].points]
    assert line == ([0, -30, -20] if most_read > 1 else [0, -20])
    assert "−$20 over 2 rounds of Casino alone" in page.text
    assert "From $1000 to $1480" in client.get(PAGE).text


def test_the_history_pages_through_mistakes_worst_first_and_exports_them(client, ann, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 7)
    sitting(ann, 40)
    wrong = GradedPlay.objects.filter(mistakes__gt=0).order_by("-cost_in_bets", "-pk")
    every = list(wrong.values_list("play__round", flat=True))
    page = follow(client, client.get(f"{HISTORY}/"), "Mistakes, worst first")
    assert rounds_on(page) == every[:7]
    for label, start in (("Cheaper", 7), ("Costlier", 0), ("Cheapest", len(every) - 7)):
        page = follow(client, page, label)
        assert rounds_on(page) == every[start : start + 7]
    rows = list(map(json.loads, lines_of(follow(client, page, "Export JSON Lines"))))
    assert [row["round"] for row in rows] == every
    costs = [sum(decision["cost"] for decision in row["decisions"]) for row in rows]
    assert costs == pytest.approx([row.cost for row in wrong])


def test_the_csv_has_each_decisions_verdict_and_cost(client, ann):
    Game(ann).round("5 10 6 6 9 4", "hit", "stand", bet=100)
    grade_waiting()
    [row] = csv.DictReader(lines_of(client.get(f"{HISTORY}.csv")))
    assert (row["moves"], row["verdicts"]) == ("hit stand", "mistake right")
    assert row["costs"] == f"{GradedPlay.objects.get().cost:.2f} 0.00"


def test_a_preset_keeps_its_name_and_can_be_chosen(client, ann):
    vegas = Game(ann, rules=VEGAS).round(*RIGHT, bet=25)
    Game(ann, rules=LONDON).round("10 9 10 10", "stand")
    Game(ann, rules=CLASSIC).round(*RIGHT)
    page = client.get(f"{HISTORY}/", {"rules": "vegas"})
    assert (rounds_on(page), "Downtown Vegas ·" in page.text) == ([vegas.pk], True)
    assert len(rounds_on(client.get(f"{HISTORY}/", {"rules": "chips"}))) == 2
    assert "Downtown Vegas Net result +25 chips" in words(client.get(PAGE, {"rules": "vegas"}))
    assert "Downtown Vegas rules" in client.get(vegas.get_absolute_url()).text


def test_a_rule_sets_key_does_not_imply_its_currency(client, ann):
    record = Game(ann).round(*RIGHT)
    for model in (Play, Standing):
        model.objects.update(currency="chips")
    found = {
        key: client.get(f"{HISTORY}/", {"rules": key}) for key in ("strip", "chips", "dollars")
    }
    assert list(map(rounds_on, found.values())) == [[record.pk], [record.pk], []]
    assert "Net result +10 chips" in words(client.get(PAGE, {"rules": "strip"}))


@pytest.mark.parametrize(
    "rules",
    [LONDON, VEGAS.adjusted(early_surrender=EarlySurrender.ANY, decks=2)],
    ids=["no hole card", "early surrender"],
)
def test_rounds_under_casino_rules_are_graded_replayed_exported_and_rebuilt(client, ann, rules):
    CHARTS.store(chart_for(rules))
    sitting(ann, 30, rules)
    plays = list(ann.plays.all())
    assert_recounts(report_on(ann, currency="chips"), plays)
    assert report_on(ann, currency="chips").total.damaged == 0
    replays = " ".join(words(client.get(play.round.get_absolute_url())) for play in plays)
    assert ("with the hole card" in replays, "plays on" in replays) == (rules.hole_card,) * 2
    rows = csv.DictReader(lines_of(client.get(f"{HISTORY}.csv")))
    assert sum(int(row["net"]) for row in rows) == sum(play.net for play in plays)
    up_cards = [play.round.replay().view().up_card.points for play in plays]
    assert [int(play.cell.rpartition("-")[2]) for play in plays] == up_cards
    assert (rebuild(), audit()) == ([], [])


def test_the_board_opens_on_the_readers_game_and_says_what_they_lack(client, ann, bob):
    Game(ann, rules=VEGAS).round(*RIGHT)
    assert (
        "Play 49 more rounds of Downtown Vegas this week"
        in client.get("/leaderboard/?by=bets").text
    )
    board = {"rules_key": "vegas", "week": week_of(timezone.now())}
    mine = AccuracySum.objects.create(player=ann, decisions=99, mistakes=9, **board)
    AccuracySum.objects.create(player=bob, decisions=300, mistakes=3, **board)
    assert "Make 1 more decision without a hint" in client.get("/leaderboard/?by=accuracy").text
    mine.decisions = 100
    mine.save()
    assert "You are 2nd, with 91.0% of 100" in client.get("/leaderboard/?by=accuracy").text


def test_the_board_opens_on_my_game_for_one_who_has_not_played(client, db):
    client.post("/my-game/", {"rules": "london"})
    assert client.get("/leaderboard/?by=bets").context["rules"] == LONDON


def test_a_computer_player_is_in_the_replay_and_in_no_statistic(client, ann):
    CHARTS.store(chart_for(STRIP))
    game = Game(ann)
    host_controls.add_computers(code=game.code, player_id=ann.pk, seats=[3])
    record = game.round("10 8 10 9 3 7 10", "stand")
    grade_waiting()
    assert f"{computer_name(3)} doubles" in client.get(record.get_absolute_url()).text
    assert [(row.player, row.net) for row in Standing.objects.all()] == [(ann, 10)] * 2
    assert (client.get(PAGE).context["report"].total.decisions, rebuild()) == (1, [])


def test_a_guest_is_marked_and_stays_off_both_boards(client, ann, monkeypatch):
    monkeypatch.setattr(leaderboards, "FEWEST_ROUNDS", 1)
    Game(ann).round(*RIGHT)
    week = week_of(timezone.now())
    AccuracySum.objects.create(player=ann, rules_key="strip", week=week, decisions=200, mistakes=5)
    for is_guest in (False, True):
        Player.objects.update(is_guest=is_guest)
        assert ('"badge">Guest' in client.get(PAGE).text) == is_guest
        for by in ("bets", "accuracy"):
            page = client.get("/leaderboard/", {"by": by})
            assert (not page.context["rows"], "Guests are not" in page.text) == (is_guest,) * 2


def test_no_link_is_shown_to_staff_who_may_not_follow_it(client, ann):
    sitting(ann, 12)
    client.force_login(staff("viewer", "view_play"))
    for path in (PAGE, f"{HISTORY}/"):
        page = client.get(path)
        assert (page.status_code, "/rounds/" in page.text) == (200, False)
        assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize("name", ["José", "李雷", "Mary Ann", "O'Brien"])
def test_a_name_of_any_script_works_in_addresses_and_file_names(client, name):
    player = new_player(name)
    record = Game(player).round(*RIGHT)
    client.force_login(player)
    link = re.search(r'href="([^"]*)">All your hands', client.get(record.get_absolute_url()).text)
    assert rounds_on(client.get(html.unescape(link[1]))) == [record.pk]
    assert name in words(client.get(player.get_absolute_url()))
    header = client.get(reverse("history_csv", args=[name]))["Content-Disposition"]
    assert header.isascii()
    assert f"blackjack-{name if name.isascii() else quote(name)}.csv" in header
