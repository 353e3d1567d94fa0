"""With Warn me first, no mistake is played in silence."""

import asyncio
from unittest.mock import AsyncMock, Mock

import psutil
import pytest

from tables.engine.inputs import Move
from tables.engine.rules import STRIP
from tables.play.sockets.commands import carry_out
from tables.play.sockets.table import TableSocket
from tables.realtime.messages import Command
from tables.strategy.charts import CHARTS
from tables.strategy.solver_client import CoachUnavailableError
from tests.helpers.playing import Game, last_play, with_chart
from tests.helpers.sockets import Socket


@pytest.fixture
def socket(server, ann):
    with_chart(STRIP)
    game = Game(ann).stack("5 10 2 K 3 2 10 9 10 K")
    return Socket(server, game.code, ann).send("coaching", level="warn").play("bet")


def test_another_mistake_typed_while_a_warning_is_up_is_warned_of_too(socket, ann):
    assert socket.send("typed", text="s", check=True).expect("warning")["move"] == "stand"
    # The page sends no `check` while a warning is up.
    for text, move in (("d", "double"), ("s", "stand"), ("surrender", "surrender")):
        assert socket.send("typed", text=text).expect("warning")["move"] == move
    socket.play("typed", text="q")
    assert [made.move for made in last_play(ann).moves] == ["surrender"]


def test_the_right_move_typed_while_a_warning_is_up_is_played(socket):
    socket.send("stand", check=True).expect("warning")
    assert socket.play("typed", text="h").table["phase"] == "playing"


def test_when_the_solver_is_late_the_chart_is_the_judge(socket, server):
    socket.send("stand", check=True).expect("warning")
    socket.play("hit")
    children = psutil.Process(server.process.pid).children()
    [solver] = [child for child in children if child.cmdline()[-1] == "tables"]
    solver.suspend()
    try:
        warning = socket.send("stand", check=True).expect("warning", "table")
    finally:
        solver.resume()
    assert (warning["move"], warning["best"]) == ("stand", "hit")
    assert warning["text"].endswith("could not check the cards left in time. The chart says: Hit.")


def test_with_no_chart_either_a_move_is_held_back_once(db, ann, monkeypatch):
    game = Game(ann).stack("5 10 2 K").bet()
    monkeypatch.setattr(CHARTS, "known", lambda rules: None)
    monkeypatch.setattr(CHARTS, "fetch", Mock(side_effect=CoachUnavailableError("Busy.")))
    socket = TableSocket()
    socket.as_player = AsyncMock()

    def check(move):
        fields = {"type": move, "turn": game.live.sitter(ann.pk).seat.turn, "check": True}
        doubt = carry_out(Command(game.code, ann.pk, move, fields))
        asyncio.run(socket._warn_or_play(doubt))

    for move in (Move.STAND, Move.DOUBLE):
        with pytest.raises(CoachUnavailableError, match="could not check that move"):
            check(move)
    socket.as_player.assert_not_awaited()
    check(Move.DOUBLE)
    assert socket.as_player.await_args.args[1].name == Move.DOUBLE
