"""Where the pips go on a card that is 100 wide and 140 high."""

from typing import NamedTuple

from tables.engine.cards import DECK, Card, Rank

_LEFT, _MIDDLE, _RIGHT = 40, 56, 72


class Pip(NamedTuple):
    """The centre of a suit symbol."""

    x: int
    y: int

    @property
    def is_inverted(self) -> bool:
        """Whether it is in the lower half, which is printed upside down."""
        return self.y > 76


class Face(NamedTuple):
    """A card and its pips. Aces and court cards have a picture instead."""

    card: Card
    pips: tuple[Pip, ...]


def _layout(sides: tuple[int, ...], middle: tuple[int, ...] = ()) -> tuple[Pip, ...]:
    """Pairs of pips at some heights, and single ones at others."""
    pairs = (Pip(x, y) for y in sides for x in (_LEFT, _RIGHT))
    return (*pairs, *(Pip(_MIDDLE, y) for y in middle))


_LAYOUTS = {
    Rank.TWO: _layout((), (48, 104)),
    Rank.THREE: _layout((), (44, 76, 108)),
    Rank.FOUR: _layout((48, 108)),
    Rank.FIVE: _layout((48, 108), (76,)),
    Rank.SIX: _layout((46, 76, 110)),
    Rank.SEVEN: _layout((46, 76, 110), (61,)),
    Rank.EIGHT: _layout((46, 76, 110), (61, 93)),
    Rank.NINE: _layout((44, 67, 90, 113), (76,)),
    Rank.TEN: _layout((46, 69, 92, 115), (57, 104)),
}
FACES = [Face(card, _LAYOUTS.get(card.rank, ())) for card in DECK]
