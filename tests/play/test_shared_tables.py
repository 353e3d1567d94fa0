from datetime import timedelta

import pytest
from django.utils import timezone

from tables.engine.errors import RefusalError
from tables.engine.inputs import Decider, Decision
from tables.engine.rules import CLASSIC
from tables.play.models.rounds import RoundRecord, RoundStatus
from tables.play.models.tables import Clock, TableKind
from tables.play.services import closing, host_controls, moves, seating
from tables.play.services.timeouts import TABLE_CLOCKS
from tests.helpers.frames import frame_of, notice_of
from tests.helpers.playing import Game, forget_tables, new_player

TWO_TWENTIES = "10 10 9 K K 9"


def seconds_left(game):
    table = game.table
    return (table.deadline - max(timezone.now(), table.cards_land_at)).total_seconds()


def deciders(game):
    return [entry.by for entry in game.live.game.log if isinstance(entry, Decision)]


def names(game):
    return [sitter.name for sitter in game.live.sitters]


def test_the_first_bet_starts_a_clock_that_later_bets_leave_alone(ann, bob, cat):
    game = Game(ann, bob, cat).bet()
    deadline = game.table.deadline
    assert seconds_left(game) == pytest.approx(15, abs=3)
    assert game.bet(player=bob).table.deadline == deadline
    game.stack(TWO_TWENTIES).run_out_the_clock()
    assert [seat.seat for seat in game.view.seats] == [0, 1]


def test_nobody_waits_for_one_who_sits_out(ann, bob):
    game = Game(ann, bob).stack("10 10 9 9").bet(player=bob)
    moves.sit_out(**game.command(ann))
    assert game.live.in_play


def test_taking_the_only_bet_back_refunds_it_and_stops_the_clock(ann, bob):
    game = Game(ann, bob).bet(50)
    moves.take_back(**game.command())
    assert (game.balance(), game.table.clock) == (1000, Clock.CLOSING)


def test_a_decision_has_thirty_seconds_after_the_cards_land(ann, bob):
    game = Game(ann, bob).stack(TWO_TWENTIES).bet().bet(player=bob)
    assert game.table.deadline - game.table.cards_land_at == timedelta(seconds=30)
    assert game.table.cards_land_at > game.live.record.dealt_at + timedelta(seconds=2)


def test_all_seats_answer_insurance_on_one_clock(ann, bob):
    game = Game(ann, bob).stack("10 10 9 K K A").bet().bet(player=bob)
    deadline = game.table.deadline
    assert game.move("insure", bob).table.deadline == deadline
    game.run_out_the_clock()
    assert deciders(game) == [Decider.PLAYER, Decider.CLOCK]
    assert [seat.insurance for seat in game.view.seats] == [0, 5]


def test_two_timeouts_in_a_row_cost_the_seat_and_the_hands_are_paid(ann, bob):
    game = Game(ann, bob)
    for _ in range(2):
        assert names(game) == ["ann", "bob"]
        game.stack(TWO_TWENTIES).bet().bet(player=bob).run_out_the_clock().move("stand", bob)
    assert names(game) == ["bob"]
    assert game.balance(ann) == 1020
    assert game.table.host == bob


def test_a_decision_of_ones_own_clears_a_timeout(ann, bob):
    game = Game(ann, bob)
    for is_late in (True, False, True):
        game.stack(TWO_TWENTIES).bet().bet(player=bob)
        (game.run_out_the_clock() if is_late else game.move("stand")).move("stand", bob)
    assert names(game) == ["ann", "bob"]


def test_three_missed_bets_in_a_row_cost_the_seat(ann, bob):
    game = Game(ann, bob)
    for _ in range(3):
        assert names(game) == ["ann", "bob"]
        game.stack("10 10 9 9").bet().run_out_the_clock().move("stand")
    assert names(game) == ["ann"]


def test_a_lone_player_has_no_clock_until_someone_sits_down(ann, bob):
    game = Game(ann).stack("10 10 9 9").bet()
    assert game.table.deadline is None
    seating.sit_down(code=game.code, player=bob)
    assert game.table.clock == Clock.DECISION
    seating.leave(code=game.code, player_id=bob.pk)
    assert game.table.deadline is None


def test_a_sweep_that_comes_too_early_changes_nothing(ann, bob):
    game = Game(ann, bob).bet()
    version = game.table.version
    TABLE_CLOCKS.expire(game.code)
    assert game.table.version == version
    assert TABLE_CLOCKS.overdue() == []


