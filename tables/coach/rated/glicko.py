"""Glicko-2, by the method in Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Callable, Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

# Rating points for each unit of the method's own scale.
SCALE = 400 / log(10)
MOST_DEVIATION = 350.0
# How far one surprising result may move the volatility.
TAU = 0.5


class RatedResult(NamedTuple):
    """A win or a loss against a rating, which is known to within its deviation."""

    opponent: float
    deviation: float
    is_win: bool


class Glicko(NamedTuple):
    """An estimate of skill, how unsure it is, and how fast the skill seems to change.

    The defaults are a newcomer's, who starts among the chart's easier questions.
    """

    value: float = 1000.0
    deviation: float = MOST_DEVIATION
    volatility: float = 0.09

    def after(self, results: Sequence[RatedResult]) -> "Glicko":
        """The estimate after one rating period with these results."""
        information = surprise = 0.0
        for result in results:
            weight = 1 / sqrt(1 + 3 * (result.deviation / SCALE / pi) ** 2)
            expected = 1 / (1 + exp(weight * (result.opponent - self.value) / SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (result.is_win - expected)
        volatility = self._volatility(1 / information, surprise / information)
        variance = 1 / (hypot(self.deviation / SCALE, volatility) ** -2 + information)
        deviation = min(SCALE * sqrt(variance), MOST_DEVIATION)
        return Glicko(self.value + SCALE * variance * surprise, deviation, volatility)

    def idle(self, periods: float) -> "Glicko":
        """The estimate after some periods with no result: the same, but less sure."""
        deviation = hypot(self.deviation, SCALE * self.volatility * sqrt(periods))
        return self._replace(deviation=min(deviation, MOST_DEVIATION))

    def _volatility(self, variance: float, improvement: float) -> float:
        """The likeliest volatility, given how far the results were from those expected."""
        before, known = 2 * log(self.volatility), (self.deviation / SCALE) ** 2 + variance

        def slope(x: float) -> float:
            """The slope of the likelihood, where x is the log of the squared volatility."""
            total = known + exp(x)
            return exp(x) * (improvement**2 - total) / (2 * total**2) - (x - before) / TAU**2

        return exp(_root(slope, before - 4, before + 4) / 2)


def _root(falling: Callable[[float], float], low: float, high: float) -> float:
    """Where a function falls through zero, by bisection."""
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > 0 else (low, middle)
    return low
