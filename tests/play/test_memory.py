"""A table is kept in memory between moves, and the database still decides."""

import pytest
from django.db import transaction

from tables.bank import services as bank
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.play import live_table
from tables.play.coach import services as coach
from tables.play.frames.picture import Picture
from tables.play.services import dealer, moves
from tables.play.services.change import changing
from tables.realtime.logins import identify
from tests.helpers.playing import Game, forget_tables, last_play, new_player
from tests.helpers.sockets import session_of
from tests.helpers.statements import counted_statements


def in_another_process(action):
    """Do something, and leave this process's memory as it was."""
    kept = dict(live_table._memory)
    action()
    live_table._memory.clear()
    live_table._memory.update(kept)


def statements_of(game, player, service, **fields):
    """How many reads a command makes, with its login's, and the tables that it writes to."""
    login, command = identify(f"sessionid={session_of(player)}"), game.command(player)
    with counted_statements() as statements:
        assert login.holds()
        service(**command, **fields)
    writes = [sql.split() for sql in statements if not sql.startswith("SELECT")]
    names = [words[1 if words[0] == "UPDATE" else 2].removeprefix("tables_") for words in writes]
    return len(statements) - len(writes), " ".join(sorted(names))


@pytest.mark.parametrize("seats", [2, 7])
def test_a_move_runs_the_same_few_statements_however_full_the_table(db, seats):
    first, *others, last = [new_player(f"player{number}") for number in range(seats)]
    game = Game(first, *others, last).stack("2 " * seats + "10 " + "3 " * seats + "6 4 K")
    game.bet()
    for player in others:
        game.bet(player=player)
    deal = statements_of(game, last, moves.place_bet, amount=10, seed="seed")
    stand = statements_of(game, first, moves.decide, move=Move.STAND)
    for player in others:
        game.move("stand", player)
    hit = statements_of(game, last, moves.decide, move=Move.HIT)
    payout = statements_of(game, last, moves.decide, move=Move.STAND)

    assert deal == (4, "bankroll ledgerentry roundrecord seat shoerecord table")
    assert stand == (3, "roundrecord seat table")
    assert hit == (3, "roundrecord seat shoerecord table")
    assert payout == (3, "bankroll ledgerentry pendingplay roundrecord seat shoerecord table")
    assert game.balance(first) == game.balance(last) == 1010


def test_memory_gives_the_frames_that_the_database_does(ann, bob):
    game = Game(ann, bob).stack("8 5 10 8 6 7 3 2").bet().bet(20, bob).move("split")
    kept = game.live
    forget_tables()
    read = game.live
    read.now = kept.now
    assert Picture.of(kept) == Picture.of(read)


def test_a_move_or_a_hint_in_another_process_is_seen(ann):
    game = Game(ann).stack("2 10 3 7 4").bet()
    in_another_process(lambda: game.move("hit"))
    assert game.view.seat(0).hands[0].total.points == 9
    with changing(game.code):
        pass
    in_another_process(lambda: coach.ask_hint(**game.command()))
    game.move("stand")
    assert [move.hinted for move in last_play(ann).moves] == [False, True]


def test_a_change_that_was_undone_is_not_taken_for_another_of_its_version(ann):
    game = Game(ann).stack("2 10 3 7 4").bet()
    with transaction.atomic():
        game.move("hit")
        undone = game.table.version
        transaction.set_rollback(True)
    in_another_process(lambda: game.move("stand"))
    assert (game.table.version, game.live.in_play) == (undone, False)


def test_a_refused_change_leaves_nothing_in_memory(ann):
    game = Game(ann).stack("2 10 3 7 4").bet()
    before = Picture.of(game.live)

    def hit_and_then_split():
        with changing(game.code) as live:
            live.shoe.dealt, live.sitters[0].seat.bet = 99, 50
            dealer.decide(live, live.sitters[0], Move.HIT)
            dealer.decide(live, live.sitters[0], Move.SPLIT)

    with pytest.raises(RefusalError):
        hit_and_then_split()
    assert Picture.of(game.live) == before


def test_money_spent_elsewhere_cannot_be_staked_again(ann):
    here, there = Game(ann).stack("5 10 6 7").bet(400), Game(ann).stack("5 10 6 7")
    there.bet(400)
    with pytest.raises(RefusalError, match=r"you have \$200"):
        here.move("double")
    bankroll = ann.bankrolls.get(currency="dollars")
    bank.adjust(bankroll_id=bankroll.pk, amount=200, reason="A gift", administrator=ann)
    assert here.stack("2").move("double").balance() == 0


def test_memory_holds_only_the_tables_that_changed_last(ann, monkeypatch):
    monkeypatch.setattr(live_table, "TABLES_KEPT", 2)
    live_table._memory.clear()
    first, _, third = Game(ann), Game(ann), Game(ann)
    first.bet()
    assert list(live_table._memory) == [third.table.pk, first.table.pk]
