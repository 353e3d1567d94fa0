"""Each command of a table's socket, and the service that carries it out."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from django.template.loader import render_to_string

from tables.accounts.models import Player
from tables.coach.situation import Situation
from tables.coach.verdicts import FacedDecision
from tables.engine.boxes import parse_boxes
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.parsing import parse_cards, parse_command, quoted
from tables.engine.view import CardNeed
from tables.play.admission.services import dispatch_admitted
from tables.play.bookkeeping.services import catch_up
from tables.play.chat import services as chat
from tables.play.coach import services as coach
from tables.play.coach.pay_table import pay_table
from tables.play.frames.private import letters_for
from tables.play.live_table import LiveTable, Sitter
from tables.play.pupils import Allowed, allowed_to
from tables.play.services import demo, host_controls, moves, seating
from tables.play.services.change import seated
from tables.play.sockets import identity
from tables.realtime.hub import Message
from tables.realtime.messages import Command, StaleError

_HELP = {"?": "help", "help": "help"}
_BETWEEN_ROUNDS = {"d": "bet", "s": "shuffle", "i": "report", "q": "leave", **_HELP}
_WATCHING = {"sit": "sit", **_HELP}
_IN_ROUND = {word: move.value for move in Move for word in (move.key, move.value)} | _HELP
_PHRASES = {"start again": "a", "sit down": "sit", "play on": "o", "no insurance": "n"}
_ARGUMENTS = {"bet": "boxes", "insure": "amount", "shuffle": "decks"}


class MoveToCheck(NamedTuple):
    """A move that was held back for the solver to check, and the command that plays it.

    One whose check was not asked for was typed while a warning was up.
    """

    faced: FacedDecision
    command: Command
    is_asked: bool


# A message is for the sender alone.
Reply = Message | MoveToCheck | Situation | None


def carry_out(command: Command) -> Reply:
    """Do what a command asks. A hint gives the situation, which is solved in another process."""
    return dispatch_admitted(command, _HANDLERS)


def _decide(command: Command) -> MoveToCheck | None:
    """Make a move, unless its sender wants warnings and it may be a mistake."""
    move, amount = Move(command.name), command.amount()
    is_asked, is_typed = command.fields.get("check") is True, command.fields["type"] == "typed"
    if (is_asked or is_typed) and (
        faced := coach.move_to_check(**command.answer, move=move, amount=amount, is_asked=is_asked)
    ):
        plain = replace(command, fields={**command.fields, "type": move, "check": False})
        return MoveToCheck(faced, plain, is_asked)
    moves.decide(**command.answer, move=move, amount=amount)
    return None


def _remove(command: Command) -> Message:
    """Bar someone from the table."""
    host_controls.remove_player(
        **command.sender, name=command.text("name"), reason=command.text("reason", "")
    )
    return _barred(command)


def _let_back(command: Command) -> Message:
    """Lift someone's bar."""
    host_controls.let_back(**command.sender, name=command.text("name"))
    return _barred(command)


def _barred(command: Command) -> Message:
    """List those who are barred."""
    return {"type": "barred", "names": host_controls.barred_names(**command.sender)}


def _add_computer(command: Command) -> None:
    """Add a computer player at the seat named, or else at the first that is free."""
    seat = command.seat()
    if seat is None:
        host_controls.add_computer(**command.sender)
    else:
        host_controls.add_computers(**command.sender, seats=[seat])


def _remove_computer(command: Command) -> None:
    """Remove the computer player at the seat named."""
    seat = command.seat()
    if seat is None:
        raise RefusalError(
            'That command needs "seat". To remove them all, send clear_computers.',
            Cause.BAD_MESSAGE,
        )
    host_controls.remove_computers(**command.sender, seat=seat)


def _bet(command: Command) -> None:
    """Place a bet."""
    boxes, seed = command.boxes(), command.text("seed")
    moves.place_bet(**command.answer, amount=command.amount(), boxes=boxes, seed=seed)


def _sit(command: Command) -> None:
    """Take a seat, with the last bet as the default."""
    catch_up(command.player_id)
    seating.sit_down(code=command.code, player=Player.objects.get(pk=command.player_id))


def _report(command: Command) -> Message:
    """The player's money and counts, and the cards left."""
    live = LiveTable.load(command.code)
    bankroll = seated(live, command.player_id).bankroll
    catch_up(command.player_id)
    bankroll.refresh_from_db()
    context = {"bankroll": bankroll, "left": live.shoe.cards_left}
    html = render_to_string("play/report.html", context)
    return {"type": "report", "html": html, "tally": bankroll.tally._asdict()}


def _help(command: Command) -> Message:
    """What the command box takes under this table's rules."""
    context = {"rules": LiveTable.load(command.code).table.rules, "allowed": _allowed(command)}
    return {"type": "help", "html": render_to_string("play/help.html", context)}


