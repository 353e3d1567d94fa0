"""How trips go, by formula, for a run whose trips were not dealt.

A counter's large bets come in bunches, so one trip swings far more than another. The model is a
mixture of Brownian motions, whose variances differ as those of dealt trips do.
"""

from collections.abc import Callable
from functools import partial
from math import exp, expm1, sqrt
from typing import NamedTuple

from tables.engine.cards import DECK
from tables.simulator.results import Result
from tables.simulator.risk import goal_chance, lasting_chance, risk_of_ruin
from tables.simulator.trips import TripEnding

CARDS_A_HAND = 2.7
# The calmest trips are those at a count that comes up at least this often.
USUAL = 0.01
# The standard deviation of a bet of 1 on one box.
ONE_SWING = 1.15
# These four are fitted to dealt play. A bunch of bets lasts for this share of a shoe's rounds.
BUNCH = 0.3
# A last bet may lose more than is left, and win more than the goal, by these shares of its swing.
PAST_RUIN, PAST_GOAL = 0.1, 0.55
# A small goal is mostly reached before the large bets come: half as far past it at so many swings.
HALF_PAST_GOAL = 1.6
# With a bankroll of fewer smallest bets, a few hands decide whether a goal is reached.
FEWEST_BETS = 10
# The mixture has a motion at each of these normal scores.
_SCORES = [step * 0.6 for step in range(-6, 7)]


class Motion(NamedTuple):
    """A `share` of the trips, with the mean and the standard deviation of a round on them."""

    share: float
    mean: float
    deviation: float


class TripModel(NamedTuple):
    """Trips of so many `rounds`. `last_swing` is the size of a round that crosses a line."""

    motions: list[Motion]
    rounds: int
    last_swing: float
    smallest: float

    @staticmethod
    def of(result: Result, rounds: int) -> "TripModel":
        """The model of a run that was bet by a ramp."""
        mean, variance = result.mean, result.standard_deviation**2
        smallest = min(result.plan.ramp_bets)
        groups = [
            Motion(sums.rounds / result.rounds, bet * sums.mean, bet * sqrt(sums.mean_square))
            for bet, sums in result.bet_groups
        ]
        square = sum(share * swing**2 for share, _, swing in groups)
        scatter = sum(share * (swing**2 - square) ** 2 for share, _, swing in groups)
        least = min((swing**2 for share, _, swing in groups if share >= USUAL), default=0)
        last_swing = square and sum(share * swing**3 for share, _, swing in groups) / square
        if not (scatter and least < variance):
            return TripModel([Motion(1, mean, sqrt(variance))], rounds, last_swing, smallest)
        # The rounds that swing the most are also those that win the most.
        slope = sum(share * win * (swing**2 - square) for share, win, swing in groups) / scatter
        shape = (variance - least) ** 2 * rounds / scatter / _bunch(result, rounds)
        variances = [(share, least + size * (variance - least)) for share, size in _gamma(shape)]
        motions = [Motion(n, mean + slope * (v - variance), sqrt(v)) for n, v in variances]
        return TripModel(motions, rounds, last_swing, smallest)

    @property
    def cushion(self) -> float:
        """What a large last bet is worth as extra bankroll, since nobody loses more than all."""
        return PAST_RUIN * max(self.last_swing - ONE_SWING * self.smallest, 0)

    def goal_chance(self, result: Result, bankroll: float, goal: float) -> float | None:
        """The chance of winning a goal before ruin, in as many rounds as that takes."""
        if bankroll < FEWEST_BETS * self.smallest:
            return None
        goal = max(goal, self.smallest)
        size = sqrt(bankroll * goal)
        past = PAST_GOAL * self.last_swing * size / (size + HALF_PAST_GOAL * self.last_swing)
        return goal_chance(result.mean, result.standard_deviation, bankroll, goal + past)

    def risk(self, bankroll: float) -> float:
        """The chance of losing a whole bankroll during the trip."""
        if bankroll < self.smallest:
            return 1.0
        held, rounds = bankroll + self.cushion, self.rounds
        ruined = (n * risk_of_ruin(mean, swing, held, rounds) for n, mean, swing in self.motions)
        return min(sum(ruined), 1.0)

    def bankroll_for(self, risk: float) -> float:
        """The bankroll that lasts the trip at a risk. It covers a bet at the least."""
        return max(_falls_to(self.risk, risk, 0, self._reach), self.smallest)

    def ending(self, bankroll: float) -> TripEnding:
        """How trips with a bankroll end."""
        if bankroll < self.smallest:
            return TripEnding(0, 0, 1, 0, 0)
        # Results come in half bets, and a trip that ends level is neither ahead nor behind.
        ahead, level = (self._above(bankroll, side * self.smallest / 4) for side in (1, -1))
        low, high = (self.percentile(bankroll, share) for share in (0.05, 0.95))
        return TripEnding(ahead, 1 - level, self.risk(bankroll), low, high)

    def percentile(self, bankroll: float, share: float) -> float:
        """The win that a share of the trips end at or below. Ruin is final."""
        if bankroll < self.smallest:
            return 0
        lowest = -min(bankroll, self._reach)
        return _falls_to(partial(self._above, bankroll), 1 - share, lowest, self._reach)

    def _above(self, bankroll: float, win: float) -> float:
        """The chance of lasting the trip, and ending with more than a win."""
        held, rounds = bankroll + self.cushion, self.rounds
        return sum(
            n * lasting_chance(mean, swing, held, rounds, win) for n, mean, swing in self.motions
        )

    @property
    def _reach(self) -> float:
        """An amount that no trip wins or loses."""
        rounds = self.rounds
        return max(
            abs(mean) * rounds + 12 * swing * sqrt(rounds) for _, mean, swing in self.motions
        )


def _bunch(result: Result, rounds: int) -> float:
    """For how many of a trip's rounds in a row the bets are alike, in effect."""
    plan = result.plan
    seats, size = plan.other_players + plan.boxes_at(0), plan.rules.decks * len(DECK)
    dealt = next((n for n in range(1, size) if plan.rules.needs_shuffle(size - n, seats)), size)
    endless = BUNCH * dealt / CARDS_A_HAND / (seats + 1)
    # The trip's start and end cut a bunch short.
    spans = 2 * rounds / endless
    return max(endless * (1 + expm1(-spans) / spans), 1)


def _gamma(shape: float) -> list[tuple[float, float]]:
    """Shares and sizes that stand for a gamma distribution with a mean of 1 (Wilson-Hilferty)."""
    ninth = min(1 / (9 * shape), 2)
    weights = [exp(-score * score / 2) for score in _SCORES]
    shares = [weight / sum(weights) for weight in weights]
    sizes = [max(1 - ninth + score * sqrt(ninth), 0) ** 3 for score in _SCORES]
    mean = sum(share * size for share, size in zip(shares, sizes, strict=True))
    return [(share, size / mean) for share, size in zip(shares, sizes, strict=True)]


def _falls_to(chance: Callable[[float], float], target: float, low: float, high: float) -> float:
    """The least amount, from `low` up, at which a falling chance is no more than a target."""
    if chance(low) <= target:
        return low
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if chance(middle) > target else (low, middle)
    return high
