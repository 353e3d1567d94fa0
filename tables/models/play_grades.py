"""One play's grades, on their way to or from their row."""

import json
from typing import NamedTuple

from tables.coach.grade import Grade
from tables.models.coaching import GradedPlay
from tables.models.plays import Play


class PlayGrades(NamedTuple):
    """A play with its grades, and what the house edge gives on its bet."""

    play: Play
    grades: tuple[Grade, ...] = ()
    expected: float = 0.0
    is_damaged: bool = False

    @staticmethod
    def stored(play: Play) -> "PlayGrades":
        """Read back the row of a graded play."""
        row = play.graded
        return PlayGrades(play, tuple(row.grades), row.expected, row.is_damaged)

    @property
    def mistakes(self) -> list[Grade]:
        """The mistakes that count against the player."""
        return [grade for grade in self.grades if grade.is_charged]

    @property
    def cost(self) -> float:
        """What those mistakes cost."""
        return sum(grade.cost for grade in self.mistakes)

    def row(self) -> GradedPlay:
        """The row to store."""
        costs = [grade.cost for grade in self.mistakes]
        text = json.dumps([grade.to_stored() for grade in self.grades], separators=(",", ":"))
        return GradedPlay(
            play_id=self.play.pk,
            player_id=self.play.player_id if costs else None,
            decisions=sum(grade.counts for grade in self.grades),
            mistakes=len(costs),
            unmarked=sum(grade.is_unmarked for grade in self.grades),
            cost=sum(costs),
            worst=max(costs, default=0),
            expected=self.expected,
            is_damaged=self.is_damaged,
            grades_json=text,
        )
