"""The one fact about the cards left that best explains why they overturn the chart."""

from dataclasses import replace
from enum import StrEnum, auto

from tables.coach.counts import POINTS, TEN, full_shoe, total_of, without
from tables.coach.rated.questions import RatedQuestion
from tables.coach.situation import Situation
from tables.coach.solver import dealer_endings
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import Move

STRONG_TOTALS = range(19, TWENTY_ONE + 1)
# A chance must have moved by this many points of percent to be given as the reason.
LEAST_SHIFT = 3


class Odds(StrEnum):
    """A chance that a player can weigh. Each is also the code of its sentence."""

    BUST = auto()
    STRONG = auto()
    DEALER = auto()


# Each chance's moves, from the one that gains least when it rises to the one that gains most.
_FAVOURS = {
    Odds.BUST: (Move.DOUBLE, Move.HIT, Move.STAND, Move.SURRENDER),
    Odds.STRONG: (Move.SURRENDER, Move.STAND, Move.HIT, Move.DOUBLE),
    Odds.DEALER: (Move.SURRENDER, Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT),
}
_NO_DRAW = {Move.STAND, Move.SURRENDER}


def evidence(question: RatedQuestion, usual: Move) -> str:
    """A reason's code and values. It is empty if no one chance has moved the best move's way."""
    now, best = question.situation, question.best
    if question.is_insurance:
        code = "tens" if best is Move.INSURE else "few_tens"
        return f"{code} {now.unseen[TEN - 1]} {sum(now.unseen)}"
    if best is usual:
        return "same_cards"
    full = replace(now, unseen=without(full_shoe(now.rules.decks), [now.up]))

    def shift(odds: Odds) -> int:
        """How far a chance has moved in favour of the best move."""
        order = _FAVOURS[odds]
        if not {best, usual} <= set(order) or (
            odds is not Odds.DEALER and {best, usual} == _NO_DRAW
        ):
            return 0
        rise = _percent(odds, now) - _percent(odds, full)
        return rise if order.index(best) > order.index(usual) else -rise

    odds = max(Odds, key=shift)
    is_telling = shift(odds) >= LEAST_SHIFT
    return f"{odds} {usual} {_percent(odds, now)} {_percent(odds, full)}" if is_telling else ""


def _percent(odds: Odds, situation: Situation) -> int:
    """A chance in whole percent."""
    if odds is Odds.DEALER:
        return round(100 * dealer_endings(situation).bust)
    totals = [total_of((*situation.hand, points)).points for points in POINTS]
    counted = [
        total > TWENTY_ONE if odds is Odds.BUST else total in STRONG_TOTALS for total in totals
    ]
    cards = sum(held for held, counts in zip(situation.unseen, counted, strict=True) if counts)
    return round(100 * cards / sum(situation.unseen))
