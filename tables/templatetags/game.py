"""Money and cards in templates. These are built in, so no template need load them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.engine.cards import Card, read_cards
from tables.engine.money import Currency
from tables.felt.lettering import lettering
from tables.templatetags import card_faces

register = template.Library()
register.filter(lettering)


def _typeset(amount: str) -> str:
    """An amount with a true minus sign, which screen readers say and lines don't break at."""
    return amount.replace("-", "−")


@register.filter
def money(units: int, currency: str) -> str:
    """An amount, such as $50 or 500 credits."""
    return _typeset(Currency(currency).amount(units))


@register.filter
def signed(units: int, currency: str) -> str:
    """A gain or loss, such as +$50."""
    return _typeset(Currency(currency).signed(units))


@register.filter
def trend(number: float) -> str:
    """The CSS class for a gain, a loss or neither."""
    return "gain" if number > 0 else "loss" if number < 0 else "even"


@register.simple_tag
@cache
def card_sprite() -> SafeString:
    """The drawings of the 52 cards, needed once on a page that uses `card`."""
    return render_to_string("parts/card_sprite.html", {"faces": card_faces.FACES})


@register.inclusion_tag("parts/card.html", name="card")
def one_card(card: Card | str) -> dict[str, Any]:
    """A full-size card."""
    return {"card": Card.from_code(card) if isinstance(card, str) else card}


@register.inclusion_tag("parts/mini_cards.html")
def mini_cards(cards: Iterable[Card] | str) -> dict[str, Any]:
    """Cards small enough for a line of text, from cards or from their stored text."""
    return {"cards": read_cards(cards) if isinstance(cards, str) else cards}
