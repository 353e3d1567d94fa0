import pytest

from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import CLASSIC, STRIP
from tables.play.services import moves, seating
from tables.realtime.messages import StaleError
from tests.helpers.frames import notice_of
from tests.helpers.playing import Game


def test_a_repeated_command_changes_nothing(ann):
    game = Game(ann).stack("2 10 3 7 2 2").bet()
    command = game.command()
    moves.decide(**command, move=Move.HIT)
    with pytest.raises(StaleError):
        moves.decide(**command, move=Move.HIT)
    assert len(game.view.seat(0).hands[0].cards) == 3


def test_a_repeated_bet_is_stale_even_after_a_round_that_ends_at_once(ann):
    game = Game(ann).stack("A 9 K 7")
    command = game.command()
    moves.place_bet(**command, amount=10, seed="a")
    with pytest.raises(StaleError):
        moves.place_bet(**command, amount=10, seed="a")
    assert game.balance() == 1015


def test_another_players_bet_does_not_make_mine_stale(ann, bob):
    game = Game(ann, bob).stack("10 10 9 9 9 9")
    command = game.command(ann)
    game.bet(player=bob)
    moves.place_bet(**command, amount=10, seed="a")
    assert game.live.in_play


@pytest.mark.parametrize(("amount", "seed"), [(15, "a"), (2000, "a"), (10, "no spaces"), (10, "")])
def test_a_refused_bet_changes_nothing(ann, amount, seed):
    game = Game(ann)
    version = game.table.version
    with pytest.raises(RefusalError):
        game.bet(amount, seed=seed)
    assert (game.balance(), game.table.version, game.table.rounds.count()) == (1000, version, 0)


def test_the_default_bet_is_the_last_first_bet(ann):
    game = Game(ann)
    game.round("5 10 6 7 9", "double", bet=30)
    game.stack("10 10 9 9").bet(None)
    assert game.view.seat(0).bet == 30


def test_classic_keeps_the_decks_that_the_host_chose(ann):
    game = Game(ann, rules=CLASSIC)
    game.round("10 10 K 9", "stand")
    moves.shuffle(**game.command(), decks=5)
    assert notice_of(game) == "Shuffling 5 decks."
    game.round("10 10 K 9", "stand")
    moves.shuffle(**game.command())
    assert game.live.shoe.cards_left == 260


def test_only_the_host_shuffles_and_only_classic_changes_decks(ann, bob):
    game = Game(ann, bob)
    with pytest.raises(RefusalError, match="Only the host"):
        moves.shuffle(**game.command(bob))
    with pytest.raises(RefusalError, match="fix the number of decks"):
        moves.shuffle(**game.command(), decks=1)


def test_play_returns_to_an_unfinished_round_before_ones_own_table(ann, bob):
    own = seating.own_table(player=ann, rules=STRIP)
    assert seating.own_table(player=ann, rules=STRIP) == own
    friends = Game(bob, ann).bet(player=ann)
    assert seating.own_table(player=ann, rules=STRIP) == friends.table
