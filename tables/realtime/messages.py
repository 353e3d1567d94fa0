"""A command as it came up a socket, read field by field."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypedDict, TypeVar

import orjson

from tables.engine.boxes import BoxBet
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import parse_amount, parse_decks, quoted, tidy
from tables.engine.side_bets import SIDE_BETS

Reply = TypeVar("Reply")


def to_json(message: object) -> str:
    """A message as the text that is sent. A named tuple becomes a list."""
    return orjson.dumps(message, default=list).decode()


def _is_box(value: object) -> bool:
    """Whether a value is an object with no other fields than those of a box."""
    return isinstance(value, dict) and value.keys() <= {"amount", *SIDE_BETS}


class StaleError(Exception):
    """A command named a turn that has passed, so it changed nothing."""


class Sender(TypedDict):
    """The arguments that tell a service who is asking, and where."""

    code: str
    player_id: int


class SenderAndTurn(Sender):
    """A sender, and the turn that they are answering."""

    turn: int


@dataclass(frozen=True, slots=True)
class Command:
    """A message from a player in a game. A missing or mistyped field is refused by name."""

    code: str
    player_id: int
    name: str
    fields: dict[str, Any]
    is_bot: bool = False

    @staticmethod
    def read(text: str, *, code: str, player_id: int, is_bot: bool = False) -> "Command":
        """The command in a message."""
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            raise RefusalError("That message is not valid JSON.", Cause.BAD_MESSAGE) from None
        if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
            raise RefusalError('A message must be a JSON object with a "type".', Cause.BAD_MESSAGE)
        return Command(code, player_id, fields["type"], fields, is_bot)

    def dispatch(self, handlers: Mapping[str, Callable[["Command"], Reply]]) -> Reply:
        """Have the handler of its name carry it out."""
        if self.name not in handlers:
            text = f"{quoted(self.name)} is not a command. Use {', '.join(handlers)}."
            raise RefusalError(text, Cause.UNKNOWN_COMMAND)
        return handlers[self.name](self)

    @property
    def sender(self) -> Sender:
        """Who sent it, and where."""
        return {"code": self.code, "player_id": self.player_id}

    @property
    def answer(self) -> SenderAndTurn:
        """Who sent it, and the turn that it names."""
        turn = self.fields.get("turn")
        if type(turn) is not int:
            raise RefusalError(
                'That command needs "turn": the number in your last table frame.', Cause.BAD_MESSAGE
            )
        return {**self.sender, "turn": turn}

    def text(self, name: str, default: str | None = None) -> str:
        """A field of text."""
        value = self.fields.get(name, default)
        if not isinstance(value, str):
            raise RefusalError(f'That command needs "{name}", as text.', Cause.BAD_MESSAGE)
        return value

    def switch(self) -> bool:
        """The field that turns something on or off."""
        value = self.fields.get("on")
        if not isinstance(value, bool):
            raise RefusalError('That command needs "on": true or false.', Cause.BAD_MESSAGE)
        return value

    def seat(self) -> int | None:
        """The number of a seat, unless it was left out."""
        value = self.fields.get("seat")
        if value is not None and type(value) is not int:
            raise RefusalError(
                'That command needs "seat" as a whole number, from 0.', Cause.BAD_MESSAGE
            )
        return value

    def amount(self) -> int | None:
        """The amount, unless it was left blank."""
        text = self._typed("amount")
        return parse_amount(text) if text else None

    def boxes(self) -> list[BoxBet] | None:
        """The bets on several boxes, unless they were left out."""
        boxes = self.fields.get("boxes")
        if boxes is None:
            return None
        if self._typed("amount"):
            raise RefusalError('Send "amount" or "boxes", but not both.', Cause.BAD_MESSAGE)
        if not isinstance(boxes, list) or not all(map(_is_box, boxes)):
            raise RefusalError(
                f'That command needs "boxes" as a list of objects, each with "amount" and any of: '
                f"{', '.join(SIDE_BETS)}.",
                Cause.BAD_MESSAGE,
            )
        return [replace(self, fields=box)._box() for box in boxes]

    def decks(self) -> int | None:
        """The number of decks, unless it was left blank."""
        text = self._typed("decks")
        return parse_decks(text) if text else None

    def _box(self) -> BoxBet:
        """The fields as one box's bets. A side bet that is left blank is not placed."""
        sides = {key: parse_amount(self._typed(key) or "0") for key in SIDE_BETS}
        return BoxBet.of(parse_amount(self._typed("amount")), **sides)

    def _typed(self, name: str) -> str:
        """An optional field that may be text or a number, as text for the parser."""
        value = self.fields.get(name)
        return "" if value is None else tidy(value if isinstance(value, str) else json.dumps(value))
