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


def question(view: RoundView, seat: int, *, shows_totals: bool = True) -> Status | None:
    """The card or decision that a round asks of the player whose own seat this is, if any."""
    need = view.need
    if isinstance(need, CardNeed):
        if need.seat is None:
            return Status(StatusCode.CARD, _dealers_card(view))
        whose = ", ".join(_which(view, need.seat, need.hand, with_counts=False))
        return Status(StatusCode.CARD, f"Card for your {whose}" if whose else "Card for you")
    asked = view.asked(seat)
    if need is None or asked is None:
        return None
    which, total = _which(view, asked, need.hand), view.seat(asked).hands[need.hand].total
    held = f" ({total})" * shows_totals
    if view.phase is Phase.EARLY_SURRENDER:
        box = f" on {which[0]}{held}" if which else ""
        return Status(StatusCode.EARLY_SURRENDER, f"Surrender early{box}, for half your bet back?")
    if view.phase is Phase.INSURANCE:
        box = f"{which[0]}{held}" if which else "your hand"
        return Status(StatusCode.INSURANCE, f"The dealer shows an ace. Insure {box}?")
    box = f" on {which.pop(0)}" if len(view.boxes(seat)) > 1 else ""
    hand = ", ".join([*which, str(total)] if shows_totals else which)
    return Status(StatusCode.DECIDE, f"Your turn{box}: {hand}." if hand else f"Your turn{box}.")


def _which(view: RoundView, seat: int, hand: int, *, with_counts: bool = True) -> list[str]:
    """Which of a player's boxes and hands this is, from the left, where they have several."""
    box = view.seat(seat)
    seats = [other.seat for other in view.boxes(box.owner)]
    places = {"box": (seats.index(seat), len(seats)), "hand": (hand, len(box.hands))}
    return [
        f"{word} {place + 1}{f' of {count}' * with_counts}"
        for word, (place, count) in places.items()
        if count > 1
    ]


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
