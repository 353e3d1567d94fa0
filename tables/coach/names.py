"""The one name that a hand has on every page."""

from collections.abc import Sequence

from tables.coach.counts import ACE, total_of
from tables.engine.cards import TWENTY_ONE, Total


def total_name(total: Total) -> str:
    """Hard 16 or Soft 18."""
    return f"{'Soft' if total.soft else 'Hard'} {total.points}"


def pair_name(points: int) -> str:
    """Pair of 8s or Pair of aces."""
    return f"Pair of {'ace' if points == ACE else points}s"


def hand_name(points: Sequence[int], *, from_split: bool = False, may_split: bool = True) -> str:
    """The name of cards given by their points. A pair that may not be split goes by its total.

    >>> [hand_name(cards) for cards in ([10, 6], [1, 7], [8, 8], [1, 10], [10, 6, 8])]
    ['Hard 16', 'Soft 18', 'Pair of 8s', 'Blackjack', 'Bust 24']
    """
    total = total_of(points)
    if total.points > TWENTY_ONE:
        return f"Bust {total.points}"
    if len(points) == 2 and total.points == TWENTY_ONE and not from_split:
        return "Blackjack"
    if len(points) == 2 and points[0] == points[1] and may_split:
        return pair_name(points[0])
    return total_name(total)
