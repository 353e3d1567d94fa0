"""Why the best move is the best: a few words for a hint, and the answer to a mistake."""

from typing import NamedTuple

from tables.coach.advice import Advice
from tables.coach.cells import Cell, Section
from tables.coach.counts import ACE, TEN, blackjack_partner, total_of
from tables.coach.situation import Situation
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import Rules, RunOut

DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.PLAY_ON: "playing on",
    Move.INSURE: "taking insurance",
    Move.DECLINE: "declining insurance",
}
_BEFORE_HAND = {Move.STAND: " on ", Move.PLAY_ON: " with "}
DRAWING_MOVES = (Move.HIT, Move.DOUBLE, Move.SPLIT)
WEAK_UP_CARDS = range(2, 7)
_NEARLY_EQUAL = "it does a little better than {doing}"
# By the signs of the best move's value and of the one made.
_COMPARISONS = {
    (1, 1): "it wins {best} of a bet on average, while {doing} wins {made}",
    (1, 0): "it wins {best} of a bet on average, while {doing} about breaks even",
    (1, -1): "it wins {best} of a bet on average, while {doing} loses {made}",
    (0, -1): "it about breaks even, while {doing} loses {made} of a bet on average",
    (-1, -1): "it loses {best} of a bet on average, while {doing} loses {made}",
}


class _Worth(NamedTuple):
    """Whether a move wins, loses or breaks even, and by how much."""

    sign: int
    size: str


def doing(move: Move, hand: str) -> str:
    """A move made on a hand, such as "standing on 16". Insurance names no hand."""
    named = "" if move in INSURANCE_MOVES else _BEFORE_HAND.get(move, " ") + hand
    return DOING[move] + named


def correction(cell: Cell, made: Move, chart_move: Move, advice: Advice, rules: Rules) -> str:
    """The best move, and why it beats the one made.

    >>> from tables.coach import advise, typed_situation
    >>> from tables.engine import LONDON
    >>> asked = typed_situation(LONDON, hand="6 5", dealer="10")
    >>> correction(Cell.of(asked), Move.DOUBLE, Move.HIT, advise(asked), LONDON)
    "Hit: with no hole card, a dealer's blackjack would take both stakes."
    """
    best = advice.best
    if cell.section is Section.INSURANCE:
        share = "over" if best is Move.INSURE else "under"
        why = f"the dealer has blackjack {share} a third of the time"
    elif best is not chart_move:
        why = f"with these cards left, {comparison(made, advice)}"
    elif Move.SURRENDER in (made, best):
        why = comparison(made, advice)
    elif made in (Move.DOUBLE, Move.SPLIT) and _risks_both_stakes(cell, best, rules):
        why = "with no hole card, a dealer's blackjack would take both stakes"
    else:
        why = _usual_reason(cell, made, advice)
    return f"{best.label}: {why}."


def comparison(made: Move, advice: Advice) -> str:
    """The two moves' values side by side, which holds whatever cards are left."""
    ours, theirs = _worth(advice.values[advice.best]), _worth(advice.values[made])
    signs = ours.sign, theirs.sign
    words = _COMPARISONS[signs] if ours != theirs and signs in _COMPARISONS else _NEARLY_EQUAL
    return words.format(best=ours.size, doing=DOING[made], made=theirs.size)


def _worth(value: float) -> _Worth:
    """A value as it is told, to a whole percent of a bet."""
    if abs(value) < 0.005:
        return _Worth(0, "")
    return _Worth(-1 if value < 0 else 1, f"{abs(value):.0%}")


def _risks_both_stakes(cell: Cell, best: Move, rules: Rules) -> bool:
    """Whether this is a hand to double or split, but for a blackjack that nobody checked for."""
    unchecked = not rules.hole_card and blackjack_partner(cell.up) is not None
    is_pair = cell.section is Section.PAIR
    is_tempting = cell.row in (ACE, 8) if is_pair else cell[:2] == (Section.HARD, 11)
    return unchecked and is_tempting and best is Move.HIT


