"""The counts that a system meets in a shoe: how they compare with Hi-Lo's, and how often."""

from math import floor, sqrt
from statistics import NormalDist
from typing import NamedTuple

from tables.coach.systems import HI_LO, TRUE_COUNT_LIMIT, CountSystem, signed
from tables.engine.cards import DECK
from tables.engine.errors import Cause, RefusalError

# Figures are averaged over a shoe that is dealt this far, at so many depths.
PENETRATION, DEPTHS = 0.75, 20
# A usual ramp first raises at the first of these Hi-Lo true counts, and is at its top by the last.
FIRST_RAISE, TOP_BET = 2, 5
# A running count that is rarer than this is not sought for an index.
RAREST = 1e-4


class CountScale(NamedTuple):
    """Where a system first raises its bet, and how many of its points make one of Hi-Lo's."""

    first_raise: float
    step: float

    @staticmethod
    def of(system: CountSystem, decks: int) -> "CountScale":
        """A system's scale in a shoe. One whose bets would lie past the limit is refused.

        >>> from tables.coach.systems import KO
        >>> [CountScale.of(KO, decks).at(FIRST_RAISE) for decks in (1, 2, 6, 8)]
        [2, 1, -4, -6]
        """
        step = max(round(swing(system)), 1)
        scale = CountScale(FIRST_RAISE * step, step)
        if not system.is_balanced:
            left = decks * (1 - PENETRATION / 2)
            running = system.imbalance + (scale.first_raise - system.imbalance) * left
            scale = CountScale(running, max(step * left, 1))
        if max(abs(scale.at(FIRST_RAISE - 1)), abs(scale.at(TOP_BET))) > TRUE_COUNT_LIMIT:
            remedy = "smaller tags" if system.is_balanced else "fewer decks, or a balanced count"
            raise RefusalError(
                f"Counts are followed from {signed(-TRUE_COUNT_LIMIT)} to "
                f"{signed(TRUE_COUNT_LIMIT)}, and in this shoe these tags would raise the bet "
                f"outside that. Use {remedy}.",
                Cause.BAD_STRATEGY,
            )
        return scale

    def at(self, hi_lo: float) -> int:
        """The system's count for a shoe that is as good as one at this Hi-Lo true count."""
        return floor(self.first_raise + (hi_lo - FIRST_RAISE) * self.step)


HI_LO_SCALE = CountScale(FIRST_RAISE, 1)


def swing(system: CountSystem) -> float:
    """How many times as far as Hi-Lo's a system's count strays."""
    return sqrt(system.variance / HI_LO.variance)


class Sighting(NamedTuple):
    """A true count at which some playing count is met, and the chance of meeting it there."""

    true: float
    chance: float


def sightings(system: CountSystem, decks: int, count: int) -> list[Sighting]:
    """Where a floored playing count is met, at each depth of the shoe.

    A true count means the same at any depth. A running count means more as the shoe runs down.
    """
    found = []
    for depth in range(DEPTHS):
        dealt = PENETRATION * (depth + 0.5) / DEPTHS
        spread = NormalDist(0, sqrt(len(DECK) * system.variance / decks * dealt / (1 - dealt)))
        low, high = float(count), count + 1.0
        if not system.is_balanced:
            # A running count is exact, so it stands for the half step on each side of it.
            half, unseen = 0.25 if system.has_halves else 0.5, decks * len(DECK) * (1 - dealt)
            low, high = (system.true_at(end - half, unseen) for end in (low, high))
        found.append(Sighting((low + high) / 2, (spread.cdf(high) - spread.cdf(low)) / DEPTHS))
    return found


def running_counts(system: CountSystem, decks: int) -> dict[int, list[Sighting]]:
    """Each running count that an unbalanced system meets often enough to have an index there."""
    every = range(-TRUE_COUNT_LIMIT, TRUE_COUNT_LIMIT + 1)
    met = {count: sightings(system, decks, count) for count in every}
    return {count: seen for count, seen in met.items() if chance_of(seen) > RAREST}


def chance_of(seen: list[Sighting]) -> float:
    """How often a count is met at any depth."""
    return sum(each.chance for each in seen)


def mean_true(seen: list[Sighting]) -> float:
    """The average true count at which a count is met."""
    return sum(each.true * each.chance for each in seen) / chance_of(seen)
