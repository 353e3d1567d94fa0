"""The felt as HTML, drawn from the public view alone: hands, lettering and results.

A move changes little in a seat, so its cards, stakes and name plate are cached once drawn.
"""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString

from tables.engine import describe
from tables.engine.cards import Card
from tables.engine.money import Currency
from tables.engine.outcomes import Outcome
from tables.engine.rules import Rules
from tables.engine.view import HandView
from tables.felt.chips import largest_chip
from tables.felt.facts import Place


class DrawnHand(NamedTuple):
    """The parts of a player's hand, ready for the seat's template."""

    cards: SafeString
    total: str
    stake: SafeString
    is_active: bool
    outcome: SafeString


def draw_dealer(hand: HandView | None, hole_card: bool = True) -> SafeString:
    """The dealer's hand, or the empty spot for it. With `hole_card`, the first is turned later."""
    if hand is None or not hand.cards:
        return render_to_string("felt/dealer.html")
    total = _total(hand)
    if len(hand.face_up) == 1:
        points = hand.face_up[0].points
        total = "Showing an ace" if points == 1 else f"Showing {points}"
    return SafeString(_dealer_outline(total).format(_draw_cards(hand, 0 if hole_card else None)))


@lru_cache(maxsize=128)
def _dealer_outline(total: str) -> str:
    """The dealer's template as a format string, with a gap for the cards."""
    return render_to_string("felt/dealer.html", {"cards": "{}", "total": total})


def draw_place(place: Place) -> SafeString:
    """One seat, with its player, hands and stakes."""
    view, currency = place.view, place.currency
    notes = ["guest" if place.is_guest and "Guest " not in place.name else "", place.note]
    hands = [_drawn(hand, place) for hand in view.hands] if view else []
    insurance = insurance_net = ""
    if view and view.insurance:
        insurance = figure(view.insurance, currency)
        if view.hands[0].outcome:
            insurance_net = _signed(view.insurance_returned - view.insurance, currency)
    actives = tuple(hand.is_active for hand in hands)
    outline = _seat_outline(place.is_awaited, actives, bool(insurance), bool(insurance_net))
    return SafeString(
        outline.format(
            *hands,
            number=place.number,
            name=escape(place.name),
            plate=_draw_plate(place.name, ", ".join(filter(None, notes)), place.is_computer),
            bet=_draw_stake(place.bet, currency),
            insurance=insurance,
            insurance_net=insurance_net,
        )
    )


@lru_cache(maxsize=256)
def _seat_outline(
    is_awaited: bool, actives: tuple[bool, ...], is_insured: bool, is_paid: bool
) -> str:
    """A seat's template as a format string, since filling one costs far less than a rendering.

    So the template may test only these arguments, and put its other values through no filter.
    """
    context = {name: f"{{{name}}}" for name in ("number", "name", "plate", "bet")} | {
        "is_awaited": is_awaited,
        "insurance": "{insurance}" * is_insured,
        "insurance_net": "{insurance_net}" * is_paid,
        "hands": [
            [is_active if part == "is_active" else f"{{{n}.{part}}}" for part in DrawnHand._fields]
            for n, is_active in enumerate(actives)
        ],
    }
    return render_to_string("felt/seat.html", context)


def _drawn(hand: HandView, place: Place) -> DrawnHand:
    """The parts of one of a seat's hands."""
    outcome = hand.outcome or (Outcome.SURRENDER if hand.surrendered else None)
    return DrawnHand(
        _draw_cards(hand, 2 if hand.doubled and place.doubles_face_down else None),
        _total(hand),
        _draw_stake(hand.stake, place.currency),
        hand.active,
        _draw_outcome(outcome, hand.net if hand.outcome else None, place.currency),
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


def figure(amount: int, currency: Currency) -> str:
    """An amount short enough for the felt, which has no room for a word such as credits."""
    return currency.amount(amount) if currency is Currency.DOLLARS else str(amount)


def _signed(amount: int, currency: Currency) -> str:
    """A gain or loss short enough for the felt."""
    return ("+" if amount > 0 else "−" if amount else "") + figure(abs(amount), currency)


def _draw_cards(hand: HandView, late: int | None) -> SafeString:
    """A hand's cards. The one at index `late` is dealt face down and turned later."""
    cards = enumerate(zip(hand.cards, hand.orders, strict=True))
    return SafeString("".join([_draw_card(*card, index == late) for index, card in cards]))


@lru_cache(maxsize=8192)
def _draw_card(card: Card | None, order: int, is_late: bool) -> SafeString:
    """One card. Its place in the deal is its id, by which the browser tells new cards from old."""
    return render_to_string("felt/card.html", {"card": card, "order": order, "is_late": is_late})


@lru_cache(maxsize=1024)
def _draw_stake(amount: int, currency: Currency) -> SafeString:
    """Money on the felt, beside the largest chip in it."""
    context = {"amount": amount and figure(amount, currency), "chip": largest_chip(amount)}
    return render_to_string("felt/stake.html", context)


# Each guest brings a new name, so a larger cache would fill with those who have left.
@lru_cache(maxsize=1024)
def _draw_plate(name: str, note: str, is_computer: bool) -> SafeString:
    """A player's name plate."""
    context = {"name": name, "note": note, "is_computer": is_computer}
    return render_to_string("felt/plate.html", context)


@lru_cache(maxsize=2048)
def _draw_outcome(outcome: Outcome | None, net: int | None, currency: Currency) -> SafeString:
    """How a hand ended, and what it won or lost once the round is settled."""
    context = {"outcome": outcome, "net": "" if net is None else _signed(net, currency)}
    return render_to_string("felt/outcome.html", context)


class Lettering(NamedTuple):
    """The felt's three lines, from the largest to the smallest, and the limits in its corner."""

    payout: str
    band: str
    extras: str
    limits: str


def lettering(rules: Rules) -> Lettering:
    """What a felt says under these rules."""
    payout, dealer, *others = describe.lettering(rules)
    # The band has room for two rules, and the rarer ones go under it.
    band, extras = " · ".join([dealer, *others[-1:]]), " · ".join(others[:-1])
    least, most = (figure(bet or 0, rules.currency) for bet in (rules.min_bet, rules.max_bet))
    limits = f"{least} to {most}" if rules.max_bet else f"from {least}"
    return Lettering(payout, band, extras, limits)