def _usual_reason(cell: Cell, made: Move, advice: Advice) -> str:
    """Why the chart's move is better. Each reason follows from the hand and the order of values."""
    total, best, shown = total_of(cell.hands[0]), advice.best, _up_name(cell.up)
    points, soft = total
    is_stiff = not soft and 11 < points < DEALER_STANDS
    pair = "aces" if cell.row == ACE else f"{cell.row}s"
    reasons = {
        (Move.STAND, Move.HIT): {
            f"you can't bust, and {total} is too weak to stand on": soft or points <= 11,
            f"{points} needs the dealer's {shown} to bust, which is too rare": is_stiff,
            f"standing on {total} loses more than the risk of a bust": True,
        },
        (Move.HIT, Move.STAND): {
            f"on {total}, another card does more harm than good": not is_stiff,
            f"don't risk a bust when the dealer's {shown} is weak": cell.up in WEAK_UP_CARDS,
            f"another card costs more than waiting on {total}": True,
        },
        (Move.DOUBLE, Move.HIT): {
            "a double stakes more on one card, which tends to lose": advice.values[made] < 0,
            "a double gets only one card, and you may need more": True,
        },
        (Move.DOUBLE, Move.STAND): {
            f"a double must take a card, and {total} is better without": True
        },
        (Move.HIT, Move.DOUBLE): {"one card wins often enough to stake twice as much": True},
        (Move.STAND, Move.DOUBLE): {f"one card at twice the stake beats standing on {total}": True},
        (Move.SPLIT, Move.STAND): {f"{total} is too good to break up": advice.values[best] > 0},
    }.get((made, best), {})
    if made is Move.SPLIT:
        reasons[f"two {pair} do better together, as {total}, than apart"] = True
    if best is Move.SPLIT:
        reasons[f"two {pair} do better apart than {doing(made, str(total))}"] = True
    return next(filter(reasons.get, reasons), comparison(made, advice))


def _up_name(up: int) -> str:
    """The dealer's up card as it reads in a sentence."""
    return "ace" if up == ACE else str(up)


def short_reason(move: Move, situation: Situation) -> str:
    """Why this move is the best. The last reason for each holds whatever cards are left."""
    points, soft = situation.total
    up, pair = situation.up, situation.hand[0] if Move.SPLIT in situation.hand_moves else None
    weak = up in WEAK_UP_CARDS
    shown, rules = _up_name(up), situation.rules
    if rules.run_out is RunOut.HANDS_WIN and not situation.cards_left and move in DRAWING_MOVES:
        return "The shoe is empty, so a hand that needs a card wins."
    may_double = Move.DOUBLE in situation.moves and points == 11
    unchecked = not rules.hole_card and blackjack_partner(up) is not None
    next_cards = situation.unseen if situation.cards_left else situation.new_shoe
    often_busts = 2 * sum(next_cards[TWENTY_ONE - points :]) > sum(next_cards) and not soft
    reasons = {
        Move.HIT: {
            "Doubling would risk two stakes on a dealer's blackjack.": may_double and unchecked,
            "You can't bust.": soft or points <= 11,
            f"The dealer's {shown} busts too seldom to wait for.": not weak and points < 17,
            "The risk of a bust costs less than standing.": True,
        },
        Move.STAND: {
            f"{points} is too good to break up.": pair is not None and points > DEALER_STANDS,
            "Another card would most likely bust you.": points >= DEALER_STANDS and often_busts,
            "Another card does more harm than good.": points >= DEALER_STANDS,
            f"Let the dealer's {shown} take the risk of a bust.": weak,
            "With these cards left, drawing loses more.": True,
        },
        Move.DOUBLE: {
            f"One card often turns {points} into a winner.": points in (10, 11),
            f"You can't bust, and the dealer's {shown} is weak.": weak and (soft or points <= 11),
            "One card wins often enough to stake more.": True,
        },
        Move.SPLIT: {
            "Each ace starts at 11.": pair == ACE,
            "Two 8s start better than one 16.": pair == 8,
            f"Play two hands against the dealer's weak {shown}.": weak and pair != TEN,
            "Two hands do better than this one.": True,
        },
        Move.SURRENDER: {"Playing on loses over half your bet on average.": True},
        Move.PLAY_ON: {"Playing on loses less than surrendering, on average.": True},
        Move.INSURE: {"Over a third of the cards left are tens.": True},
        Move.DECLINE: {"It pays only when over a third of the cards are tens.": True},
    }[move]
    return next(words for words, applies in reasons.items() if applies)
