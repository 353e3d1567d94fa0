"""The places on a strategy chart, and the one name that a hand has on every page."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.coach.counts import ACE, POINTS, TEN, card_name, total_of
from tables.coach.situation import Situation
from tables.engine.cards import TWENTY_ONE, Total
from tables.engine.inputs import Move

# The dealer's up cards in the order of a chart's columns.
UP_CARDS = (*range(2, TEN + 1), ACE)


class Section(StrEnum):
    """A part of the chart."""

    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"
    INSURANCE = "insurance"

    @property
    def rows(self) -> tuple[int, ...]:
        """The totals in this part from top to bottom, or for pairs the points of one card."""
        return {
            Section.HARD: tuple(range(4, 22)),
            Section.SOFT: tuple(range(12, 22)),
            Section.PAIR: UP_CARDS,
            Section.INSURANCE: (0,),
        }[self]


class Cell(NamedTuple):
    """One place on the chart, such as hard 16 against 10."""

    section: Section
    row: int
    up: int

    def __str__(self) -> str:
        """The cell in words."""
        if self.section is Section.INSURANCE:
            return self.hand_name
        return f"{self.hand_name} against {card_name(self.up)}"

    @staticmethod
    def of(situation: Situation) -> "Cell":
        """Where a decision belongs. A pair that can't be split goes by its total."""
        if situation.is_insurance:
            return INSURANCE
        if Move.SPLIT in situation.hand_moves:
            return Cell(Section.PAIR, situation.hand[0], situation.up)
        points, soft = situation.total
        return Cell(Section.SOFT if soft else Section.HARD, points, situation.up)

    @staticmethod
    def from_key(key: str) -> "Cell":
        """Read back a `key`. Anything else is a ValueError."""
        if key not in _BY_KEY:
            raise ValueError(f"{key!r} is not a cell of the chart")
        return _BY_KEY[key]

    @property
    def key(self) -> str:
        """The stored form, which also suits a URL: hard-16-10, pair-1-6, insurance-0-1."""
        return f"{self.section}-{self.row}-{self.up}"

    @property
    def name(self) -> str:
        """The hand's name: Hard 16, Soft 18, Pair of 8s or Insurance."""
        if self.section is Section.PAIR:
            return pair_name(self.row)
        if self.section is Section.INSURANCE:
            return "Insurance"
        return total_name(Total(self.row, soft=self.section is Section.SOFT))

    @property
    def title(self) -> str:
        """The cell in words, to begin a sentence: Hard 16 against A."""
        return self.name + str(self)[len(self.name) :]

    @property
    def hand_name(self) -> str:
        """The hand's name as it reads within a sentence."""
        return self.name.lower()

    @property
    def label(self) -> str:
        """The short heading of the cell's row, under its table's title: 16 or 8-8."""
        card = card_name(self.row)
        return f"{card}-{card}" if self.section is Section.PAIR else str(self.row)

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        """The shortest hands that belong here. A total takes in a pair only for want of others."""
        if self.section is Section.PAIR:
            return ((self.row, self.row),)
        if self.section is Section.SOFT:
            return ((ACE, self.row - 11),)
        two = [(low, high) for low in POINTS[1:] for high in POINTS if low <= high]
        if self.section is Section.INSURANCE:
            return tuple(two)
        fitting = tuple(hand for hand in two if sum(hand) == self.row)
        unpaired = tuple(hand for hand in fitting if hand[0] != hand[1])
        return unpaired or fitting or tuple((*hand, TEN) for hand in two if sum(hand) == 11)


INSURANCE = Cell(Section.INSURANCE, 0, ACE)
HAND_SECTIONS = (Section.HARD, Section.SOFT, Section.PAIR)
CELLS = (
    *(Cell(part, row, up) for part in HAND_SECTIONS for row in part.rows for up in UP_CARDS),
    INSURANCE,
)
_BY_KEY = {cell.key: cell for cell in CELLS}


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
