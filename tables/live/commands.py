"""Each command of a table's socket, and the service that carries it out."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from django.template.loader import render_to_string

from tables.coach.decisions import FacedDecision
from tables.coach.situation import Situation
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.parsing import parse_cards, quoted
from tables.live.messages import Command
from tables.live.typed import translate
from tables.models import Player
from tables.models.live_table import LiveTable
from tables.services import chat, coaching, computers, demo, hints, play, removal, seating
from tables.services.change import seated


class Panel(NamedTuple):
    """An answer for the asker alone."""

    name: str
    html: str


class Barred(NamedTuple):
    """The names of those removed, for the host."""

    names: list[str]


class Doubt(NamedTuple):
    """A move that was held back for the solver to check, and the command that plays it.

    One whose check was not asked for was typed while a warning was up.
    """

    faced: FacedDecision
    command: Command
    is_asked: bool


Reply = Panel | Barred | Doubt | Situation | None


def carry_out(command: Command) -> Reply:
    """Do what a command asks. A hint gives the situation, which is solved in another process."""
    if command.name not in _HANDLERS:
        raise RefusalError(
            f"{quoted(command.name)} is not a command. Use {', '.join(_HANDLERS)}.",
            Cause.UNKNOWN_COMMAND,
        )
    return _HANDLERS[command.name](command)


def _decide(command: Command) -> Doubt | None:
    """Make a move, unless its sender wants warnings and it may be a mistake."""
    move, amount = Move(command.name), command.amount()
    is_asked, is_typed = command.fields.get("check") is True, command.fields["type"] == "typed"
    if (is_asked or is_typed) and (
        faced := coaching.doubt(**command.answer, move=move, amount=amount, is_asked=is_asked)
    ):
        plain = replace(command, fields={**command.fields, "type": move, "check": False})
        return Doubt(faced, plain, is_asked)
    play.decide(**command.answer, move=move, amount=amount)
    return None


def _remove(command: Command) -> Barred:
    """Bar someone from the table."""
    removal.remove(**command.sender, name=command.text("name"), reason=command.text("reason", ""))
    return _barred(command)


def _let_back(command: Command) -> Barred:
    """Lift someone's bar."""
    removal.let_back(**command.sender, name=command.text("name"))
    return _barred(command)


def _barred(command: Command) -> Barred:
    """List those who are barred."""
    return Barred(removal.barred_names(**command.sender))


def _add_computer(command: Command) -> None:
    """Add a computer player at the seat named, or else at the first that is free."""
    seat = command.seat()
    if seat is None:
        computers.add_one(**command.sender)
    else:
        computers.add(**command.sender, seats=[seat])


def _remove_computer(command: Command) -> None:
    """Remove the computer player at the seat named."""
    seat = command.seat()
    if seat is None:
        raise RefusalError(
            'That command needs "seat". To remove them all, send clear_computers.',
            Cause.BAD_MESSAGE,
        )
    computers.remove(**command.sender, seat=seat)


def _bet(command: Command) -> None:
    """Place a bet."""
    play.place_bet(**command.answer, amount=command.amount(), seed=command.text("seed"))


def _sit(command: Command) -> None:
    """Take a seat."""
    seating.sit_down(code=command.code, player=Player.objects.get(pk=command.player_id))


def _report(command: Command) -> Panel:
    """The player's money and counts, and the cards left."""
    live = LiveTable.load(command.code)
    context = {"bankroll": seated(live, command.player_id).bankroll, "left": live.shoe.cards_left}
    return Panel("report", render_to_string("table/report.html", context))


def _help(command: Command) -> Panel:
    """What the command box takes under this table's rules."""
    rules = LiveTable.load(command.code).table.rules
    return Panel("help", render_to_string("table/help.html", {"rules": rules}))


_HANDLERS: dict[str, Callable[[Command], Reply]] = {
    **dict.fromkeys(Move, _decide),
    "bet": _bet,
    "take_back": lambda c: play.take_back(**c.answer),
    "sit_out": lambda c: play.sit_out(**c.answer),
    "shuffle": lambda c: play.shuffle(**c.answer, decks=c.decks()),
    "start_again": lambda c: play.start_again(**c.answer),
    "sit": _sit,
    "leave": lambda c: seating.leave(**c.sender),
    "remove": _remove,
    "let_back": _let_back,
    "barred": _barred,
    "add_computer": _add_computer,
    "fill_computers": lambda c: computers.add(**c.sender),
    "remove_computer": _remove_computer,
    "clear_computers": lambda c: computers.remove(**c.sender),
    "coaching": lambda c: coaching.choose(**c.sender, level=c.text("level")),
    "hint": lambda c: hints.ask(**c.answer),
    "allow_hints": lambda c: hints.allow(**c.sender, allowed=c.switch()),
    "show_count": lambda c: hints.show_count(**c.sender, shown=c.switch()),
    "cards": lambda c: demo.type_cards(**c.answer, cards=parse_cards(c.text("cards"))),
    "draw": lambda c: demo.draw_any(**c.answer),
    "clear_cards": lambda c: demo.clear_cards(**c.answer),
    "chat": lambda c: chat.say(**c.sender, text=c.text("text")),
    "typed": lambda c: carry_out(translate(c)),
    "report": _report,
    "help": _help,
}
