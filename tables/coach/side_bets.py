"""What side bets cost, exactly, for the cards left. Suits matter here, so all 52 are counted."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from tables.engine.cards import DECK, Card
from tables.engine.rules import Rules
from tables.engine.side_bets import SideBet
from tables.engine.view import RoundView

# How many there are of each card, in the order of a new deck.
CardCounts = tuple[int, ...]

_MOST_CARDS = 3


def cards_left(decks: int, dealt: Iterable[Card] = ()) -> CardCounts:
    """What a shoe holds once these cards have gone."""
    gone = Counter(dealt)
    return tuple(decks - gone[card] for card in DECK)


@lru_cache(maxsize=256)
def side_edge(side_bet: SideBet, left: CardCounts) -> float:
    """The share of its stake that a side bet loses on average. There must be cards enough for it.

    >>> from tables.engine.side_bets import PAIRS
    >>> f"{side_edge(PAIRS, cards_left(decks=6)):.4%}"
    '6.1093%'
    """
    ways = [comb(count, copies) for count in left for copies in range(_MOST_CARDS + 1)]
    returned = sum(ways[a] * ways[b] * ways[c] * back for a, b, c, back in _winners(side_bet))
    return 1 - returned / comb(sum(left), _size(side_bet))


def side_cost(rules: Rules, view: RoundView, seat: int, before: CardCounts) -> float:
    """What a box's side bets cost on average. `before` is the shoe as the round began."""
    cost = 0.0
    for side in view.seat(seat).sides:
        from_old = sum(bisect_right(view.reshuffles, order) == 0 for order in side.orders)
        if side.orders and from_old == len(side.orders):
            cost += side.stake * side_edge(side.side_bet, before)
        elif side.orders:
            cost += side.stake * _edge_across_shoes(side.side_bet, before, from_old, rules.decks)
    return cost


def _edge_across_shoes(side_bet: SideBet, old: CardCounts, from_old: int, decks: int) -> float:
    """The edge where the shoe ran out in the deal, so that only some cards came from it."""
    new, from_new = cards_left(decks), _size(side_bet) - from_old
    if not from_old:
        return side_edge(side_bet, new)
    later = list(_draws(new, from_new))
    returned = sum(
        ways * more_ways * side_bet.returned(side_bet.best_line(cards + more), 1)
        for cards, ways in _draws(old, from_old)
        for more, more_ways in later
    )
    return 1 - returned / (comb(sum(old), from_old) * comb(sum(new), from_new))


def _draws(left: CardCounts, size: int) -> Iterator[tuple[tuple[Card, ...], int]]:
    """Each set of so many cards that a shoe can give, and in how many ways."""
    held = {card: count for card, count in zip(DECK, left, strict=True) if count}
    for cards in combinations_with_replacement(held, size):
        yield cards, prod(comb(held[card], cards.count(card)) for card in set(cards))


@cache
def _winners(side_bet: SideBet) -> list[tuple[int, ...]]:
    """Each winning set of cards as three places in `side_edge`'s ways, and what a unit returns."""
    first_place = {card: (_MOST_CARDS + 1) * place for place, card in enumerate(DECK)}
    winners = []
    for cards in combinations_with_replacement(DECK, _size(side_bet)):
        if line := side_bet.best_line(cards):
            places = [first_place[card] + cards.count(card) for card in set(cards)]
            # Place 0 is the one way to take no copy of a card.
            places += [0] * (_MOST_CARDS - len(places))
            winners.append((*places, side_bet.returned(line, 1)))
    return winners


def _size(side_bet: SideBet) -> int:
    """How many cards decide a side bet."""
    return 2 + side_bet.takes_up_card
