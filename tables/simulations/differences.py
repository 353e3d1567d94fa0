"""How far apart two results are, and whether luck could explain it."""

from math import sqrt
from typing import NamedTuple

from tables.coach.ramps import Ramp
from tables.simulator.results import MARGIN_ERRORS, Result

# A difference that is this small a part of its terms comes from rounding alone.
ROUNDING = 1e-9


class Difference(NamedTuple):
    """One figure less another, with the margin of error of that."""

    size: float
    margin: float

    @property
    def is_clear(self) -> bool:
        """Whether it lies outside its margin."""
        return abs(self.size) > self.margin


def difference(one: Result, other: Result, weights: tuple[float, float]) -> Difference:
    """The first result's mean less the second's, each times its weight.

    On one deal, the luck that both share cancels. Other results are taken as independent.
    """
    first, second = weights
    size = first * one.mean - second * other.mean
    variance = (first * one.standard_error) ** 2 + (second * other.standard_error) ** 2
    if is_one_deal(one, other):
        variance -= 2 * first * second * _covariance(one, other) / one.rounds
    if abs(size) <= ROUNDING * abs(first * one.mean):
        size = 0
    return Difference(size, MARGIN_ERRORS * sqrt(max(variance, 0)))


def is_one_deal(one: Result, other: Result) -> bool:
    """Whether two results are bets on the very same rounds, in groups that both share."""
    bettings = one.plan.betting, other.plan.betting
    is_alike = all(isinstance(each, Ramp) for each in bettings) or bettings[0] == bettings[1]
    return is_alike and one.seed == other.seed and one.by_count == other.by_count


def _covariance(one: Result, other: Result) -> float:
    """How two players' results of one round go together, where both bet on one deal."""
    if not isinstance(one.plan.betting, Ramp):
        return one.standard_deviation**2
    products = sum(
        one.plan.bet_at(count) * other.plan.bet_at(count) * sums.squares
        for count, sums in one.by_count.items()
    )
    return products / 100 / one.rounds - one.mean * other.mean
