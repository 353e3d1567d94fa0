"""Every set of cards that the dealer can come to hold. No shoe enters into it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from tables.coach.counts import POINTS, count_points, total_of
from tables.coach.exact.arrays import Floats, Ints
from tables.engine.cards import TWENTY_ONE, Total
from tables.engine.round import DEALER_STANDS

# The totals on which the dealer stands.
ENDINGS = np.arange(DEALER_STANDS, TWENTY_ONE + 1)


class DealerHands(NamedTuple):
    """Some of the dealer's hands, from the highest total down.

    `cards` counts each hand's cards by value, the hole card among them but not the up card.
    `orders` is the number of orders in which the dealer could draw them.
    """

    cards: Ints
    sizes: Ints
    orders: Floats
    totals: Ints

    def within(self, unseen: Ints, most: int) -> "DealerHands":
        """The hands that can be made of at most so many of these cards."""
        fits = (self.cards <= unseen).all(axis=1) & (self.sizes <= most)
        return DealerHands(self.cards[fits], self.sizes[fits], self.orders[fits], self.totals[fits])


@cache
def dealer_hands(up: int, hits_soft_17: bool, more: int = 0) -> DealerHands:
    """The standing hands but for blackjack, from an up card and `more` points held beside it.

    Whatever is neither listed nor a blackjack is a bust.
    """
    return _listed(hand for hand in _walk(up, hits_soft_17, more) if hand.stands)


@cache
def unfinished_hands(up: int, hits_soft_17: bool) -> DealerHands:
    """The hands on which the dealer draws, the up card alone among them."""
    return _listed(hand for hand in _walk(up, hits_soft_17, 0) if not hand.stands)


class _Hand(NamedTuple):
    """One set of cards that the dealer can draw."""

    total: int
    drawn: tuple[int, ...]
    orders: int
    stands: bool


def _walk(up: int, hits_soft_17: bool, more: int) -> Iterator[_Hand]:
    """Each set of cards that the dealer can come to hold, but for a bust or a blackjack."""
    reached: Counter[tuple[int, ...]] = Counter({(): 1})
    while reached:
        longer: Counter[tuple[int, ...]] = Counter()
        for drawn, orders in reached.items():
            total = total_of((up, more, *drawn))
            draws = total.points < DEALER_STANDS or (hits_soft_17 and total == Total(17, soft=True))
            if more or len(drawn) > 1 or total.points < TWENTY_ONE:
                yield _Hand(total.points, drawn, orders, not draws)
            for card in POINTS[: TWENTY_ONE - up - more - sum(drawn)] if draws else ():
                longer[tuple(sorted((*drawn, card)))] += orders
        reached = longer


def _listed(hands: Iterable[_Hand]) -> DealerHands:
    """Hands as arrays."""
    totals, drawn, orders, _ = zip(*sorted(hands, reverse=True), strict=True)
    cards = np.array(list(map(count_points, drawn)))
    return DealerHands(cards, cards.sum(axis=1), np.array(orders, dtype=float), np.array(totals))
