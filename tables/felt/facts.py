"""The felt as data: places, hands, stakes and results."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tables.engine.cards import Card, Total
from tables.engine.money import Currency
from tables.engine.rules import Rules
from tables.engine.side_bets import SideStake
from tables.engine.view import HandView, SeatView, SideView

# How every bot's name ends. No account's may hold a bracket, so none can pass for a bot.
BOT_MARK = " (bot)"


def without_bot_mark(name: str) -> str:
    """A bot's name, for a place that shows the mark apart so that it is never cut off."""
    return name.removesuffix(BOT_MARK)


class Place(NamedTuple):
    """All that the felt shows at one seat. `bet` and `sides` are on the next round.

    `view` is this round's. An extra box is `held_by` the player whose own seat that is.
    """

    number: int
    name: str
    currency: Currency
    view: SeatView | None = None
    bet: int = 0
    note: str = ""
    is_awaited: bool = False
    doubles_face_down: bool = False
    is_computer: bool = False
    is_guest: bool = False
    sides: tuple[SideStake, ...] = ()
    held_by: int | None = None
    is_leaving: bool = False
    shows_totals: bool = True

    @property
    def is_bot(self) -> bool:
        """Whether a program plays it."""
        return self.name.endswith(BOT_MARK)

    @property
    def side_views(self) -> tuple[SideView, ...]:
        """The side bets on show: this round's, or else those placed on the next."""
        return self.view.sides if self.view else tuple(SideView(*side) for side in self.sides)


def rules_facts(rules: Rules) -> dict[str, Any]:
    """A rule set in its stored form, with its name."""
    return rules.to_json() | {"name": rules.name}


def cards_facts(hands: Sequence[HandView]) -> list[str]:
    """Some hands as text."""
    return list(map(str, hands))


def dealer_facts(hand: HandView, hole_card: bool, shows_total: bool = True) -> dict[str, Any]:
    """The dealer's cards and total. A hole card is the second to be shown."""
    cards = [*hand.cards[1::-1], *hand.cards[2:]] if hole_card else hand.cards
    return _card_facts(hand, [card for card in cards if card] if shows_total else [])


def place_facts(place: Place) -> dict[str, Any]:
    """A seat's player, stakes, hands and result."""
    view = place.view
    return {
        "seat": place.number,
        "owner": place.number if place.held_by is None else place.held_by,
        "name": place.name,
        "leaving": place.is_leaving,
        "computer": place.is_computer,
        "guest": place.is_guest,
        "bot": place.is_bot,
        "awaited": place.is_awaited,
        "bet": place.bet,
        "hands": [_hand_facts(hand, place.shows_totals) for hand in view.hands] if view else [],
        "insurance": view.insurance if view else 0,
        "side_bets": [_side_facts(side) for side in place.side_views],
        "net": view.net if view and view.hands[0].outcome else None,
    }


def _side_facts(side: SideView) -> dict[str, Any]:
    """A side bet, with its result once the deal is over."""
    net = side.net if side.is_decided else None
    return {"key": side.key, "stake": side.stake, "line": side.line, "net": net}


def _hand_facts(hand: HandView, shows_total: bool) -> dict[str, Any]:
    """A player's hand, with its stake and result."""
    net = hand.net if hand.outcome else None
    return _card_facts(hand, hand.face_up if shows_total else []) | {
        "stake": hand.stake,
        "outcome": hand.outcome,
        "net": net,
    }


def _card_facts(hand: HandView, faces: Sequence[Card]) -> dict[str, Any]:
    """A hand's cards and total, and the total in words as each of `faces` is shown."""
    return {
        "cards": [str(card) if card else None for card in hand.cards],
        "orders": hand.orders,
        "total": hand.total.points,
        "soft": hand.total.soft,
        "totals": [str(Total.of(faces[: count + 1])) for count in range(len(faces))],
    }
