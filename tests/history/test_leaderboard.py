import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.accounts.models import Player
from tables.bank import services as bank
from tables.engine.rules import CASINO, CLASSIC, STRIP
from tables.history.models.grades import AccuracySum
from tables.history.models.summaries import ALL_TIME, Standing, week_of
from tables.history.queries import leaderboards
from tables.play.services import seating
from tests.helpers.playing import Game
from tests.helpers.ratings import rate

BOARD = "/leaderboard/"
WIN, LOSS = ("10 9 10 8", "stand"), ("10 10 8 10", "stand")
DOUBLE = ("6 10 5 8 9", "double")


@pytest.fixture(autouse=True)
def two_rounds_are_enough(monkeypatch):
    monkeypatch.setattr(leaderboards, "FEWEST_ROUNDS", 2)


def play(player, *rounds, bet=10, rules=CLASSIC):
    game = Game(player, rules=rules)
    for cards_and_moves in rounds:
        game.round(*cards_and_moves, bet=bet)


def ranks(client, **query):
    text = client.get(BOARD, query).text
    return re.findall(r'rank-(\d+)".*?>(\w+)</a>.*?<strong[^>]*>([^<]*)', text, re.DOTALL)


def test_stakes_adjustments_and_custom_rules_gain_nothing(client, ann, bob, cat):
    play(ann, WIN, DOUBLE, bet=1)
    play(bob, WIN, WIN, bet=500)
    play(cat, WIN, WIN, bet=3)
    play(cat, DOUBLE, DOUBLE, rules=CLASSIC.adjusted(surrender=True))
    credits = cat.bankrolls.get(currency="credits").pk
    bank.adjust(bankroll_id=credits, amount=9000, reason="A gift", administrator=ann)
    expected = [("1", "ann", "+3"), ("2", "bob", "+2"), ("2", "cat", "+2")]
    assert ranks(client) == ranks(client, week="all") == expected
    assert ranks(client, rules="strip") == []
    assert ranks(client, week=timezone.now().date() - timedelta(weeks=1)) == []


def test_private_suspended_and_deleted_players_are_left_out(client, ann, bob, cat):
    for player in (ann, bob, cat):
        play(player, WIN, LOSS)
    assert len(ranks(client)) == 3
    Player.objects.filter(pk=ann.pk).update(is_private=True)
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    seating.leave_every_table(cat)
    cat.delete()
    assert ranks(client) == []


def test_a_player_is_told_their_place_or_how_to_get_one(client, ann, bob):
    client.force_login(ann)
    play(bob, WIN, WIN)
    play(ann, LOSS)
    assert "Play 1 more round of Classic this week" in client.get(BOARD).text
    assert len(ranks(client)) == 1
    play(ann, LOSS)
    assert "You are 2nd, with −2 bets in 2 rounds" in client.get(BOARD).text


def test_the_ranking_by_accuracy_is_on_the_players_honour(client, ann):
    week = week_of(timezone.now())
    AccuracySum.objects.create(player=ann, rules_key="strip", week=week, decisions=200, mistakes=5)
    assert ranks(client, rules="strip", by="accuracy") == [("1", "ann", "97.5%")]
    assert "on the players' honour" in client.get(BOARD, {"by": "accuracy"}).text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"rules": "custom"}, "boards only for"),
        ({"week": "0001-01-01"}, "Choose a day from"),
        ({"by": "luck"}, "ranks by rating, by bets or by accuracy"),
    ],
)
def test_a_board_that_does_not_exist_is_explained(client, db, query, message):
    page = client.get(BOARD, query)
    assert page.status_code == 400
    assert message in page.text


def stand(player, rules, *weeks_ago):
    """Rank a player by bets in some weeks, and so of all time."""
    weeks = [week_of(timezone.now()) - timedelta(weeks=ago) for ago in weeks_ago]
    figures = {"currency": rules.currency, "rounds": 60, "staked": 600, "net": 10, "bets": 10**6}
    for week in (*weeks, ALL_TIME):
        Standing.objects.create(player=player, rules_key=rules.key, week=week, **figures)
    return weeks


