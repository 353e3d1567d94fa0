"""A settled round in words: why it ended as it did, and what was bet and won."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.engine.describe import why_ended
from tables.engine.money import Currency
from tables.engine.outcomes import Outcome
from tables.engine.view import RoundView, SeatView


def verdict(view: RoundView, seat: SeatView) -> str:
    """Why a seat's round ended as it did, such as "Dealer busts with 24. You win."."""
    dealer, hand = view.dealer, seat.hands[0]
    outcomes = {hand.outcome for hand in seat.hands}
    if outcomes == {Outcome.BLACKJACK}:
        return "Blackjack! You win."
    if outcomes == {Outcome.SURRENDER}:
        return "You surrender."
    if outcomes == {Outcome.BUST}:
        return f"You bust with {hand.total}." if len(seat.hands) == 1 else "Every hand busts."
    if dealer.is_blackjack:
        return "Both have blackjack. Push." if hand.is_blackjack else "Dealer has blackjack."
    net = sum(hand.net for hand in seat.hands)
    even = "Push." if outcomes == {Outcome.PUSH} else "You break even."
    winner = "You win." if net > 0 else "Dealer wins." if net else even
    if len(seat.hands) > 1 and not (dealer.is_bust or view.ran_out):
        return f"Dealer has {dealer.total.points}. {winner}"
    standing = next(hand for hand in seat.hands if not hand.is_bust)
    return f"{why_ended(view, standing)}. {winner}"


@lru_cache(maxsize=1024)
def draw_result(words: str, seat: SeatView, currency: Currency, balance: int) -> SafeString:
    """A verdict, with what the player bet and won, and their balance."""
    context = {
        "verdict": words,
        "seat": seat,
        "insurance_won": seat.insurance_returned - seat.insurance,
        "lost": -seat.net,
        "currency": currency,
        "balance": balance,
    }
    return render_to_string("felt/result.html", context)
