"""One line on each move, from the chances that the solver found."""

from collections.abc import Mapping
from typing import NamedTuple

from tables.coach.counts import card_name
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import RunOut

# A chance below this is only rounding error.
NEVER = 1e-9
EMPTY_SHOE = "the shoe is empty, so a hand that needs a card wins"


class Chances(NamedTuple):
    """What standing leads to, and what the next card does, after any check by the dealer.

    `blackjack` is the chance of a dealer's blackjack that no check has ruled out.
    """

    dealer_bust: float
    win: float
    push: float
    bust: float
    strong: float
    blackjack: float = 0.0


def percent(chance: float) -> str:
    """A chance in whole percent, which never rounds a doubt to a certainty."""
    if NEVER < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - NEVER else f"{abs(chance):.0%}"


def hand_reason(
    move: Move, situation: Situation, chances: Chances, values: Mapping[Move, float]
) -> str:
    """Why a move on a hand is worth what it is."""
    runs_out = situation.rules.run_out is RunOut.HANDS_WIN and situation.may_run_out
    busts = "busts or runs out of cards" if runs_out else "busts"
    dealer_busts = _how_often("does" if runs_out else busts, chances.dealer_bust)
    exposed = chances.blackjack and not situation.rules.hole_card
    risk = " A dealer's blackjack takes both stakes." if exposed else ""
    match move:
        case Move.HIT | Move.DOUBLE | Move.SPLIT if runs_out and not situation.cards_left:
            return f"{EMPTY_SHOE.capitalize()}."
        case Move.STAND if situation.total.points < DEALER_STANDS:
            return f"You win only if the dealer {busts}, and the dealer {dealer_busts}."
        case Move.STAND:
            return f"Your {situation.total} {_results(chances)}."
        case Move.HIT if chances.bust < NEVER:
            why = "your ace can count as 1" if situation.total.soft else "no card left is too big"
            return f"You can't bust: {why}."
        case Move.HIT:
            return f"The next card {_next_card(chances)}."
        case Move.DOUBLE:
            return f"Twice the stake on one last card, which {_next_card(chances)}.{risk}"
        case Move.SPLIT:
            return (
                f"Each {card_name(situation.hand[0])} starts a hand that "
                f"{outlook(values[move] / 2)}, and the dealer "
                f"{_how_often(busts, chances.dealer_bust)}.{risk}"
            )
        case Move.PLAY_ON:
            return (
                f"The dealer {_how_often('has blackjack', chances.blackjack)}. "
                f"Counting that, your hand {outlook(values[move])}."
            )
        case _:
            average = " on average" if exposed and situation.rules.blackjack_beats_surrender else ""
            playing = max(value for other, value in values.items() if other is not move)
            return (
                f"You give up {-values[move]:.0%} of your bet{average}. "
                f"Playing on {outlook(playing)}."
            )


def insurance_reason(move: Move, blackjack: float) -> str:
    """Why insurance is or is not worth taking."""
    if blackjack < NEVER:
        return "No tens are left, so the dealer can't have blackjack."
    if blackjack > 1 - NEVER:
        return "Only tens are left, so the dealer has blackjack."
    if move is Move.INSURE:
        return (
            f"The dealer has blackjack {blackjack:.1%} of the time, "
            "and insurance needs more than 33.3% to pay."
        )
    return f"You stake nothing more, and {1 - blackjack:.1%} of the time there is no blackjack."


def _how_often(does: str, chance: float) -> str:
    """Something that happens, with its chance: "busts 23% of the time", or "never busts"."""
    if NEVER < chance < 1 - NEVER:
        return f"{does} {percent(chance)} of the time"
    return f"{'always' if chance > 0.5 else 'never'} {does}"


def _results(chances: Chances) -> str:
    """How a hand that stands ends, leaving out what can't happen."""
    ends = {"wins": chances.win, "pushes": chances.push, "loses": 1 - chances.win - chances.push}
    first, *others = (does for does in ends if ends[does] > NEVER)
    *parts, last = _how_often(first, ends[first]), *(f"{o} {percent(ends[o])}" for o in others)
    return f"{', '.join(parts)} and {last}" if parts else last


def _next_card(chances: Chances) -> str:
    """What one more card does."""
    busts = _how_often("busts you", chances.bust) if chances.bust > NEVER else "can't bust you"
    if chances.strong < NEVER:
        return busts
    return f"{busts}, and {_how_often('makes 17 or better', chances.strong)}"


def outlook(value: float) -> str:
    """A value in words."""
    if abs(value) < 0.005:
        return "about breaks even"
    return f"{'loses' if value < 0 else 'wins'} {abs(value):.0%} of a bet on average"
