"""How things stand for one person at a felt: a code for programs, and a sentence for them."""

from enum import StrEnum
from typing import NamedTuple

from tables.engine.view import CardNeed, Phase, RoundView


class StatusCode(StrEnum):
    """What a person is asked for, or why they are asked for nothing."""

    BET = "bet"
    DECIDE = "decide"
    INSURANCE = "insurance"
    EARLY_SURRENDER = "early_surrender"
    CARD = "card"
    WAITING = "waiting"
    BET_PLACED = "bet_placed"
    SITTING_OUT = "sitting_out"
    NEXT_ROUND = "next_round"
    ROUND_OVER = "round_over"
    OUT_OF_MONEY = "out_of_money"
    SHORT_OF_MONEY = "short_of_money"
    STAKED_ELSEWHERE = "staked_elsewhere"
    WATCHING = "watching"
    STOPPED = "stopped"
    CLOSED = "closed"


class Status(NamedTuple):
    """A status code, and the sentence shown for it."""

    code: StatusCode
    text: str


PLACE_YOUR_BET = Status(StatusCode.BET, "Place your bet.")


def question(view: RoundView, seat: int) -> Status | None:
    """The card or decision that a round asks of a seat in it, if any."""
    need, hands = view.need, view.seat(seat).hands
    if isinstance(need, CardNeed):
        yours = f"Card for your hand {need.hand + 1}" if len(hands) > 1 else "Card for you"
        return Status(StatusCode.CARD, _dealers_card(view) if need.seat is None else yours)
    if need is None or seat not in need.seats:
        return None
    if view.phase is Phase.EARLY_SURRENDER:
        return Status(StatusCode.EARLY_SURRENDER, "Surrender early, for half your bet back?")
    if view.phase is Phase.INSURANCE:
        return Status(StatusCode.INSURANCE, "The dealer shows an ace. Insure your hand?")
    total = hands[need.hand].total
    of_several = f"Your turn: hand {need.hand + 1} of {len(hands)}, {total}."
    return Status(StatusCode.DECIDE, of_several if len(hands) > 1 else f"Your turn: {total}.")


def _dealers_card(view: RoundView) -> str:
    """Which of the dealer's cards is needed."""
    match len(view.dealer.cards), view.hole_card:
        case 0, True:
            return "Card for the dealer (hole card, face down)"
        case (1, True) | (0, False):
            return "Card for the dealer (up card)"
        case 1, False:
            return "Card for the dealer (second card)"
    return f"Card for the dealer (draw on {view.dealer.total})"
