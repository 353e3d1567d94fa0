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
from tables.engine.side_bets import SIDE_BETS
from tables.engine.view import HandView, SideView
from tables.felt.facts import Place, without_bot_mark

_SEAT_GAPS = ("number", "name", "plate", "bet", "insurance", "circles", "lines_won")


class DrawnHand(NamedTuple):
    """The parts of a player's hand, ready for the seat's template."""

    cards: SafeString
    total: str
    stake: str
    is_active: bool
    outcome: SafeString


def draw_dealer(
    hand: HandView | None, hole_card: bool = True, shows_total: bool = True
) -> SafeString:
    """The dealer's hand, or the empty spot for it. With `hole_card`, the first is turned later."""
    if hand is None or not hand.cards:
        return render_to_string("felt/dealer.html")
    total = _total(hand, shows_total)
    if shows_total and len(hand.face_up) == 1:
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
    notes = ["guest" if place.is_guest and "guest" not in place.name.lower() else "", place.note]
    hands = [_drawn(hand, place) for hand in view.hands] if view else []
    staked = sum(hand.stake for hand in view.hands) if view else place.bet
    is_settled = bool(view and view.hands[0].outcome)
    insurance = ""
    if view and view.insurance:
        net = view.insurance_returned - view.insurance if is_settled else None
        insurance = _draw_insurance(view.insurance, net, currency)
    circles, lines_won = _draw_side_bets(place.side_views, currency)
    outline = _seat_outline(place.is_awaited, is_settled, tuple(hand.is_active for hand in hands))
    return SafeString(
        outline.format(
            *hands,
            number=place.number,
            name=escape(place.name),
            plate=_draw_plate(place.name, ", ".join(filter(None, notes)), place.is_computer),
            bet=_draw_stake(staked, currency),
            insurance=insurance,
            circles=circles,
            lines_won=lines_won,
        )
    )


@lru_cache(maxsize=256)
def _seat_outline(is_awaited: bool, is_settled: bool, actives: tuple[bool, ...]) -> str:
    """A seat's template as a format string, since filling one costs far less than a rendering.

    So the template may test only these arguments, and put its other values through no filter.
    """
    context = {name: f"{{{name}}}" for name in _SEAT_GAPS} | {
        "is_awaited": is_awaited,
        "is_settled": is_settled,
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
        _total(hand, place.shows_totals),
        figure(hand.stake, place.currency),
        hand.active,
        _draw_outcome(outcome, hand.net if hand.outcome else None, place.currency),
    )


def _total(hand: HandView, is_shown: bool) -> str:
    """A hand's total as the felt shows it. Where it is hidden, only what a dealer would call."""
    total = hand.total
    if not is_shown:
        return "Blackjack" if hand.is_blackjack else "Bust" * hand.is_bust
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
    """Money on the felt. The browser piles up its chips, which keeps a seat's HTML short."""
    context = {"amount": amount, "figure": figure(amount, currency)}
    return render_to_string("felt/stake.html", context)


@lru_cache(maxsize=256)
def _draw_insurance(amount: int, net: int | None, currency: Currency) -> SafeString:
    """A box's insurance, and what it won or lost once the round is settled."""
    context = {"stake": _draw_stake(amount, currency), "net": net and _signed(net, currency)}
    return render_to_string("felt/insurance.html", context)


def _draw_side_bets(sides: tuple[SideView, ...], currency: Currency) -> tuple[str, str]:
    """A box's side circles and the lines that they won. A box with no side bet has neither."""
    if not sides:
        return "", ""
    # Without the cards that decided it, one drawing serves every side bet that ends alike.
    placed = {side.key: side._replace(orders=()) for side in sides}
    return (
        "".join([_draw_circle(placed.get(key, SideView(key, 0)), currency) for key in SIDE_BETS]),
        "".join([_draw_line_won(side, currency) for side in placed.values() if side.line]),
    )


@lru_cache(maxsize=1024)
def _draw_circle(side: SideView, currency: Currency) -> SafeString:
    """A side bet's circle, with any stake."""
    context = {"side": side, "stake": _draw_stake(side.stake, currency)}
    return render_to_string("felt/side_circle.html", context)


@lru_cache(maxsize=256)
def _draw_line_won(side: SideView, currency: Currency) -> SafeString:
    """The line by which a side bet won, and how much."""
    context = {"side": side, "net": _signed(side.net, currency)}
    return render_to_string("felt/line_won.html", context)


# Each guest brings a new name, so a larger cache would fill with those who have left.
@lru_cache(maxsize=1024)
def _draw_plate(name: str, note: str, is_computer: bool) -> SafeString:
    """A player's name plate."""
    shown = without_bot_mark(name)
    context = {"name": shown, "note": note, "is_computer": is_computer, "is_bot": shown != name}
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
