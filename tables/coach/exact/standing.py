"""How the dealer's hand ends, after each draw that the player might make."""

import numpy as np

from tables.coach.exact.arrays import Floats, Ints, one_in, ordered_ways
from tables.coach.exact.dealer import DealerHands
from tables.coach.exact.draws import Band, Draws
from tables.engine.cards import TWENTY_ONE
from tables.engine.round import DEALER_STANDS

# A batch is as large as this many draws against every dealer's hand, to fit the processor's cache.
BATCH = 32


def dealer_totals(dealer: DealerHands, unseen: Ints) -> Floats:
    """The chance that the dealer stands on each total from 0 to 21, other than with blackjack."""
    most = int(dealer.sizes.max())
    ways = ordered_ways(unseen, most)[np.arange(len(unseen)), dealer.cards].prod(axis=1)
    chances = dealer.orders * ways * one_in(ordered_ways(unseen.sum(), most))[dealer.sizes]
    return np.asarray(np.bincount(dealer.totals, chances, TWENTY_ONE + 1), dtype=float)


def hand_chances(dealer: DealerHands, unseen: Ints, draws: Draws, chosen: Ints) -> Floats:
    """The chance of each of the dealer's hands, with a row for each of the chosen draws."""
    by_size, by_band = _factors(dealer, unseen, draws)
    chances = by_size[draws.sizes[chosen]]
    for band, factors in zip(draws.bands, by_band, strict=True):
        chances *= factors[band.pattern_of[chosen]]
    return chances


def standing_losses(dealer: DealerHands, unseen: Ints, draws: Draws, totals: Ints) -> Floats:
    """For each draw, the expected loss against a sure win: a push counts 1, and a loss 2."""
    by_size, by_band = _factors(dealer, unseen, draws)
    losses = np.empty(len(totals))
    # Every total below 17 fares alike.
    standings = np.maximum(totals, DEALER_STANDS - 1)
    for total in range(DEALER_STANDS - 1, TWENTY_ONE + 1):
        # The dealer's hands are in falling order, and only those as good as ours cost anything.
        reach = np.count_nonzero(dealer.totals >= total)
        weights = by_size[:, :reach] * (1 + (dealer.totals[:reach] > total))
        alike = np.flatnonzero(standings == total)
        size = BATCH * len(dealer.totals) // reach
        for start in range(0, len(alike), size):
            batch = alike[start : start + size]
            chances = weights[draws.sizes[batch]]
            for band, factors in zip(draws.bands, by_band, strict=True):
                chances *= factors[band.pattern_of[batch], :reach]
            losses[batch] = chances.sum(axis=1)
    return losses


def _factors(dealer: DealerHands, unseen: Ints, draws: Draws) -> tuple[Floats, list[Floats]]:
    """The chance of each dealer's hand after a draw, as the factors of a product.

    One depends on the number of cards drawn, and each other on those in one band of card values.
    """
    most = int(dealer.sizes.max(initial=0))
    left = unseen.sum() - np.arange(draws.sizes.max() + 1)
    by_size = one_in(ordered_ways(left, most))[:, dealer.sizes] * dealer.orders
    ways = ordered_ways(unseen[:, None] - np.arange(len(left)), most)
    return by_size, [_band_ways(dealer, ways, band) for band in draws.bands]


def _band_ways(dealer: DealerHands, ways: Floats, band: Band) -> Floats:
    """The ways to draw each dealer's hand's cards in a band, after each of the band's patterns."""
    product = np.ones((len(band.patterns), len(dealer.totals)))
    for column in band.columns:
        taken = band.patterns[:, column]
        product *= ways[column, : taken.max() + 1].take(dealer.cards[:, column], axis=1)[taken]
    return product
