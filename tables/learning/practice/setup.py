"""How a practice table is set: who sits where, how it deals, and what it shows and asks."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from tables.engine.rules import MAX_SEATS
from tables.learning.counting.study import Study

# A casino's pace, by the hands that are dealt beside the dealer's.
ROUNDS_AN_HOUR = (200, 140, 110, 90, 80, 70, 60)


class Correcting(StrEnum):
    """When an error is told."""

    AT_ONCE = "at-once"
    COUNTS_AT_ONCE = "counts"
    END_OF_SHOE = "shoe"


class IndicesPlayed(StrEnum):
    """Which computed indices a player answers for. They always answer for those they edited."""

    NONE = "none"
    TOP = "top"
    ALL = "all"


class TableSetup(NamedTuple):
    """The settings. `pace` is in seconds a card, and `boxes` is 0 where the ramp says how many.

    The count is asked once in every `count_every` rounds, or with 0 only as a shoe ends. A table
    that stops after so many `rounds` is the exam.
    """

    others: int = 2
    boxes: int = 0
    pace: float = 1.0
    shows_totals: bool = True
    shows_crib: bool = True
    count_every: int = 3
    indices: IndicesPlayed = IndicesPlayed.TOP
    correcting: Correcting = Correcting.AT_ONCE
    rounds: int = 0

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "TableSetup":
        """Read back what `_asdict` gives."""
        setup = TableSetup(**stored)
        return setup._replace(
            indices=IndicesPlayed(setup.indices), correcting=Correcting(setup.correcting)
        )

    @property
    def is_exam(self) -> bool:
        """Whether it is the course's exam."""
        return self.rounds > 0

    @property
    def rounds_an_hour(self) -> int:
        """How many rounds a casino deals in an hour to such a table."""
        return ROUNDS_AN_HOUR[min(self.others + (self.boxes or 1), MAX_SEATS) - 1]

    def most_boxes(self, study: Study) -> int:
        """How many boxes the player needs."""
        return min(self.boxes or study.ramp.most_boxes, study.rules.max_boxes)

    def own_seats(self, study: Study) -> range:
        """The player's boxes, which are in the middle. The first is their own seat."""
        first = (self.others + 1) // 2
        return range(first, first + self.most_boxes(study))

    def other_seats(self, study: Study) -> list[int]:
        """Where the computer players sit."""
        own = self.own_seats(study)
        return [seat for seat in range(self.others + len(own)) if seat not in own]

    def may_sit_out(self, study: Study) -> bool:
        """Whether the ramp ever sits out. The exam needs plays to mark, so there nobody does."""
        return not self.is_exam and not all(step.units for step in study.ramp.steps)
