"""The coach's judgement of one decision. `verdicts` makes them."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from tables.coach.advice import Advice
from tables.coach.cells import Cell
from tables.engine.inputs import Decider, Move

# Moves whose values differ by less than this are equally good.
TIE = 1e-9
# The advice of a grade that needed no solver.
NO_VALUES = Advice((), approximate=False)


def is_right(move: Move, chart_move: Move, advice: Advice) -> bool:
    """Whether a move is the chart's, or the best for the cards left."""
    return move is chart_move or advice.shortfall(move) < TIE


class Verdict(StrEnum):
    """How a move compares. It is approximate if that turns on what other hands draw."""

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
        """Whether it bears on the player's accuracy: their own choice, with a verdict."""
        return self.by is Decider.PLAYER and self.verdict is not Verdict.APPROXIMATE

    @property
    def is_charged(self) -> bool:
        """Whether it is a mistake that the player made, and not one made for them."""
        return self.counts and self.verdict is Verdict.MISTAKE

    @property
    def is_unmarked(self) -> bool:
        """Whether other hands' draws left too much doubt for a verdict."""
        return self.verdict is Verdict.APPROXIMATE

    def to_json(self) -> dict[str, Any]:
        """Every field by name. It has no advice if no values were worked out."""
        stored = {**self._asdict(), "cell": self.cell.key, "advice": self.advice.to_json()}
        if self.advice == NO_VALUES:
            del stored["advice"]
        return stored

    def to_stored(self) -> dict[str, Any] | str:
        """The stored form. Most grades are a player's own, unhinted chart move: four words."""
        words = f"{self.step} {self.seat} {self.cell.key} {self.move}"
        if self == _from_words(words):
            return words
        return self.to_json() | ({"advice": self.advice.to_stored()} if self.advice.options else {})

    @staticmethod
    def from_stored(stored: Mapping[str, Any] | str) -> "Grade":
        """Read back the stored form."""
        return _from_words(stored) if isinstance(stored, str) else Grade.from_json(stored)

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Grade":
        """Read back what `to_json` gives."""
        return Grade(
            step=stored["step"],
            seat=stored["seat"],
            cell=Cell.from_key(stored["cell"]),
            move=Move(stored["move"]),
            chart_move=Move(stored["chart_move"]),
            advice=Advice.from_json(stored["advice"]) if "advice" in stored else NO_VALUES,
            verdict=Verdict(stored["verdict"]),
            cost=stored["cost"],
            by=Decider(stored["by"]),
            hinted=stored["hinted"],
        )


@lru_cache(maxsize=4096)
def _from_words(words: str) -> Grade:
    """The grade of a chart move, from its step, seat, cell and move."""
    step, seat, cell, move = words.split()
    return Grade(
        step=int(step),
        seat=int(seat),
        cell=Cell.from_key(cell),
        move=Move(move),
        chart_move=Move(move),
        advice=NO_VALUES,
        verdict=Verdict.RIGHT,
        cost=0.0,
        by=Decider.PLAYER,
        hinted=False,
    )
