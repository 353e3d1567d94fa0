"""A player's figures for one sitting at a table, which grow round by round."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import orjson

from tables.coach.cells import Cell
from tables.coach.grade import Grade
from tables.coach.remarks import Remark, RemarkCode, RoundGrades, cost_text
from tables.engine.inputs import Move
from tables.engine.money import Currency

TRAIL_POINTS = 64
WORST_KEPT = 3
CELLS_KEPT = 10
UNGRADED_KEPT = 20


class Mistake(NamedTuple):
    """A mistake to look at again, at entry `step` of a round's log. `cell` is its chart key."""

    cost: float
    round_id: int
    step: int
    cell: str
    move: str
    best: str

    def text(self, currency: Currency) -> str:
        """For a list, such as: Hard 7 against 10: Stand cost $4 on average. Best: Hit."""
        where, cost = str(Cell.from_key(self.cell)), cost_text(self.cost, currency)
        made, best = Move(self.move).label, Move(self.best).label
        return f"{where[0].upper()}{where[1:]}: {made} cost {cost} on average. Best: {best}."


class Ungraded(NamedTuple):
    """A player's part in a round that waits for the solver. `net` leaves out their side bets."""

    round_id: int
    seat: int
    net: int


class SideFigures(NamedTuple):
    """Some side bets: their stakes, their result, and what they cost on average."""

    staked: int = 0
    net: int = 0
    cost: float = 0.0

    def plus(self, other: "SideFigures") -> "SideFigures":
        """Both together."""
        return SideFigures(self.staked + other.staked, self.net + other.net, self.cost + other.cost)


NO_SIDES = SideFigures()


@dataclass(slots=True)
class SittingFigures:
    """The totals so far. `line` is the coach's on `last_round`, once that is graded.

    `trail` holds the running result after every `stride` rounds, so it stays short.
    """

    rounds: int = 0
    net: int = 0
    trail: list[int] = field(default_factory=lambda: [0])
    stride: int = 1
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0.0
    worst: list[Mistake] = field(default_factory=list)
    ungraded: list[Ungraded] = field(default_factory=list)
    last_round: int = 0
    line: Remark | None = None
    sides: SideFigures = NO_SIDES
    last_sides: SideFigures = NO_SIDES

    @property
    def accuracy(self) -> float | None:
        """The share of decisions that were right, if there were any."""
        return 1 - self.mistakes / self.decisions if self.decisions else None

    @property
    def results(self) -> list[int]:
        """The running result, from 0 up to now."""
        return [*self.trail, self.net] if self.rounds % self.stride else self.trail

    def add_round(self, played: Ungraded, sides: SideFigures = NO_SIDES) -> None:
        """Count a round's result. Its decisions wait for `add_grades`."""
        self.rounds, self.net = self.rounds + 1, self.net + played.net + sides.net
        self.sides, self.last_sides = self.sides.plus(sides), sides
        if self.rounds % self.stride == 0:
            self.trail.append(self.net)
        if len(self.trail) > TRAIL_POINTS:
            self.trail, self.stride = self.trail[::2], 2 * self.stride
        self.ungraded = [*self.ungraded, played][-UNGRADED_KEPT:]
        self.last_round, self.line = played.round_id, None

    def add_grades(self, played: Ungraded, grades: RoundGrades) -> None:
        """Count a round's decisions, unless they have been counted."""
        if played not in self.ungraded:
            return
        self.ungraded.remove(played)
        self.decisions += grades.decisions
        self.mistakes += len(grades.mistakes)
        self.cost += sum(grade.cost for grade in grades.mistakes)
        found = [
            Mistake(g.cost, played.round_id, g.step, g.cell.key, g.move, g.advice.best)
            for g in grades.mistakes
        ]
        # The costliest case of each hand, so that one habit can't fill the list.
        by_cell = {mistake.cell: mistake for mistake in sorted(self.worst + found)}
        self.worst = sorted(by_cell.values(), reverse=True)[:CELLS_KEPT]
        if played.round_id == self.last_round:
            self.line = grades.remark(played.net)

    def to_text(self) -> str:
        """The stored form."""
        stored = {name: getattr(self, name) for name in self.__slots__}
        if self.line and self.line.mistake:
            stored["line"] = [self.line.code, self.line.step, self.line.mistake.to_stored(), ""]
        return orjson.dumps(stored, default=list).decode()

    @staticmethod
    def from_text(text: str) -> "SittingFigures":
        """Read back the stored form. No text is a sitting with no rounds."""
        figures = SittingFigures(**orjson.loads(text or "{}"))
        figures.worst = [Mistake(*stored) for stored in figures.worst]
        figures.ungraded = [Ungraded(*stored) for stored in figures.ungraded]
        figures.sides, figures.last_sides = (
            SideFigures(*figures.sides),
            SideFigures(*figures.last_sides),
        )
        if figures.line:
            code, step, grade, old_text = cast(Any, figures.line)
            figures.line = Remark(
                RemarkCode(code), step, grade and Grade.from_stored(grade), old_text
            )
        return figures
