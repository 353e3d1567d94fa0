"""The felt as HTML, drawn from the public view alone. Tables and replays both use it.

A move changes a seat or two, so each seat's fragment is remembered and the rest cost nothing.
"""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.engine.cards import Card
from tables.engine.money import Currency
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


class Stake(NamedTuple):
    """Money on the felt: its amount in words, and the largest chip in it."""

    text: str
    chip: int

    @staticmethod
    def of(amount: int, currency: Currency) -> "Stake | None":
        """The stake for an amount, if there is any."""
        if not amount:
            return None
        text = currency.amount(amount) if currency is Currency.DOLLARS else str(amount)
        return Stake(text, max(chip for chip in CHIPS if chip <= amount))


class DrawnHand(NamedTuple):
    """A hand made ready for its template."""

    hand: HandView
    cards: SafeString
    total: str
    stake: Stake | None


@lru_cache(maxsize=1024)
def draw_dealer(hand: HandView | None) -> SafeString:
    """The dealer's hand, or the empty spot for it."""
    drawn = _drawn(hand, None, late=0) if hand and hand.cards else None
    if drawn and drawn.hand.has_face_down and (up := drawn.hand.face_up):
        drawn = drawn._replace(total=f"Showing {'an ace' if up[0].points == 1 else up[0].points}")
    return render_to_string("table/dealer.html", {"drawn": drawn})


@lru_cache(maxsize=4096)
def draw_place(place: Place) -> SafeString:
    """One seat, with its player, hands and stakes."""
    view, currency = place.view, place.currency
    hands = [
        _drawn(
            hand,
            Stake.of(hand.stake, currency),
            late=2 if hand.doubled and place.doubles_face_down else None,
        )
        for hand in (view.hands if view else ())
    ]
    context = {
        "place": place,
        "hands": hands,
        "bet": Stake.of(place.bet, currency),
        "insurance": Stake.of(view.insurance, currency) if view else None,
    }
    return render_to_string("table/seat.html", context)


def total_label(hand: HandView) -> str:
    """A hand's total as the felt shows it."""
    if hand.is_blackjack:
        return "Blackjack"
    if not hand.face_up:
        return ""
    if hand.has_face_down:
        return f"{hand.total} + ?"
    return f"Bust {hand.total}" if hand.is_bust else str(hand.total)


def _drawn(hand: HandView, stake: Stake | None, *, late: int | None) -> DrawnHand:
    """A hand with its cards drawn. The one at index `late` is dealt face down and turned later."""
    cards = zip(hand.cards, hand.orders, strict=True)
    drawings = [_draw_card(card, order, index == late) for index, (card, order) in enumerate(cards)]
    return DrawnHand(hand, SafeString("".join(drawings)), total_label(hand), stake)


@lru_cache(maxsize=8192)
def _draw_card(card: Card | None, order: int, is_late: bool) -> SafeString:
    """One card. Its place in the deal is its id, by which the browser tells new cards from old."""
    return render_to_string("table/card.html", {"card": card, "order": order, "is_late": is_late})
