"""Every set of cards on which the dealer can come to stand. No shoe enters into it."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from tables.coach.counts import POINTS, count_points, total_of
from tables.coach.exact.arrays import Floats, Ints
from tables.engine.cards import TWENTY_ONE, Total
from tables.engine.round import DEALER_STANDS


class DealerHands(NamedTuple):
    """The dealer's standing hands but for blackjack, from the highest total down.

    `cards` counts each hand's cards by value, the hole card among them but not the up card.
    `orders` is the number of orders in which the dealer could draw them.
    """

    cards: Ints
    sizes: Ints
    orders: Floats
    totals: Ints


@cache
def dealer_hands(up: int, hits_soft_17: bool) -> DealerHands:
    """List the hands for an up card. Whatever is neither listed nor a blackjack is a bust."""
    drawing: Counter[tuple[int, ...]] = Counter({(): 1})
    standing: list[tuple[int, tuple[int, ...], int]] = []
    while drawing:
        longer: Counter[tuple[int, ...]] = Counter()
        for drawn, orders in drawing.items():
            for card in POINTS[: TWENTY_ONE - up - sum(drawn)]:
                longer[tuple(sorted((*drawn, card)))] += orders
        drawing = Counter()
        for drawn, orders in longer.items():
            total = total_of((up, *drawn))
            if total.points < DEALER_STANDS or (hits_soft_17 and total == Total(17, soft=True)):
                drawing[drawn] = orders
            elif len(drawn) > 1 or total.points < TWENTY_ONE:
                standing.append((total.points, drawn, orders))
    totals, hands, ways = zip(*sorted(standing, reverse=True), strict=True)
    cards = np.array([count_points(drawn) for drawn in hands])
    return DealerHands(cards, cards.sum(axis=1), np.array(ways, dtype=float), np.array(totals))
