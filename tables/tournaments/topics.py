"""Homework on a topic: which shoes it keeps, so that its squares come up evenly.

docs/fairness.md states the rule. A child process runs `answer`, so this never imports Django.
"""

import hmac
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, permutations
from math import ceil, perm
from typing import NamedTuple

from tables.coach.cells import CELLS, INSURANCE, Cell, Section
from tables.coach.counts import ACE, POINTS, TEN
from tables.coach.drills import hands_in
from tables.engine.cards import DECK, TWENTY_ONE, Card, Total
from tables.engine.errors import Cause, RefusalError
from tables.engine.shuffle import fair_shuffle
from tables.tournaments.dealing import Deal, player_seed

# What finding the shoes may be expected to take. Receipts are held to it, so never lower it.
MOST_DECKS_SHUFFLED = 320_000
# The squares that a hand can begin on. Hard 4 and soft 12 are pairs, and soft 21 is a blackjack.
FIRST_SQUARES = tuple(cell for cell in CELLS if hands_in(cell, 2))
# The rows that hold a real decision, as `Deal.has_real_decision` has it.
_DECIDING_ROWS = {Section.HARD: range(9, 17), Section.SOFT: range(13, 20), Section.PAIR: range(10)}


def deciding_squares(section: Section) -> list[Cell]:
    """The squares of a part of the chart that hold a real decision."""
    rows = _DECIDING_ROWS[section]
    return [cell for cell in FIRST_SQUARES if cell.section is section and cell.row in rows]


def square_of(cards: Sequence[Card], up_card: Card) -> Cell:
    """The square of two first cards. Every rule set lets a first pair be split."""
    first, second = cards
    if first.points == second.points:
        return Cell(Section.PAIR, first.points, up_card.points)
    points, soft = Total.of(cards)
    return Cell(Section.SOFT if soft else Section.HARD, points, up_card.points)


def write_topic(squares: Iterable[Cell]) -> str:
    """Some squares as a tournament and its receipt hold them."""
    return " ".join(cell.key for cell in squares)


def read_topic(text: str) -> tuple[Cell, ...]:
    """The squares of a topic. Any that no hand begins on, or that is repeated, is a ValueError."""
    squares = tuple(map(Cell.from_key, text.split()))
    if len(set(squares).intersection(FIRST_SQUARES)) != len(squares):
        raise ValueError("a square is repeated, or no first two cards make it")
    return squares


class ShoeSearch(NamedTuple):
    """All that decides the shoes of homework on a topic."""

    seed: bytes
    decks: int
    hands: int
    squares: tuple[Cell, ...]

    def check_size(self) -> None:
        """Refuse, with no shuffling, a search that would take too long."""
        rarest = min(self.squares, key=self._chance)
        times = int(MOST_DECKS_SHUFFLED / self.decks * self._chance(rarest))
        if ceil(self.hands / len(self.squares)) > times:
            raise RefusalError(
                f"{rarest.title} is too rare in a fair shuffle to be dealt more than {times} "
                f"times. Set at most {times * len(self.squares)} hands, or choose more squares.",
                Cause.NOT_ALLOWED,
            )

    def square_of_each_hand(self) -> list[Cell]:
        """Every square once, in an order that the seed gives; then again in another, and so on."""
        return list(islice(chain.from_iterable(map(self._in_order, count(1))), self.hands))

    def shoes(self) -> tuple[int, ...]:
        """For each hand, the first shoe that holds its square and that no earlier hand took."""
        holding: defaultdict[Cell, list[int]] = defaultdict(list)
        unseen, kept = count(1), list[int]()
        for square in self.square_of_each_hand():
            # One shoe can hold insurance and another square too.
            holding[square] = [number for number in holding[square] if number not in kept]
            while not holding[square]:
                number = next(unseen)
                for held in self._squares_in(number):
                    holding[held].append(number)
            kept.append(holding[square][0])
        return tuple(kept)

    def _in_order(self, turn: int) -> list[Cell]:
        """The squares in the order of one turn through them."""

        def digest(cell: Cell) -> bytes:
            """A square's place, which nobody can tell without the seed."""
            return hmac.digest(self.seed, f"topic-{turn}:{cell.key}".encode(), "sha256")

        return sorted(self.squares, key=digest)

    def _squares_in(self, shoe_number: int) -> Iterator[Cell]:
        """The squares that a shoe asks about. A dealer's blackjack leaves only insurance."""
        # `deal_of` would fill its cache, which the hands in play need, with shoes of no use.
        deal = Deal(fair_shuffle(self.seed, [player_seed(shoe_number)], self.decks))
        if deal.up_card.points == ACE:
            yield INSURANCE
        if Total.of([deal.up_card, deal.other_card]).points != TWENTY_ONE:
            yield square_of(deal.first_cards, deal.up_card)

    def _chance(self, square: Cell) -> float:
        """The share of all shoes that hold a square."""
        if square == INSURANCE:
            return self._ways([ACE]) / (len(DECK) * self.decks)
        others = [points for points in POINTS if {points, square.up} != {ACE, TEN}]
        hands = {order for hand in hands_in(square, 2) for order in permutations(hand)}
        ways = sum(self._ways([*hand, square.up, other]) for hand in hands for other in others)
        return ways / perm(len(DECK) * self.decks, 4)

    def _ways(self, points: list[int]) -> int:
        """In how many ways the shoe can begin with cards of these points."""
        ways = 1
        for value in set(points):
            ways *= perm((16 if value == TEN else 4) * self.decks, points.count(value))
        return ways


def write_shoes(shoes: Iterable[int]) -> str:
    """The shoes of a topic as a tournament holds them."""
    return " ".join(map(str, shoes))


def answer(search: ShoeSearch) -> Iterator[tuple[int, ...]]:
    """In a child process: the shoes of a search."""
    yield search.shoes()