def shown(page):
    """What a page ranks by, its rules and its week, and who is on it."""
    rules, names = page.context.get("rules"), [row.name for row in page.context["rows"]]
    return page.context["by"], rules and rules.key, page.context.get("week"), names


def links(page):
    """The links to other boards, by their labels."""
    found = re.findall(r'href="(/leaderboard/\?[^"]*)"[^>]*>(.*?)</a>', page.text)
    return {re.sub("<.*?>", "", label): html.unescape(address) for address, label in found}


def test_the_page_opens_on_the_rating_and_the_others_are_one_choice_away(client, ann, bob, cat):
    low, high = rate(ann, difficulty=1200), rate(bob, difficulty=1800)
    rate(cat, answers=19)
    [week] = stand(cat, CASINO, 0)
    page = client.get(BOARD)
    assert ranks(client) == [("1", "bob", str(high)), ("2", "ann", str(low))]
    assert ranks(client, by="rating", rules="casino", week="all") == ranks(client)
    assert list(links(page)) == ["Rating", "Bets won", "Accuracy (empty)"]
    assert shown(client.get(links(page)["Bets won"])) == ("bets", "casino", week, ["cat"])


def test_a_reader_is_told_their_place_by_rating_or_what_they_lack(client, ann, bob):
    rate(bob, difficulty=1800)
    client.force_login(ann)
    page = client.get(BOARD).text
    assert ("Answer 20 questions in" in page, page.count('href="/drill/"')) == (True, 1)
    rate(ann, answers=19)
    assert "Answer 1 more question in" in client.get(BOARD).text
    rating = rate(ann, answers=20)
    assert f"You are 2nd, with a rating of {rating.value}." in client.get(BOARD).text


def test_with_nobody_on_any_board_the_page_opens_on_the_rating(client, db):
    assert shown(client.get(BOARD)) == ("rating", None, None, [])


@pytest.mark.parametrize(
    "query", [{}, {"by": "bets"}, {"rules": "casino"}, {"week": "all"}, {"week": ""}]
)
def test_what_is_left_open_is_filled_in_so_that_the_board_has_players(client, ann, bob, query):
    stand(ann, CASINO, 3)
    rate(bob, answers=5)
    assert shown(client.get(BOARD, query)) == ("bets", "casino", None, ["ann"])


def test_a_week_by_itself_finds_the_game_and_the_ranking_that_have_players(client, ann):
    week = week_of(timezone.now()) - timedelta(weeks=2)
    AccuracySum.objects.create(player=ann, rules_key="london", week=week, decisions=200, mistakes=5)
    page = client.get(BOARD, {"week": week + timedelta(days=3)})
    assert shown(page) == ("accuracy", "london", week, ["ann"])


def test_a_board_that_is_named_is_shown_even_if_it_is_empty(client, ann):
    [week] = stand(ann, CASINO, 0)
    named = client.get(BOARD, {"by": "accuracy", "rules": "strip", "week": "all"})
    assert shown(named) == ("accuracy", "strip", None, [])
    assert shown(client.get(links(named)["Bets won"])) == ("bets", "casino", None, ["ann"])
    assert shown(client.get(BOARD, {"by": "rating"})) == ("rating", None, None, [])
    assert shown(client.get(BOARD, {"rules": "strip"})) == ("bets", "strip", week, [])


def test_a_board_of_only_hidden_players_counts_as_empty(client, ann, bob):
    stand(ann, CLASSIC, 0)
    stand(bob, STRIP, 1)
    Player.objects.filter(pk=ann.pk).update(is_private=True)
    assert shown(client.get(BOARD)) == ("bets", "strip", None, ["bob"])


def test_every_link_leads_to_players_unless_it_says_otherwise(client, ann, bob):
    recent, old = stand(ann, CASINO, 2, 9)
    [this] = stand(bob, STRIP, 0)
    waiting, seen = {BOARD}, {}
    while waiting:
        page = client.get(address := waiting.pop())
        seen[address] = shown(page)
        waiting |= {to for label, to in links(page).items() if "empty" not in label} - set(seen)
    assert all(names for *_, names in seen.values())
    assert {(rules, week) for _, rules, week, _ in seen.values()} == {
        ("strip", this),
        ("strip", None),
        ("casino", None),
        ("casino", recent),
        ("casino", old),
    }
