"""Cards in templates. These are built in, so no template need load them."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.engine.cards import DECK, Card, Rank, read_cards
from tables.felt.drawing import lettering

_LEFT, _MIDDLE, _RIGHT = 45, 63, 81
register = template.Library()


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
register.filter(lettering)


@register.simple_tag
@cache
def card_sprite() -> SafeString:
    """The drawings of the 52 cards, needed once on a page that uses `card`."""
    return render_to_string("felt/card_sprite.html", {"faces": FACES})


@register.inclusion_tag("felt/card_face.html", name="card")
def one_card(card: Card | str) -> dict[str, Any]:
    """A full-size card."""
    return {"card": Card.from_code(card) if isinstance(card, str) else card}


@register.inclusion_tag("felt/mini_cards.html")
def mini_cards(cards: Iterable[Card] | str) -> dict[str, Any]:
    """Cards small enough for a line of text, from cards or from their stored text."""
    return {"cards": read_cards(cards) if isinstance(cards, str) else cards}
