"""A few words on why a move is the best, for a hint's first line and the coach at a table."""

from tables.coach.counts import ACE, TEN
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS

WEAK_UP_CARDS = range(2, 7)


def advice_line(move: Move, situation: Situation) -> str:
    """The best move with its reason. It needs no solver.

    >>> from tables.coach import typed_situation
    >>> from tables.engine import STRIP
    >>> advice_line(Move.HIT, typed_situation(STRIP, hand="5 2", dealer="K"))
    "Hit: you can't bust."
    """
    return f"{move.label}: {short_reason(move, situation)}."


def short_reason(move: Move, situation: Situation) -> str:
    """Why this move is the best. The last reason for each holds whatever cards are left."""
    points, soft = situation.total
    up, pair = situation.up, situation.hand[0] if Move.SPLIT in situation.hand_moves else None
    weak = up in WEAK_UP_CARDS
    shown = "ace" if up == ACE else up
    reasons = {
        Move.HIT: {
            "you can't bust": soft or points <= 11,
            f"the dealer's {shown} busts too seldom to wait for": not weak and points < 17,
            "the risk of a bust costs less than standing": True,
        },
        Move.STAND: {
            f"{points} is too good to break up": pair is not None and points > DEALER_STANDS,
            "another card would most likely bust you": points >= DEALER_STANDS and not soft,
            f"another card is unlikely to improve {points}": points >= DEALER_STANDS,
            f"let the dealer's {shown} take the risk of a bust": weak,
            "with these cards left, drawing loses more": True,
        },
        Move.DOUBLE: {
            f"one card often turns {points} into a winner": points in (10, 11),
            f"you can't bust, and the dealer's {shown} is weak": weak and (soft or points <= 11),
            "one card wins often enough to stake more": True,
        },
        Move.SPLIT: {
            "each ace starts at 11": pair == ACE,
            "two 8s start better than one 16": pair == 8,
            f"play two hands against the dealer's weak {shown}": weak and pair != TEN,
            "two hands do better than this one": True,
        },
        Move.SURRENDER: {"playing on loses more than half your bet": True},
        Move.PLAY_ON: {"this hand is worth more than half your bet": True},
        Move.INSURE: {"over a third of the cards left are tens": True},
        Move.DECLINE: {"it pays only when over a third of the cards are tens": True},
    }[move]
    return next(words for words, applies in reasons.items() if applies)
