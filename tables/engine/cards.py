"""Playing cards and their totals."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

FACE_DOWN = "XX"
TWENTY_ONE = 21
MAX_DECKS = 100


class Suit(StrEnum):
    """A suit, in the order of a new deck."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The printed pip."""
        return "♣♦♥♠"["CDHS".index(self)]

    @property
    def is_red(self) -> bool:
        """Whether it is diamonds or hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Rank(StrEnum):
    """A rank, in the order of a new deck."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"

    @property
    def points(self) -> int:
        """The value from 1 to 10, with an ace as 1."""
        return _POINTS[self]


_POINTS = {rank: min(number, 10) for number, rank in enumerate(Rank, start=1)}


class Card(NamedTuple):
    """One of the 52 cards."""

    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        """Rank then suit, as in 10H."""
        return self.rank + self.suit

    @staticmethod
    def from_code(code: str) -> "Card":
        """Read back a stored card. What people type goes through `parsing` instead."""
        if code not in _BY_CODE:
            raise ValueError(f"{code!r} is not a card")
        return _BY_CODE[code]

    @property
    def points(self) -> int:
        """The value from 1 to 10, with an ace as 1."""
        return _POINTS[self.rank]

    @property
    def spoken(self) -> str:
        """The name that a screen reader says."""
        return f"{self.rank.name.lower()} of {self.suit.name.lower()}"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_BY_CODE = {str(card): card for card in DECK}


class CardChoice(NamedTuple):
    """A card that a person asked for: a rank, and a suit unless any will do."""

    rank: Rank
    suit: Suit | None = None

    def __str__(self) -> str:
        """The choice as it would be typed."""
        return self.rank + (self.suit or "")

    def matches(self, card: Card) -> bool:
        """Whether this card would do."""
        return card.rank is self.rank and self.suit in (None, card.suit)


class Total(NamedTuple):
    """What some cards are worth. It is soft while an ace counts 11."""

    points: int
    soft: bool

    @staticmethod
    def of(cards: Iterable[Card]) -> "Total":
        """Add up cards, with one ace as 11 unless that would bust."""
        hard, has_ace = 0, False
        for card in cards:
            points = _POINTS[card.rank]
            hard += points
            if points == 1:
                has_ace = True
        return _total(hard, has_ace)

    def __str__(self) -> str:
        """The total as a dealer calls it."""
        return f"soft {self.points}" if self.soft else str(self.points)


@cache
def _total(hard: int, has_ace: bool) -> Total:
    """The total of cards that come to `hard` with every ace as 1."""
    soft = has_ace and hard + 10 <= TWENTY_ONE
    return Total(hard + 10 if soft else hard, soft)


def write_cards(cards: Iterable[Card | None]) -> str:
    """Cards as text, with XX for one that is face down."""
    return " ".join(str(card) if card else FACE_DOWN for card in cards)


def read_cards(text: str) -> tuple[Card, ...]:
    """Read back face-up cards that `write_cards` wrote."""
    return tuple(Card.from_code(code) for code in text.split())
