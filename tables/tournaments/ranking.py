"""Places in a tournament, and the cost of mistakes that decides them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from tables.coach.grade import Grade

# Costs are kept as whole millionths of a bet, so that equal play adds up to exactly equal costs.
COST_UNITS = 1_000_000

Who = TypeVar("Who", bound=Hashable)


class RankKey(NamedTuple):
    """What a place goes by. A self-paced tournament gives everyone the same `chips`."""

    chips: int
    cost: int


def cost_of(grades: Iterable[Grade], bet: int) -> int:
    """What a hand's mistakes cost. A stand by the clock counts, or waiting would be a free move."""
    return sum(round(grade.cost / bet * COST_UNITS) for grade in grades)


def in_bets(cost: int) -> float:
    """A stored cost as a number of bets."""
    return cost / COST_UNITS


def places(scores: Mapping[Who, RankKey]) -> dict[Who, int]:
    """Everyone's place: most chips first, then the lower cost. Equal scores share a place.

    >>> places({"a": RankKey(90, 0), "b": RankKey(95, 5), "c": RankKey(90, 0), "d": RankKey(90, 1)})
    {'a': 2, 'b': 1, 'c': 2, 'd': 4}
    """
    first_at: dict[RankKey, int] = {}
    in_order = sorted(scores.values(), key=lambda score: (-score.chips, score.cost))
    for place, score in enumerate(in_order, start=1):
        first_at.setdefault(score, place)
    return {who: first_at[score] for who, score in scores.items()}
