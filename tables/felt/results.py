"""A player's result in words, over all of their boxes."""

from collections.abc import Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString

from tables.common.templatetags import money, signed, trend
from tables.engine.describe import why_ended
from tables.engine.money import Currency
from tables.engine.outcomes import Outcome
from tables.engine.view import HandView, RoundView, SeatView

_GAPS = ("verdict", "asides", "staked", "net", "balance")


def verdict(view: RoundView, boxes: Sequence[SeatView], shows_totals: bool = True) -> str:
    """Why a player's hands ended as they did, such as "Dealer busts with 24. You win."."""
    hands = [hand for box in boxes for hand in box.hands]
    result = sum(box.net for box in boxes)
    if sum(hand.net for hand in hands) <= 0 < result:
        return f"{_why(view, hands, '', shows_totals).strip()} You win overall.".strip()
    return _why(view, hands, _winner(hands, result), shows_totals)


def _why(view: RoundView, hands: Sequence[HandView], winner: str, shows_totals: bool) -> str:
    """What decided some hands, and then the `winner` unless that is plain already."""
    dealer, hand, is_alone = view.dealer, hands[0], len(hands) == 1
    outcomes = {hand.outcome for hand in hands}
    if outcomes == {Outcome.BLACKJACK}:
        return f"Blackjack! {winner}"
    if outcomes == {Outcome.SURRENDER}:
        return "You surrender."
    if outcomes == {Outcome.BUST}:
        with_total = f" with {hand.total}" * shows_totals
        return f"You bust{with_total}." if is_alone else "Every hand busts."
    if dealer.is_blackjack:
        are_equal = outcomes == {Outcome.PUSH}
        return "Both have blackjack. Push." if are_equal else "Dealer has blackjack."
    compared = [hand for hand in hands if not (hand.is_bust or hand.surrendered)]
    compared = [hand for hand in compared if not hand.is_blackjack]
    if not compared:
        return winner
    if not (shows_totals or view.ran_out):
        return "Dealer busts. " * dealer.is_bust + winner
    if is_alone or dealer.is_bust or view.ran_out:
        return f"{why_ended(view, compared[0])}. {winner}"
    return f"Dealer has {dealer.total.points}. {winner}"


def _winner(hands: Sequence[HandView], result: int) -> str:
    """Who won the hands. Side bets and insurance can turn a win into a worse `result`."""
    net = sum(hand.net for hand in hands)
    if net > 0 and result <= 0:
        won = "Your hand wins" if len(hands) == 1 else "Your hands win"
        return f"{won}, but you {'lose' if result else 'break even'} overall."
    if net:
        return "You win." if net > 0 else "Dealer wins."
    if all(hand.outcome is Outcome.PUSH for hand in hands):
        return "Push."
    return "Your hands break even." if result else "You break even."


@lru_cache(maxsize=1024)
def draw_result(
    view: RoundView, number: int, currency: Currency, balance: int, shows_totals: bool = True
) -> SafeString:
    """The verdict for the player whose own seat this is, what they bet and won, and the balance."""
    boxes = view.boxes(number)
    net = sum(box.net for box in boxes)
    return SafeString(
        _result_outline(trend(net)).format(
            verdict=escape(verdict(view, boxes, shows_totals)),
            asides="".join(f"<span>{aside}</span> " for aside in _asides(boxes, currency)),
            staked=money(sum(box.staked for box in boxes), currency),
            net=money(-net, currency) if net < 0 else signed(net, currency),
            balance=money(balance, currency),
        )
    )


def _asides(boxes: Sequence[SeatView], currency: Currency) -> list[str]:
    """A sentence each on insurance and on side bets, where there were any."""
    asides = []
    if any(box.insurance for box in boxes):
        won = sum(box.insurance_returned - box.insurance for box in boxes)
        asides.append(
            f"Insurance pays {money(won, currency)}." if won > 0 else "Insurance is lost."
        )
    if any(box.sides for box in boxes):
        net = sum(box.side_net for box in boxes)
        result = f"{'won' if net > 0 else 'lost'} {money(abs(net), currency)}"
        asides.append(f"Side bets {result if net else 'broke even'}.")
    return asides


@lru_cache(maxsize=4)
def _result_outline(trend: str) -> str:
    """A result's template as a format string, since filling one costs far less than a rendering."""
    gaps = {name: f"{{{name}}}" for name in _GAPS}
    return render_to_string("felt/result.html", gaps | {"trend": trend})
