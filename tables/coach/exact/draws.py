"""Every set of cards that a player can draw without a bust. No shoe enters into it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tables.coach.counts import POINTS, TEN
from tables.coach.exact.arrays import Ints

# Columns of a table of counts: aces and twos, threes to fives, and the rest. Within each band few
# patterns occur, so work that depends on one band is shared by many draws.
BANDS = (range(2), range(2, 5), range(5, 10))
BUST = -1


class Band(NamedTuple):
    """For a range of card values: the distinct patterns of counts, and each draw's pattern."""

    columns: range
    patterns: Ints
    pattern_of: Ints


class Draws(NamedTuple):
    """Draws in rising order of their points (aces as 1), starting with the draw of nothing.

    `after[draw, value - 1]` is the draw that one more card makes, or `BUST`.
    """

    cards: Ints
    sizes: Ints
    points: Ints
    after: Ints
    bands: tuple[Band, ...]


@cache
def draws_within(room: int) -> Draws:
    """List the draws that add at most `room` points."""
    found: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for value in POINTS:
        found = [
            (points + value * count, (*counts, count))
            for points, counts in found
            for count in range((room - points) // value + 1)
        ]
    found.sort()
    points = np.array([points for points, _ in found])
    cards = np.array([counts for _, counts in found])
    # Each draw's counts are the digits of a number, so one more card is an addition.
    digits = (room + 2) ** np.arange(TEN)
    codes = cards @ digits
    place = {code: index for index, code in enumerate(codes.tolist())}
    after = np.array(
        [[place.get(code, BUST) for code in row] for row in (codes[:, None] + digits).tolist()]
    )
    bands = tuple(_band(cards, digits, columns) for columns in BANDS)
    return Draws(cards, cards.sum(axis=1), points, after, bands)


def _band(cards: Ints, digits: Ints, columns: range) -> Band:
    """Find the patterns in some columns of the draws."""
    codes = cards[:, columns] @ digits[columns]
    _, first, pattern_of = np.unique(codes, return_index=True, return_inverse=True)
    return Band(columns, cards[first], pattern_of)
