"""How trips go, by formula, for a run whose trips were not dealt.

A counter's large bets come in bunches, so one trip swings far more than another. The model is a
mixture of Brownian motions, whose variances differ as those of dealt trips do.
"""

from collections.abc import Callable
from math import exp, expm1, sqrt
from typing import NamedTuple

from tables.engine.cards import DECK
from tables.simulator.results import Result
from tables.simulator.risk import lasting_chance, risk_of_ruin
from tables.simulator.trips import TripEnding

CARDS_A_HAND = 2.7
# The calmest trips are those at a count that comes up at least this often.
USUAL = 0.01
# The standard deviation of a bet of 1 on one box.
ONE_SWING = 1.15
# These two are fitted to dealt trips. A bunch of bets lasts for this share of a shoe's rounds.
BUNCH = 0.3
# A last bet that is larger than the smallest acts as this much of its swing in extra bankroll.
OVERSHOOT = 0.1
# The mixture has a motion at each of these normal scores.
_SCORES = [step * 0.6 for step in range(-6, 7)]


class Motion(NamedTuple):
    """A `share` of the trips, with the mean and the standard deviation of a round on them."""

    share: float
    mean: float
    deviation: float


class TripModel(NamedTuple):
    """Trips of so many `rounds`. Each motion starts with a `cushion` beside the bankroll."""

    motions: list[Motion]
    rounds: int
    cushion: float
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
        if not (scatter and least < variance):
            return TripModel([Motion(1, mean, sqrt(variance))], rounds, 0, smallest)
        # The rounds that swing the most are also those that win the most.
        slope = sum(share * win * (swing**2 - square) for share, win, swing in groups) / scatter
        shape = (variance - least) ** 2 * rounds / scatter / _bunch(result, rounds)
        variances = [(share, least + size * (variance - least)) for share, size in _gamma(shape)]
        motions = [Motion(n, mean + slope * (v - variance), sqrt(v)) for n, v in variances]
        last_swing = sum(share * swing**3 for share, _, swing in groups) / square
        cushion = OVERSHOOT * max(last_swing - ONE_SWING * smallest, 0)
        return TripModel(motions, rounds, cushion, smallest)

    def risk(self, bankroll: float) -> float:
        """The chance of losing a whole bankroll during the trip."""
        held = bankroll + self.cushion
        ruined = sum(n * risk_of_ruin(*motion, held, self.rounds) for n, *motion in self.motions)
        return min(ruined, 1.0)

    def bankroll_for(self, risk: float) -> float:
        """The bankroll that lasts the trip at a risk. It covers a bet at the least."""
        return max(_falls_to(self.risk, risk, 0, self._reach), self.smallest)

    def ending(self, bankroll: float) -> TripEnding:
        """How trips with a bankroll end."""
        held, rounds = bankroll + self.cushion, self.rounds

        def above(win: float) -> float:
            """The chance of lasting the trip, and ending with more than this win."""
            return sum(n * lasting_chance(*each, held, rounds, win) for n, *each in self.motions)

        # Results come in half bets, and a trip that ends level is neither ahead nor behind.
        level = self.smallest / 4
        low, high = (_falls_to(above, share, -bankroll, self._reach) for share in (0.95, 0.05))
        return TripEnding(above(level), 1 - above(-level), self.risk(bankroll), low, high)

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
    for _ in range(32):
        middle = (low + high) / 2
        low, high = (middle, high) if chance(middle) > target else (low, middle)
    return high
