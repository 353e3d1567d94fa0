import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.accounts.models import Player
from tables.bank import services as bank
from tables.engine.rules import CLASSIC
from tables.history.models.grades import AccuracySum
from tables.history.models.summaries import week_of
from tables.history.queries import leaderboards
from tables.play.services import seating
from tests.helpers.playing import Game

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
    [({"rules": "custom"}, "boards only for"), ({"week": "0001-01-01"}, "Choose a day from")],
)
def test_a_board_that_does_not_exist_is_explained(client, db, query, message):
    page = client.get(BOARD, query)
    assert page.status_code == 400
    assert message in page.text
