"""One line on each move, from the chances that the solver found."""

from collections.abc import Mapping
from typing import NamedTuple

from tables.coach.counts import card_name
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS


class Chances(NamedTuple):
    """What standing leads to, and what the next card does, given no dealer's blackjack."""

    dealer_bust: float
    win: float
    push: float
    bust: float
    strong: float


def percent(chance: float) -> str:
    """A chance in whole percent, which never rounds a doubt to a certainty."""
    if 1e-9 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{abs(chance):.0%}"


def hand_reason(
    move: Move, situation: Situation, chances: Chances, values: Mapping[Move, float]
) -> str:
    """Why a move on a hand is worth what it is."""
    dealer_busts = f"the dealer busts {percent(chances.dealer_bust)} of the time"
    match move:
        case Move.STAND if situation.total.points < DEALER_STANDS:
            return f"You win only on a dealer's bust, and {dealer_busts}."
        case Move.STAND:
            lose = percent(1 - chances.win - chances.push)
            return (
                f"Your {situation.total} wins {percent(chances.win)} of the time, "
                f"pushes {percent(chances.push)} and loses {lose}."
            )
        case Move.HIT:
            return f"The next card {_next_card(chances)}."
        case Move.DOUBLE:
            return f"Twice the stake on one last card, which {_next_card(chances)}."
        case Move.SPLIT:
            return (
                f"Each {card_name(situation.hand[0])} starts a hand that "
                f"{_outlook(values[move] / 2)}, and {dealer_busts}."
            )
        case _:
            playing = max(value for other, value in values.items() if other is not move)
            return (
                f"You give up {-values[move]:.0%} of your bet, "
                f"where playing on at best {_outlook(playing)}."
            )


def insurance_reason(move: Move, blackjack: float) -> str:
    """Why insurance is or is not worth taking."""
    if move is Move.INSURE:
        return (
            f"The dealer has blackjack {blackjack:.1%} of the time, "
            "and insurance needs more than 33.3% to pay."
        )
    return f"You stake nothing more, and {1 - blackjack:.1%} of the time there is no blackjack."


def _next_card(chances: Chances) -> str:
    """What one more card does."""
    strong = percent(chances.strong)
    if not chances.bust:
        return f"can't bust you, and {strong} of the time leaves you on 17 to 21"
    busts = f"busts you {percent(chances.bust)} of the time"
    return f"{busts}, and {strong} of the time leaves you on 17 to 21" if chances.strong else busts


def _outlook(value: float) -> str:
    """A value in words."""
    return f"{'loses' if value < 0 else 'wins'} {abs(value):.0%} of a bet on average"
