"""One line on each move, from the chances that the solver found.

A line is made, and stored, as the codes of its sentences with their values:
`double_mixed 31 38;both_stakes`.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tables.coach.counts import card_name
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import Payout, RunOut

# A chance below this is only rounding error.
NEVER = 1e-9

# Stored grades hold these codes, so reword one freely, but never remove it or change its values.
SENTENCES = {
    "empty_shoe": "The shoe is empty, so a hand that needs a card wins.",
    "blackjack": "Blackjack pays {}.",
    "blackjack_may_tie": "Blackjack pays {}, unless the dealer makes one too.",
    "need_bust": "You win only if the dealer busts, and the dealer busts {}% of the time.",
    "need_bust_always": "You win only if the dealer busts, and the dealer always busts.",
    "need_bust_never": "You win only if the dealer busts, and the dealer never busts.",
    "need_end": (
        "You win only if the dealer busts or runs out of cards, "
        "and the dealer does {}% of the time."
    ),
    "need_end_always": (
        "You win only if the dealer busts or runs out of cards, and the dealer always does."
    ),
    "need_end_never": (
        "You win only if the dealer busts or runs out of cards, and the dealer never does."
    ),
    "win_push_lose": "Your {} wins {}% of the time, pushes {}% and loses {}%.",
    "win_push": "Your {} wins {}% of the time and pushes {}%.",
    "win_lose": "Your {} wins {}% of the time and loses {}%.",
    "push_lose": "Your {} pushes {}% of the time and loses {}%.",
    "win": "Your {} always wins.",
    "push": "Your {} always pushes.",
    "lose": "Your {} always loses.",
    "hit_soft": "You can't bust: your ace can count as 1.",
    "hit_safe": "You can't bust: no card left is too big.",
    "hit_bust": "The next card busts you {}% of the time.",
    "hit_bust_always": "The next card always busts you.",
    "hit_mixed": "The next card busts you {}% of the time, and makes 17 or better {}% of the time.",
    "double_bust": "Twice the stake on one last card, which busts you {}% of the time.",
    "double_bust_always": "Twice the stake on one last card, which always busts you.",
    "double_mixed": (
        "Twice the stake on one last card, which busts you {}% of the time, "
        "and makes 17 or better {}% of the time."
    ),
    "double_strong": (
        "Twice the stake on one last card, which can't bust you, "
        "and makes 17 or better {}% of the time."
    ),
    "double_strong_always": (
        "Twice the stake on one last card, which can't bust you, and always makes 17 or better."
    ),
    "double_strong_never": "Twice the stake on one last card, which can't bust you.",
    "both_stakes": "A dealer's blackjack takes both stakes.",
    # A split's line is one of the next three clauses, then one of the six after them.
    "split_wins": "Each {} starts a hand that wins {}% of a bet on average,",
    "split_loses": "Each {} starts a hand that loses {}% of a bet on average,",
    "split_even": "Each {} starts a hand that about breaks even,",
    "dealer_bust": "and the dealer busts {}% of the time.",
    "dealer_bust_always": "and the dealer always busts.",
    "dealer_bust_never": "and the dealer never busts.",
    "dealer_end": "and the dealer busts or runs out of cards {}% of the time.",
    "dealer_end_always": "and the dealer always busts or runs out of cards.",
    "dealer_end_never": "and the dealer never busts or runs out of cards.",
    "dealer_blackjack": "The dealer has blackjack {}% of the time.",
    "dealer_blackjack_always": "The dealer always has blackjack.",
    "dealer_blackjack_never": "The dealer never has blackjack.",
    "hand_wins": "Counting that, your hand wins {}% of a bet on average.",
    "hand_loses": "Counting that, your hand loses {}% of a bet on average.",
    "hand_even": "Counting that, your hand about breaks even.",
    "give_up": "You give up {}% of your bet.",
    "give_up_on_average": "You give up {}% of your bet on average.",
    "playing_wins": "Playing on wins {}% of a bet on average.",
    "playing_loses": "Playing on loses {}% of a bet on average.",
    "playing_even": "Playing on about breaks even.",
    "no_tens": "No tens are left, so the dealer can't have blackjack.",
    "only_tens": "Only tens are left, so the dealer has blackjack.",
    "insure": (
        "The dealer has blackjack {}% of the time, and insurance needs more than 33.3% to pay."
    ),
    "decline": "You stake nothing more, and {}% of the time there is no blackjack.",
}
# The values that are not shown as they are stored.
_VALUES = {
    "<1": "under 1",
    ">99": "over 99",
    **{f"{points}s": f"soft {points}" for points in range(DEALER_STANDS, 22)},
    **{pays.replace(" to ", ":"): pays.value for pays in Payout},
}


class Reason(str):
    """A line in words, which keeps the `codes` that it was worded from."""

    codes: str

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(codes: str) -> "Reason":
        """Put codes and their values into words.

        >>> Reason.of("win_push 20s >99 <1")
        'Your soft 20 wins over 99% of the time and pushes under 1%.'
        """
        reason = Reason(
            " ".join(
                SENTENCES[code].format(*(_VALUES.get(value, value) for value in values))
                for code, *values in map(str.split, codes.split(";"))
            )
        )
        reason.codes = codes
        return reason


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


def hand_reason(
    move: Move, situation: Situation, chances: Chances, values: Mapping[Move, float]
) -> Reason:
    """Why a move on a hand is worth what it is."""
    rules, total = situation.rules, situation.total
    runs_out = rules.run_out is RunOut.HANDS_WIN and situation.may_run_out
    exposed = chances.blackjack and not rules.hole_card
    risk = ["both_stakes"] if exposed else []
    match move:
        case Move.HIT | Move.DOUBLE | Move.SPLIT if runs_out and not situation.cards_left:
            codes = ["empty_shoe"]
        case Move.STAND if total.points < DEALER_STANDS:
            codes = [_how_often("need_end" if runs_out else "need_bust", chances.dealer_bust)]
        case Move.STAND:
            codes = [_results(f"{total.points}{'s' * total.soft}", chances)]
        case Move.HIT if chances.bust < NEVER:
            codes = ["hit_soft" if total.soft else "hit_safe"]
        case Move.DOUBLE if chances.bust < NEVER:
            codes = [_how_often("double_strong", chances.strong), *risk]
        case Move.HIT:
            codes = [_risky_card(move, chances)]
        case Move.DOUBLE:
            codes = [_risky_card(move, chances), *risk]
        case Move.SPLIT:
            dealer = _how_often("dealer_end" if runs_out else "dealer_bust", chances.dealer_bust)
            codes = [_worth("split", values[move] / 2, card_name(situation.hand[0])), dealer, *risk]
        case Move.PLAY_ON:
            codes = [
                _how_often("dealer_blackjack", chances.blackjack),
                _worth("hand", values[move]),
            ]
        case _:
            code = (
                "give_up_on_average" if exposed and rules.blackjack_beats_surrender else "give_up"
            )
            playing = max(value for other, value in values.items() if other is not move)
            codes = [f"{code} {-100 * values[move]:.0f}", _worth("playing", playing)]
    return Reason.of(";".join(codes))


def insurance_reason(move: Move, blackjack: float) -> Reason:
    """Why insurance is or is not worth taking."""
    if not NEVER < blackjack < 1 - NEVER:
        return Reason.of("only_tens" if blackjack > 0.5 else "no_tens")
    return Reason.of(f"{move} {100 * (blackjack if move is Move.INSURE else 1 - blackjack):.1f}")


def blackjack_reason(pays: Payout, *, may_tie: bool) -> Reason:
    """What a blackjack is worth."""
    return Reason.of(
        f"{'blackjack_may_tie' if may_tie else 'blackjack'} {pays.replace(' to ', ':')}"
    )


def _percent(chance: float) -> str:
    """A chance in whole percent, which never rounds a doubt to a certainty."""
    return "<1" if chance < 0.01 else ">99" if chance > 0.99 else f"{100 * chance:.0f}"


def _how_often(code: str, chance: float) -> str:
    """A code with its chance, or its form for what always or never happens."""
    if NEVER < chance < 1 - NEVER:
        return f"{code} {_percent(chance)}"
    return f"{code}_always" if chance > 0.5 else f"{code}_never"


def _worth(code: str, value: float, *before: str) -> str:
    """A code's form for a gain, a loss or neither, with any values that come `before` its size."""
    if abs(value) < 0.005:
        return " ".join([f"{code}_even", *before])
    form = f"{code}_loses" if value < 0 else f"{code}_wins"
    return " ".join([form, *before, f"{100 * abs(value):.0f}"])


def _results(total: str, chances: Chances) -> str:
    """How a hand that stands ends, leaving out what can't happen."""
    ends = {"win": chances.win, "push": chances.push, "lose": 1 - chances.win - chances.push}
    possible = {end: _percent(chance) for end, chance in ends.items() if chance > NEVER}
    return " ".join(["_".join(possible), total, *(possible.values() if len(possible) > 1 else ())])


def _risky_card(move: Move, chances: Chances) -> str:
    """What one more card does to a hand that it may bust."""
    if chances.strong < NEVER:
        return _how_often(f"{move}_bust", chances.bust)
    return f"{move}_mixed {_percent(chances.bust)} {_percent(chances.strong)}"