def _pay_table(command: Command) -> Message:
    """What each bet that the sender may make pays."""
    return pay_table(LiveTable.load(command.code), with_side_bets=_allowed(command).side_bets)


def _allowed(command: Command) -> Allowed:
    """What the sender is allowed."""
    return allowed_to([command.player_id])[command.player_id]


_HANDLERS: dict[str, Callable[[Command], Reply]] = {
    **dict.fromkeys(Move, _decide),
    "bet": _bet,
    "take_back": lambda c: moves.take_back(**c.answer),
    "sit_out": lambda c: moves.sit_out(**c.answer),
    "shuffle": lambda c: moves.shuffle(**c.answer, decks=c.decks()),
    "start_again": lambda c: moves.start_again(**c.answer),
    "sit": _sit,
    "leave": lambda c: seating.leave(**c.sender),
    "remove": _remove,
    "let_back": _let_back,
    "barred": _barred,
    "allow_bots": lambda c: host_controls.allow_bots(**c.sender, allowed=c.switch()),
    "add_computer": _add_computer,
    "fill_computers": lambda c: host_controls.add_computers(**c.sender),
    "remove_computer": _remove_computer,
    "clear_computers": lambda c: host_controls.remove_computers(**c.sender),
    "coaching": lambda c: coach.choose(**c.sender, level=c.text("level")),
    "hint": lambda c: coach.ask_hint(**c.answer),
    "allow_hints": lambda c: coach.allow_hints(**c.sender, allowed=c.switch()),
    "show_count": lambda c: coach.show_count(**c.sender, shown=c.switch()),
    "cards": lambda c: demo.type_cards(**c.answer, cards=parse_cards(c.text("cards"))),
    "draw": lambda c: demo.draw_any(**c.answer),
    "clear_cards": lambda c: demo.clear_cards(**c.answer),
    "chat": lambda c: chat.say(**c.sender, text=c.text("text")),
    "typed": lambda c: carry_out(translate(c)),
    "me": identity.describe_sender,
    "name": identity.rename_sender,
    "report": _report,
    "help": _help,
    "pay_table": _pay_table,
}
_BETWEEN_ROUNDS |= {"deal": "bet", "quit": "leave"} | {n: n for n in _BETWEEN_ROUNDS.values()}
_BETWEEN_ROUNDS |= dict.fromkeys(["a", "again", "start", "restart", "start_again"], "start_again")
_IN_ROUND |= {"insurance": Move.INSURE.value, "t": "hint", "hint": "hint"}


def translate(command: Command) -> Command:
    """What a typed line means at the table as it stands."""
    text, live = command.text("text"), LiveTable.load(command.code)
    sitter = live.sitter(command.player_id)
    # Letters change their meaning with the deal: a late q for Surrender must not mean Leave.
    if sitter and command.answer["turn"] != sitter.seat.turn:
        raise StaleError
    in_round = sitter is not None and live.has_hand(sitter)
    word, argument = parse_command(_PHRASES.get(" ".join(text.lower().split()), text))
    if sitter is None and word not in _WATCHING:
        raise RefusalError(
            "You have no seat at this table. Type sit to take one.", Cause.NOT_SEATED
        )
    if in_round and live.game and isinstance(live.game.need, CardNeed) and word not in _HELP:
        return replace(command, name="cards", fields={**command.fields, "cards": text})
    name = (_IN_ROUND if in_round else _BETWEEN_ROUNDS if sitter else _WATCHING).get(word)
    if name is None:
        cause = f"{quoted(text.strip())} is not a command now." if word else "Nothing was typed."
        raise RefusalError(
            f"{cause} Type one of: {letters_for(live, sitter)}", Cause.UNKNOWN_COMMAND
        )
    if name == "bet" and sitter and _is_broke(live, sitter):
        raise RefusalError(
            "You have too little left to bet. Type a to start again.", Cause.NOT_ENOUGH_MONEY
        )
    if argument and name not in _ARGUMENTS:
        raise RefusalError(
            f"{quoted(word)} takes nothing after it, not {quoted(argument)}.", Cause.UNKNOWN_COMMAND
        )
    if not argument:
        return replace(command, name=name)
    value = [box.to_json() for box in parse_boxes(argument)] if name == "bet" else argument
    return replace(command, name=name, fields={**command.fields, _ARGUMENTS[name]: value})


def _is_broke(live: LiveTable, sitter: Sitter) -> bool:
    """Whether a player with no bet down must start again before they can place one."""
    bankroll = sitter.bankroll
    return bankroll.is_spent and not sitter.seat.bet and bankroll.balance < live.table.rules.min_bet
