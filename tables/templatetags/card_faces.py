"""Where the pips go on a card that is 100 wide and 140 high."""

from typing import NamedTuple

from tables.engine.cards import DECK, Card, Rank

_LEFT, _MIDDLE, _RIGHT = 45, 63, 81


class Pip(NamedTuple):
    """The centre of a suit symbol."""

    x: int
    y: int

    @property
    def is_inverted(self) -> bool:
        """Whether it is in the lower half, which is printed upside down."""
        return self.y > 74


class Face(NamedTuple):
    """A card and its pips. Aces and court cards have a picture instead."""

    card: Card
    pips: tuple[Pip, ...]


def _layout(sides: tuple[int, ...], middle: tuple[int, ...] = ()) -> tuple[Pip, ...]:
    """Pairs of pips at some heights, and single ones at others."""
    pairs = (Pip(x, y) for y in sides for x in (_LEFT, _RIGHT))
    return (*pairs, *(Pip(_MIDDLE, y) for y in middle))


_LAYOUTS = {
    Rank.TWO: _layout((), (40, 108)),
    Rank.THREE: _layout((), (36, 74, 112)),
    Rank.FOUR: _layout((36, 112)),
    Rank.FIVE: _layout((36, 112), (74,)),
    Rank.SIX: _layout((32, 74, 116)),
    Rank.SEVEN: _layout((32, 74, 116), (53,)),
    Rank.EIGHT: _layout((32, 74, 116), (53, 95)),
    Rank.NINE: _layout((28, 58, 90, 120), (74,)),
    Rank.TEN: _layout((28, 58, 90, 120), (43, 105)),
}
FACES = [Face(card, _LAYOUTS.get(card.rank, ())) for card in DECK]
