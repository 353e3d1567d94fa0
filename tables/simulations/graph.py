"""The picture of a trip's likely range. Places are percentages, so that it fits any width."""

from itertools import count
from math import ceil, floor
from typing import NamedTuple

from tables.simulator.trips import DealtTrips, Trip

MOST_GRID_LINES = 6
SUFFIXES = ((10**9, "B"), (10**6, "M"), (10**3, "k"), (1, ""))


class Level(NamedTuple):
    """A level line at a round amount."""

    y: str
    label: str


class TripGraph:
    """The win so far, from the start of a trip to its end."""

    def __init__(self, dealt: DealtTrips, trip: Trip, unit: float) -> None:
        """Choose a scale of round dollars that holds every line."""
        self._dealt, self._trip, self._unit = dealt, trip, unit
        lines = [dealt.low, dealt.high, *dealt.samples]
        low, high = min(map(min, lines)) * unit, max(map(max, lines)) * unit
        steps = (digit * 10.0**power for power in count(-2) for digit in (1, 2, 5))
        self._step: float = next(step for step in steps if step * MOST_GRID_LINES >= high - low)
        self._bottom = min(floor(low / self._step), -1)
        self._top = max(ceil(high / self._step), 1)

    @property
    def band(self) -> str:
        """The outline of the range that holds nine trips in ten."""
        return " ".join([*self._points(self._dealt.high), *self._points(self._dealt.low)[::-1]])

    @property
    def middle(self) -> str:
        """The points of the median."""
        return " ".join(self._points(self._dealt.middle))

    @property
    def samples(self) -> list[str]:
        """The points of each sample trip."""
        return [" ".join(self._points(sample)) for sample in self._dealt.samples]

    @property
    def grid(self) -> list[Level]:
        """The level lines, from the bottom."""
        amounts = (steps * self._step for steps in range(self._bottom, self._top + 1))
        return [Level(self._y(amount), _label(amount)) for amount in amounts]

    @property
    def even_y(self) -> str:
        """The height of neither winning nor losing."""
        return self._y(0)

    @property
    def ruin_y(self) -> str | None:
        """The height at which the bankroll is gone, if that is in the picture."""
        ruin = -self._trip.bankroll * self._unit
        return self._y(ruin) if ruin >= (self._bottom - 0.001) * self._step else None

    def _points(self, wins: list[float]) -> list[str]:
        """A line's points, spread evenly across."""
        last = len(wins) - 1
        return [f"{100 * at / last:.4g},{self._y(win * self._unit)}" for at, win in enumerate(wins)]

    def _y(self, dollars: float) -> str:
        """How far down an amount is drawn."""
        return f"{100 * (self._top - dollars / self._step) / (self._top - self._bottom):.1f}"


def _label(dollars: float) -> str:
    """A round amount on the axis, such as +$500 or −$2.5k."""
    size, suffix = next((each for each in SUFFIXES if abs(dollars) >= each[0]), SUFFIXES[-1])
    return f"{'+' if dollars > 0 else '−' if dollars else ''}${abs(dollars) / size:g}{suffix}"