def test_one_who_leaves_in_a_round_stands_and_is_paid(ann, bob):
    game = Game(ann, bob).stack(TWO_TWENTIES).bet().bet(player=bob)
    seating.leave(code=game.code, player_id=bob.pk)
    game.move("stand")
    assert deciders(game) == [Decider.PLAYER, Decider.ABSENCE]
    assert (names(game), game.balance(bob)) == (["ann"], 1010)


def test_a_removed_player_plays_their_hand_out_and_cannot_return(ann, bob):
    game = Game(ann, bob).stack(TWO_TWENTIES).bet().bet(player=bob)
    with pytest.raises(RefusalError, match="Only the host"):
        host_controls.remove_player(code=game.code, player_id=bob.pk, name="ann")
    host_controls.remove_player(code=game.code, player_id=ann.pk, name="bob")
    game.move("stand").move("stand", bob)
    assert names(game) == ["ann"]
    with pytest.raises(RefusalError, match="removed you"):
        seating.sit_down(code=game.code, player=bob)


def test_an_eighth_player_may_only_watch(ann):
    game = Game(ann, *(new_player(f"guest{number}") for number in range(6)))
    with pytest.raises(RefusalError, match="seats are taken"):
        seating.sit_down(code=game.code, player=new_player("late"))


def test_a_player_may_have_only_so_many_tables(ann, bob, monkeypatch):
    monkeypatch.setattr(seating, "TABLES_A_PLAYER", 2)
    Game(ann), Game(ann)
    with pytest.raises(RefusalError, match="already host 2"):
        Game(ann)
    with pytest.raises(RefusalError, match="already seated at 2"):
        Game(bob, ann)


def test_classics_shuffle_point_rises_with_the_seats_and_is_checked_before_the_deal(ann, bob):
    game = Game(ann, bob, rules=CLASSIC).stack("")
    old = game.live.shoe
    old.dealt = 104 - 15
    old.save()
    game.bet().bet(player=bob)
    assert notice_of(game) == "The shoe is low. Shuffling 2 decks."
    assert game.live.record.shoe != old


def test_an_empty_table_closes_and_reveals_its_shoes(ann):
    game = Game(ann, kind=TableKind.PUBLIC)
    game.round("10 10 K 9", "stand")
    seating.leave(code=game.code, player_id=ann.pk)
    assert seconds_left(game) < 61
    table = game.run_out_the_clock().table
    assert table.closed_at
    assert not table.shoes.filter(revealed_at=None)
    with pytest.raises(RefusalError, match="closed"):
        seating.sit_down(code=game.code, player=ann)


def test_closing_a_table_pays_its_open_hands(ann, bob):
    game = Game(ann, bob).stack(TWO_TWENTIES).bet().bet(player=bob)
    closing.close_table(game.code)
    assert (game.balance(ann), game.balance(bob), names(game)) == (1010, 1010, [])


@pytest.mark.parametrize(
    "damage", ["not a log", "10C 10D", "5C 10C 9C 6C KC 9D 0:hit:9:0:player:0:1 2C"]
)
def test_a_damaged_round_stops_its_own_table_until_it_is_voided(ann, bob, cat, damage):
    game, other = Game(ann, bob).stack("5 10 9 6 K 9").bet(50).bet(player=bob), Game(cat)
    RoundRecord.objects.filter(pk=game.table.round_id).update(log=damage)
    forget_tables()
    with pytest.raises(RefusalError, match="damaged"):
        game.move("stand")
    assert game.run_out_the_clock().table.deadline is None
    assert other.round("10 10 K 9", "stand").status == RoundStatus.SETTLED
    closing.void_round(game.code)
    assert (game.balance(ann), game.balance(bob)) == (1000, 1000)
    assert game.stack(TWO_TWENTIES).bet().bet(player=bob).live.in_play


def test_a_new_host_is_told_why_until_their_next_bet(ann, bob):
    game = Game(ann, bob)
    seating.leave(code=game.code, player_id=ann.pk)
    assert frame_of(game, bob)["you"]["news"] == "You are now the host, because the last host left."
    assert game.bet(player=bob).live.sitter(bob.pk).seat.news == ""


def test_one_who_is_let_back_before_their_hand_ends_keeps_the_seat(ann, bob):
    game = Game(ann, bob).stack("10 10 9 9 9 9").bet().bet(player=bob)
    host_controls.remove_player(code=game.code, player_id=ann.pk, name="bob", reason="A slip.")
    assert "The reason given: “A slip.”" in frame_of(game, bob)["you"]["warning"]
    host_controls.let_back(code=game.code, player_id=ann.pk, name="bob")
    assert game.run_to_the_end().live.sitter(bob.pk).seat.news == ""
