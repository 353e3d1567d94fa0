"""Cards by point value, and which of them a player has yet to see."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache

from tables.engine.cards import DECK, TWENTY_ONE, Total
from tables.engine.rules import Rules
from tables.engine.view import RoundView

ACE = 1
TEN = 10
POINTS = range(ACE, TEN + 1)

# How many cards there are of each point value, aces first, as `Shoe.counts` gives them.
Counts = tuple[int, ...]


def count_points(points: Iterable[int]) -> Counts:
    """Count cards that are given by their points."""
    listed = list(points)
    return tuple(listed.count(value) for value in POINTS)


@cache
def full_shoe(decks: int) -> Counts:
    """The counts of a new shoe."""
    return tuple(decks * count for count in count_points(card.points for card in DECK))


def without(counts: Sequence[int], points: Iterable[int]) -> Counts:
    """What is left when these cards are taken out. No count goes below zero."""
    taken = count_points(points)
    return tuple(max(held - gone, 0) for held, gone in zip(counts, taken, strict=True))


def total_of(points: Sequence[int]) -> Total:
    """The best total of cards that are given by their points."""
    hard = sum(points)
    soft = ACE in points and hard + 10 <= TWENTY_ONE
    return Total(hard + 10 if soft else hard, soft)


def card_name(points: int) -> str:
    """A for an ace, else the points."""
    return "A" if points == ACE else str(points)


def blackjack_partner(up: int) -> int | None:
    """The hole card that would make a blackjack with this up card, if any would."""
    return {ACE: TEN, TEN: ACE}.get(up)


def shoe_start(view: RoundView) -> int:
    """The place in the round's deal of the first card from the shoe now in use."""
    return view.reshuffles[-1] if view.reshuffles else 0


def unseen_cards(rules: Rules, view: RoundView, before: Sequence[int]) -> Counts:
    """The current shoe less its face-up cards. `before` is the shoe as the round began."""
    return unseen_of_shoe(rules, view, before, len(view.reshuffles))


def unseen_of_shoe(rules: Rules, view: RoundView, before: Sequence[int], shoe: int) -> Counts:
    """One of a round's shoes, counted from 0, less its face-up cards."""
    shown = (
        card.points
        for hand in view.hands
        for card, order in zip(hand.cards, hand.orders, strict=True)
        if card and bisect_right(view.reshuffles, order) == shoe
    )
    return without(full_shoe(rules.decks) if shoe else before, shown)
