"""The felt as HTML, drawn from the public view alone. Tables and replays both use it.

A move changes a seat or two, and little in those, so every fragment is remembered once drawn.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.engine.cards import Card
from tables.engine.money import Currency
from tables.engine.outcomes import Outcome
from tables.engine.view import HandView, SeatView

CHIPS = (1, 5, 10, 25, 50, 100, 500)


class Place(NamedTuple):
    """All that the felt shows at one seat. `bet` is on the next round, and `view` on this one."""

    number: int
    name: str
    currency: Currency
    view: SeatView | None = None
    bet: int = 0
    note: str = ""
    is_awaited: bool = False
    doubles_face_down: bool = False


class DrawnHand(NamedTuple):
    """The parts of a player's hand, ready for the seat's template."""

    cards: SafeString
    total: str
    stake: SafeString
    is_active: bool
    outcome: SafeString


@lru_cache(maxsize=1024)
def draw_dealer(hand: HandView | None) -> SafeString:
    """The dealer's hand, or the empty spot for it."""
    if hand is None:
        return render_to_string("table/dealer.html")
    total = _total(hand)
    if hand.has_face_down and hand.face_up:
        points = hand.face_up[0].points
        total = f"Showing {'an ace' if points == 1 else points}"
    return render_to_string("table/dealer.html", {"cards": _draw_cards(hand, 0), "total": total})


@lru_cache(maxsize=4096)
def draw_place(place: Place) -> SafeString:
    """One seat, with its player, hands and stakes."""
    view, currency = place.view, place.currency
    context = {
        "number": str(place.number),
        "name": place.name,
        "is_awaited": place.is_awaited,
        "plate": _draw_plate(place.name, place.note),
        "hands": [_drawn(hand, place) for hand in view.hands] if view else [],
        "bet": _draw_stake(place.bet, currency),
        "insurance": currency.amount(view.insurance) if view and view.insurance else "",
    }
    return render_to_string("table/seat.html", context)


def _drawn(hand: HandView, place: Place) -> DrawnHand:
    """The parts of one of a seat's hands."""
    return DrawnHand(
        _draw_cards(hand, 2 if hand.doubled and place.doubles_face_down else None),
        _total(hand),
        _draw_stake(hand.stake, place.currency),
        hand.active,
        _draw_outcome(Outcome.SURRENDER if hand.surrendered else hand.outcome),
    )


def _total(hand: HandView) -> str:
    """A hand's total as the felt shows it."""
    total = hand.total
    if not total.points:
        return ""
    if hand.has_face_down:
        return f"{total} + ?"
    if hand.is_blackjack:
        return "Blackjack"
    return f"Bust {total}" if hand.is_bust else str(total)


def _draw_cards(hand: HandView, late: int | None) -> SafeString:
    """A hand's cards. The one at index `late` is dealt face down and turned later."""
    cards = enumerate(zip(hand.cards, hand.orders, strict=True))
    return SafeString("".join([_draw_card(*card, index == late) for index, card in cards]))


@lru_cache(maxsize=8192)
def _draw_card(card: Card | None, order: int, is_late: bool) -> SafeString:
    """One card. Its place in the deal is its id, by which the browser tells new cards from old."""
    return render_to_string("table/card.html", {"card": card, "order": order, "is_late": is_late})


@lru_cache(maxsize=1024)
def _draw_stake(amount: int, currency: Currency) -> SafeString:
    """Money on the felt, beside the largest chip in it."""
    chip = max((chip for chip in CHIPS if chip <= amount), default=0)
    text = currency.amount(amount) if amount and currency is Currency.DOLLARS else amount
    return render_to_string("table/stake.html", {"amount": text, "chip": chip})


@lru_cache(maxsize=4096)
def _draw_plate(name: str, note: str) -> SafeString:
    """A player's name plate."""
    return render_to_string("table/plate.html", {"name": name, "note": note})


@cache
def _draw_outcome(outcome: Outcome | None) -> SafeString:
    """The word across a hand that has ended."""
    return render_to_string("table/outcome.html", {"outcome": outcome})
