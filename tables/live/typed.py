"""The command box: a typed line becomes the command that a button would have sent."""

from dataclasses import replace

from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.parsing import parse_command, quoted
from tables.engine.view import CardNeed
from tables.felt.private import letters_for
from tables.live.messages import Command
from tables.models.live_table import LiveTable, Sitter
from tables.services.change import StaleError

_HELP = {"?": "help", "help": "help"}
_BETWEEN_ROUNDS = {"d": "bet", "s": "shuffle", "i": "report", "q": "leave", **_HELP}
_BETWEEN_ROUNDS |= {"deal": "bet", "quit": "leave"} | {n: n for n in _BETWEEN_ROUNDS.values()}
_BETWEEN_ROUNDS |= dict.fromkeys(["a", "again", "start", "restart", "start_again"], "start_again")
_WATCHING = {"sit": "sit", **_HELP}
_IN_ROUND = {word: move.value for move in Move for word in (move.key, move.value)} | _HELP
_IN_ROUND |= {"insurance": Move.INSURE.value, "t": "hint", "hint": "hint"}
_PHRASES = {"start again": "a", "sit down": "sit", "play on": "o", "no insurance": "n"}
_ARGUMENTS = {"bet": "amount", "insure": "amount", "shuffle": "decks"}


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
    arguments = {_ARGUMENTS[name]: argument} if argument else {}
    return replace(command, name=name, fields={**command.fields, **arguments})


def _is_broke(live: LiveTable, sitter: Sitter) -> bool:
    """Whether a player with no bet down must start again before they can place one."""
    bankroll = sitter.bankroll
    return bankroll.is_spent and not sitter.seat.bet and bankroll.balance < live.table.rules.min_bet
