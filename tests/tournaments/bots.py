"""Bots in tournaments: entering them, and the loop by which a program plays over its socket."""

import pytest

from tables.bots.entering import enter
from tables.engine.errors import RefusalError
from tests.helpers.bots import new_bot
from tests.helpers.sockets import Socket


def admitting(tournament):
    tournament.admits_bots = True
    return tournament


def entered(event, owner, name="Robby"):
    bot = new_bot(owner, name)
    enter(event.tournament, bot)
    return bot


def refusal_of(event, bot):
    """The code and the words with which a bot is kept out."""
    with pytest.raises(RefusalError) as refused:
        enter(event.tournament, bot)
    return refused.value.code, str(refused.value)


def surrender(moves):
    """In the usual homework this is right on the first hand, and standing is right on neither."""
    return "surrender"


def connect(server, code, bot):
    return Socket(server, code, bot, path=f"/ws/tournaments/{code}/")


def play_out(socket, move="stand"):
    """Answer each turn once, by codes alone, and return the last frame's `tournament`."""
    answered = None
    while not (frame := socket.expect("table"))["tournament"]["over"]:
        you = frame["you"]
        wanted = ("bet", "next_hand", "decline", "play_on", move, "stand")
        command = next((each for each in wanted if each in you["commands"]), None)
        if command and you["turn"] != answered:
            assert command in ("bet", "next_hand") or (you["hand"] and you["up"])
            answered = you["turn"]
            socket.send(command)
    return frame["tournament"]
