"""Where the marks go on the picture of accuracy over time."""

from itertools import pairwise
from math import floor
from typing import NamedTuple

from tables.reports.coaching import Stretch

# The picture has no viewBox, so that its text keeps its size: x is in percent and y in pixels.
TOP, BOTTOM = 12, 152
LEFT, RIGHT = 3.0, 97.0


class Dot(NamedTuple):
    """One stretch of rounds, and where it is drawn."""

    x: str
    y: str
    stretch: Stretch


class GridLine(NamedTuple):
    """A level of accuracy, in whole percent."""

    y: str
    percent: int


class AccuracyGraph:
    """Evenly spaced dots, on a scale from a round figure below the worst of them up to 100%."""

    def __init__(self, trend: list[Stretch]) -> None:
        """Lay out two or more stretches."""
        worst = min(stretch.accuracy for stretch in trend)
        self._lowest = min(floor(worst * 10) * 10, 90)
        step = (RIGHT - LEFT) / (len(trend) - 1)
        self.dots = [
            Dot(f"{LEFT + place * step:.2f}%", self._y(stretch.accuracy * 100), stretch)
            for place, stretch in enumerate(trend)
        ]
        self.lines = list(pairwise(self.dots))
        levels = (100, (100 + self._lowest) // 2, self._lowest)
        self.grid = [GridLine(self._y(percent), percent) for percent in levels]

    def _y(self, percent: float) -> str:
        """The height at which an accuracy is drawn."""
        return f"{TOP + (100 - percent) / (100 - self._lowest) * (BOTTOM - TOP):.1f}"
