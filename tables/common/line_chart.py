"""The site's line chart, drawn by common/line_chart.html with line-chart.css.

Pages give values. Places on the picture are percentages, so it fits any width and its text keeps
its size.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from django.template.loader import render_to_string


class Point(NamedTuple):
    """A pair of values, or a place in percent from the left and from the top."""

    x: float
    y: float


class Line(NamedTuple):
    """Points that are joined. `style` is a class in line-chart.css, and `name` is its tooltip."""

    points: Sequence[Point]
    style: str = ""
    name: str = ""


class Dot(NamedTuple):
    """A marked point, with a style and a tooltip as a line has."""

    point: Point
    style: str = ""
    name: str = ""


class Level(NamedTuple):
    """A line across the whole chart."""

    y: float
    label: str


@dataclass(frozen=True, kw_only=True)
class LineChart:
    """Lines on one scale, which runs across from 0 and up from the first level of `grid`.

    `description` is for a screen reader, and `x_labels` are spread along the bottom. `baseline` is
    dashed, and `is_shaded` colours the first line's gains and losses against it. `limit` is a level
    to stay above. `legend` holds the lines that are named under the picture. The scale ends at
    `right`, or else at the last point.
    """

    description: str
    lines: Sequence[Line]
    grid: Sequence[Level]
    x_labels: Sequence[str]
    dots: Sequence[Dot] = ()
    baseline: float | None = None
    is_shaded: bool = False
    limit: Level | None = None
    legend: Sequence[Line] = ()
    right: float = 0
    backdrop: str = ""

    def with_backdrop(self, lines: Sequence[Line]) -> "LineChart":
        """The chart over more lines, which are drawn now for all its copies. It needs `right`."""
        behind = replace(self, lines=lines).drawing.lines if lines else []
        return replace(
            self, backdrop=render_to_string("common/chart_lines.html", {"lines": behind})
        )

    @cached_property
    def drawing(self) -> "Drawing":
        """Where everything goes."""
        right = self.right or max(point.x for line in self.lines for point in line.points) or 1
        bottom, top = self.grid[0].y, self.grid[-1].y

        def down(y: float) -> float:
            """How far down a value is."""
            return round(100 * (top - y) / (top - bottom), 2)

        def place(point: Point) -> Point:
            """Where a point is."""
            return Point(round(100 * point.x / right, 2), down(point.y))

        def path(line: Line) -> str:
            """A line's corners, as SVG lists them."""
            return " ".join(f"{x:g},{y:g}" for x, y in map(place, line.points))

        limit = self.limit if self.limit and down(self.limit.y) <= 100 else None
        return Drawing(
            lines=[(line, path(line)) for line in self.lines],
            dots=[(dot, place(dot.point)) for dot in self.dots],
            grid=[Level(down(y), label) for y, label in self.grid],
            baseline=None if self.baseline is None else down(self.baseline),
            limit=limit and Level(down(limit.y), limit.label),
        )


class Drawing(NamedTuple):
    """The parts of a chart in their places. A limit that lies below the picture is left out."""

    lines: list[tuple[Line, str]]
    dots: list[tuple[Dot, Point]]
    grid: list[Level]
    baseline: float | None
    limit: Level | None


def evenly_spaced(values: Iterable[float]) -> list[Point]:
    """A point for each value in turn."""
    return [Point(x, y) for x, y in enumerate(values)]


def round_levels(
    low: float, high: float, label: Callable[[float], str], *, finest: float = 1, gaps: int = 5
) -> list[Level]:
    """A grid that holds a range in about so many gaps, each 1, 2 or 5 times a power of ten."""
    steps = (finest * digit * 10**power for power in count() for digit in (1, 2, 5))
    step: float = next(step for step in steps if step * gaps >= high - low)
    first = floor(low / step)
    last = max(ceil(high / step), first + 1)
    return [Level(number * step, label(number * step)) for number in range(first, last + 1)]
