"""Computer players: they play by the chart, give way to people, and count for nothing."""

import random

import pytest

from tables.bank.models import Bankroll, LedgerEntry
from tables.engine.errors import RefusalError
from tables.engine.inputs import Decision
from tables.engine.rules import STRIP
from tables.history.models.plays import Play
from tables.management.commands.audit import audit
from tables.play.models.tables import Clock
from tables.play.services import closing, host_controls, seating
from tables.strategy.charts import CHARTS
from tests.helpers.playing import Game, forget_tables, new_player, with_chart


def host(game, player=None):
    return {"code": game.code, "player_id": (player or game.host).pk}


def moves(game, seat):
    return [e.move for e in game.live.game.log if isinstance(e, Decision) and e.seat == seat]


@pytest.fixture
def game(ann):
    with_chart(STRIP)
    game = Game(ann)
    host_controls.add_computers(**host(game), seats=[1])
    return game


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("10 6 10 10 5 7 9", ["double"]),
        ("10 10 10 10 6 10", ["surrender"]),
        ("10 8 10 10 8 7 10 10", ["split", "stand", "stand"]),
        ("10 10 10 10 2 7 2 5", ["hit", "hit", "stand"]),
    ],
)
def test_a_computer_player_follows_the_chart(game, cards, expected):
    game.round(cards, "stand")
    assert moves(game, 1) == expected


@pytest.mark.parametrize("hole", ["10", "5"])
def test_a_computer_player_declines_insurance_whatever_the_hole_card(game, hole):
    game.stack(f"10 10 {hole} 10 10 A").bet()
    assert moves(game, 1) == ["decline"]
    assert game.view.need.seats == (0,)


def test_their_rounds_audit_and_leave_no_money_or_result(game):
    host_controls.add_computers(**host(game))
    rng = random.Random(1)
    for _ in range(15):
        assert len(game.random_round(rng).bets) == 7
    game.bet()
    assert audit() == []
    assert set(Play.objects.values_list("seat", "player")) == {(0, game.host.pk)}
    assert not Bankroll.objects.exclude(player=game.host).exists()
    assert not LedgerEntry.objects.exclude(bankroll__player=game.host).exists()


def test_they_start_no_clock_for_a_lone_person_and_survive_a_restart(game):
    game.stack("10 10 10 10 9 8").bet()
    assert (game.table.clock, game.table.deadline) == (Clock.STOPPED, None)
    forget_tables()
    CHARTS.memory.clear()
    assert game.move("stand").view.seat(1).net == 10


def test_they_never_host_or_keep_a_table_open(game):
    seating.leave(**host(game))
    assert game.table.clock == Clock.CLOSING
    assert game.run_out_the_clock().table.closed_at
    assert game.table.host_id == game.host.pk


def test_one_gives_up_its_seat_to_a_person_and_finishes_its_hand(game, bob):
    host_controls.add_computers(**host(game))
    game.stack(" ".join(["10"] * 15 + ["9"])).bet()
    seating.sit_down(code=game.code, player=bob)
    assert game.live.sitter(bob.pk).seat.number == 6
    assert game.table.computers == (1, 2, 3, 4, 5)
    assert game.move("stand").view.seat(6).net == 10
    assert game.balance(bob) == 1000
    assert not bob.plays.exists()
    assert [finding for finding in audit() if "Shoe" not in finding] == []


def test_only_the_host_adds_and_removes_them_and_a_repeat_does_nothing(game, bob):
    seating.sit_down(code=game.code, player=bob)
    for service in (
        host_controls.add_computers,
        host_controls.add_computer,
        host_controls.remove_computers,
    ):
        with pytest.raises(RefusalError, match="Only the host"):
            service(**host(game, bob))
    for seat, cause in ((2, "Seat 3 is taken"), (7, "from 0 to 6")):
        with pytest.raises(RefusalError, match=cause):
            host_controls.add_computers(**host(game), seats=[seat])
    host_controls.add_computers(**host(game), seats=[1])
    host_controls.add_computer(**host(game))
    assert game.table.computers == (1, 3)
    host_controls.remove_computers(**host(game), seat=1)
    host_controls.remove_computers(**host(game), seat=1)
    assert game.table.computers == (3,)


def test_a_table_of_seven_people_has_no_seat_for_one(db):
    game = Game(*(new_player(f"player{number}") for number in range(7)))
    with pytest.raises(RefusalError, match="All 7 seats"):
        host_controls.add_computer(**host(game))


def test_a_round_waits_for_a_chart_that_is_still_being_computed(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(CHARTS, "ready", lambda rules: None)
        game.round("10 10 10 10 9 8", "stand")
        assert game.run_out_the_clock().table.clock == Clock.CHART
    assert game.run_out_the_clock().view.is_settled


def test_a_table_can_close_while_it_waits_for_a_chart(game, monkeypatch):
    monkeypatch.setattr(CHARTS, "ready", lambda rules: None)
    game.round("10 10 10 10 9 8", "stand")
    closing.close_table(game.code)
    assert game.balance() == 1010
