"""Each command of a tournament's sockets, and the service that carries it out."""

from collections.abc import Callable

from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.realtime.messages import Command
from tables.tournaments.models import Kind, Tournament
from tables.tournaments.services import organising, play


def carry_out(command: Command) -> None:
    """Do what a command asks."""
    if command.name == "hint":
        raise RefusalError(
            "A tournament has no hints. The coach speaks when the hand is over.", Cause.HINTS_OFF
        )
    command.dispatch(_HANDLERS)


def _decide(command: Command) -> None:
    """Make a move."""
    play.decide(**command.answer, move=Move(command.name), amount=command.amount())


def _next_hand(command: Command) -> None:
    """Go on: a self-paced entrant alone, or a live tournament's organiser with the whole room."""
    hand = command.fields.get("hand")
    if not Tournament.objects.filter(code=command.code, kind=Kind.LIVE).exists():
        play.next_hand(**command.answer)
    elif type(hand) is int:
        organising.next_hand(**command.sender, hand=hand)
    else:
        raise RefusalError(
            'That command needs "hand": the number of the hand that is over.', Cause.BAD_MESSAGE
        )


_HANDLERS: dict[str, Callable[[Command], None]] = {
    **dict.fromkeys(Move, _decide),
    "bet": lambda c: play.place_bet(**c.answer, amount=c.amount()),
    "take_back": lambda c: play.take_back(**c.answer),
    "leave": lambda c: play.leave(**c.sender),
    "come_back": lambda c: play.come_back(**c.sender),
    "next_hand": _next_hand,
    "start": lambda c: organising.start(**c.sender),
    "pause": lambda c: organising.pause(**c.sender),
    "resume": lambda c: organising.resume(**c.sender),
}
