"""The solver's answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tables.coach.reasons import Reason
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS


class MoveValue(NamedTuple):
    """What a move wins on average for each unit of the first bet, and one line on why."""

    move: Move
    value: float
    reason: str

    def to_stored(self) -> dict[str, Any]:
        """Every field by name, with the solver's reason as its `codes`."""
        if not isinstance(self.reason, Reason):
            return self._asdict()
        return {"move": self.move, "value": self.value, "codes": self.reason.codes}

    @staticmethod
    def from_json(option: Mapping[str, Any]) -> "MoveValue":
        """Read one back, with its reason in words or as codes."""
        reason = Reason.of(option["codes"]) if "codes" in option else option["reason"]
        return MoveValue(Move(option["move"]), option["value"], reason)


class DealerEndings(NamedTuple):
    """The chances that the dealer stands on each total from 17 to 21, has blackjack, or busts."""

    totals: tuple[float, ...]
    blackjack: float
    bust: float

    def labelled(self) -> list[tuple[str, float]]:
        """Each ending that a chart shows, under its name. Blackjack shows only if it can happen."""
        totals = [(str(total), chance) for total, chance in enumerate(self.totals, DEALER_STANDS)]
        blackjack = [("Blackjack", self.blackjack)] if self.blackjack else []
        return [*totals, *blackjack, ("Bust", self.bust)]


class Advice(NamedTuple):
    """Every allowed move, the best first.

    Where other hands' draws leave the values in doubt, `least_shortfalls` has for each option the
    least by which it falls short of the best, whatever they draw. It is not stored.
    """

    options: tuple[MoveValue, ...]
    approximate: bool
    least_shortfalls: tuple[float, ...] = ()

    @property
    def best(self) -> Move:
        """The move that is worth most."""
        return self.options[0].move

    @property
    def values(self) -> dict[Move, float]:
        """Each move's value, the best first."""
        return {option.move: option.value for option in self.options}

    def shortfall(self, move: Move) -> float:
        """How much less than the best this move is worth."""
        return self.options[0].value - self.values[move]

    def least_shortfall(self, move: Move) -> float:
        """The shortfall that is beyond doubt."""
        if not self.least_shortfalls:
            return self.shortfall(move)
        return self.least_shortfalls[list(self.values).index(move)]

    def to_json(self) -> dict[str, Any]:
        """The form that programs are sent, with each reason in words."""
        return {
            "options": [option._asdict() for option in self.options],
            "approximate": self.approximate,
        }

    def to_stored(self) -> dict[str, Any]:
        """The stored form, with each reason as codes."""
        return self.to_json() | {"options": [option.to_stored() for option in self.options]}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Advice":
        """Read back either form."""
        return Advice(tuple(map(MoveValue.from_json, stored["options"])), stored["approximate"])
