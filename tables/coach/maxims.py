"""A few words on why a move is the best, for a hint's first line."""

from tables.coach.counts import ACE, TEN, blackjack_partner
from tables.coach.reasons import EMPTY_SHOE
from tables.coach.situation import Situation
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import RunOut

DRAWING_MOVES = (Move.HIT, Move.DOUBLE, Move.SPLIT)
WEAK_UP_CARDS = range(2, 7)


def up_name(up: int) -> str:
    """The dealer's up card as it reads in a sentence."""
    return "ace" if up == ACE else str(up)


def short_reason(move: Move, situation: Situation) -> str:
    """Why this move is the best. The last reason for each holds whatever cards are left."""
    points, soft = situation.total
    up, pair = situation.up, situation.hand[0] if Move.SPLIT in situation.hand_moves else None
    weak = up in WEAK_UP_CARDS
    shown, rules = up_name(up), situation.rules
    if rules.run_out is RunOut.HANDS_WIN and not situation.cards_left and move in DRAWING_MOVES:
        return EMPTY_SHOE
    may_double = Move.DOUBLE in situation.moves and points == 11
    unchecked = not rules.hole_card and blackjack_partner(up) is not None
    next_cards = situation.unseen if situation.cards_left else situation.new_shoe
    often_busts = 2 * sum(next_cards[TWENTY_ONE - points :]) > sum(next_cards) and not soft
    reasons = {
        Move.HIT: {
            "doubling would risk two stakes on a dealer's blackjack": may_double and unchecked,
            "you can't bust": soft or points <= 11,
            f"the dealer's {shown} busts too seldom to wait for": not weak and points < 17,
            "the risk of a bust costs less than standing": True,
        },
        Move.STAND: {
            f"{points} is too good to break up": pair is not None and points > DEALER_STANDS,
            "another card would most likely bust you": points >= DEALER_STANDS and often_busts,
            f"another card does {situation.total} more harm than good": points >= DEALER_STANDS,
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
        Move.SURRENDER: {"playing on loses over half your bet on average": True},
        Move.PLAY_ON: {"playing on loses less than surrendering, on average": True},
        Move.INSURE: {"over a third of the cards left are tens": True},
        Move.DECLINE: {"it pays only when over a third of the cards are tens": True},
    }[move]
    return next(words for words, applies in reasons.items() if applies)
