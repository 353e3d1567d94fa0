"""The picture of a bankroll over time. Places are percentages, so that it fits any width."""

from itertools import count
from typing import NamedTuple

from tables.reports.statistics import Point

MOST_GRID_LINES = 5
TABLE_ROWS = 12


class GridLine(NamedTuple):
    """A level line at a round amount."""

    y: str
    amount: int


class Dot(NamedTuple):
    """A marked point."""

    x: str
    y: str
    point: Point


class BankrollGraph:
    """A line through two points or more, spaced evenly by rounds played and not by the clock."""

    def __init__(self, course: list[Point]) -> None:
        """Choose a scale of round amounts that holds every balance."""
        self.course = course
        self.first, self.middle, self.last = course[0], course[len(course) // 2], course[-1]
        self.high = max(course, key=lambda point: point.balance)
        self.low = min(course, key=lambda point: point.balance)
        spread = self.high.balance - self.low.balance
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        self._step: int = next(step for step in steps if step * MOST_GRID_LINES >= spread)
        self._bottom = self.low.balance - self.low.balance % self._step
        self._top: int = max(self.high.balance + -self.high.balance % self._step, self._bottom + 1)

    @property
    def line(self) -> str:
        """The points of the polyline."""
        return " ".join(f"{dot.x},{dot.y}" for dot in self._dots())

    @property
    def grid(self) -> list[GridLine]:
        """The level lines, from the bottom."""
        amounts = range(self._bottom, self._top + 1, self._step)
        return [GridLine(self._y(amount), amount) for amount in amounts]

    @property
    def has_long_labels(self) -> bool:
        """Whether the amounts need a wider margin."""
        return self._top >= 100_000 or self._bottom <= -10_000

    @property
    def start_y(self) -> str:
        """The height of the first balance."""
        return self._y(self.first.balance)

    @property
    def events(self) -> list[Dot]:
        """The restarts and adjustments."""
        return [dot for dot in self._dots() if dot.point.event]

    @property
    def end(self) -> Dot:
        """Where the line ends."""
        return Dot("100", self._y(self.last.balance), self.last)

    @property
    def is_one_day(self) -> bool:
        """Whether times of day say more than dates."""
        return (self.last.at - self.first.at).days == 0

    @property
    def table(self) -> list[Point]:
        """The points of the text equivalent: evenly spaced ones, the extremes and the events."""
        last = len(self.course) - 1
        places = {last * row // TABLE_ROWS for row in range(TABLE_ROWS + 1)}
        return [
            point
            for place, point in enumerate(self.course)
            if place in places or point.event or point is self.high or point is self.low
        ]

    def _dots(self) -> list[Dot]:
        """Every point in its place."""
        last = len(self.course) - 1
        return [
            Dot(f"{100 * place / last:.2f}", self._y(point.balance), point)
            for place, point in enumerate(self.course)
        ]

    def _y(self, balance: int) -> str:
        """How far down a balance is drawn."""
        return f"{100 * (self._top - balance) / (self._top - self._bottom):.2f}"
