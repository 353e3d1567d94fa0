"""The coach's judgement of one decision. `grading` makes them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from tables.coach.advice import Advice
from tables.coach.cells import Cell
from tables.engine.inputs import Decider, Move

# Moves whose values differ by less than this are equally good.
TIE = 1e-9


def is_right(move: Move, chart_move: Move, advice: Advice) -> bool:
    """Whether a move is the chart's, or the best for the cards left."""
    return move is chart_move or advice.shortfall(move) < TIE


class Verdict(StrEnum):
    """How a move compares. At the end of a shoe the values are too rough to say."""

    RIGHT = "right"
    MISTAKE = "mistake"
    APPROXIMATE = "approximate"


class Grade(NamedTuple):
    """One graded decision, which is entry `step` of the round's log, counted from 0.

    `cost` is the money that a mistake loses on average against the best move, else 0.
    """

    step: int
    seat: int
    cell: Cell
    move: Move
    chart_move: Move
    advice: Advice
    verdict: Verdict
    cost: float
    by: Decider
    hinted: bool

    @property
    def counts(self) -> bool:
        """Whether it bears on the player's accuracy: their own choice, with exact values."""
        return self.by is Decider.PLAYER and self.verdict is not Verdict.APPROXIMATE

    @property
    def is_charged(self) -> bool:
        """Whether it is a mistake that the player made, and not one made for them."""
        return self.counts and self.verdict is Verdict.MISTAKE

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        return {**self._asdict(), "cell": self.cell.key, "advice": self.advice.to_json()}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Grade":
        """Read back the stored form."""
        return Grade(
            step=stored["step"],
            seat=stored["seat"],
            cell=Cell.from_key(stored["cell"]),
            move=Move(stored["move"]),
            chart_move=Move(stored["chart_move"]),
            advice=Advice.from_json(stored["advice"]),
            verdict=Verdict(stored["verdict"]),
            cost=stored["cost"],
            by=Decider(stored["by"]),
            hinted=stored["hinted"],
        )
