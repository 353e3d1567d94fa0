"""Why the best move beats the one that was made."""

from tables.coach.advice import Advice
from tables.coach.cells import Cell, Section
from tables.coach.counts import ACE, blackjack_partner, total_of
from tables.coach.maxims import WEAK_UP_CARDS, up_name
from tables.coach.reasons import outlook
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import Rules

_DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.PLAY_ON: "playing on",
}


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
        why = f"with these cards left, {_comparison(made, advice)}"
    elif Move.SURRENDER in (made, best):
        why = _comparison(made, advice)
    elif made in (Move.DOUBLE, Move.SPLIT) and _risks_both_stakes(cell, best, rules):
        why = "with no hole card, a dealer's blackjack would take both stakes"
    else:
        why = _usual_reason(cell, made, advice)
    return f"{best.label}: {why}."


def _comparison(made: Move, advice: Advice) -> str:
    """The two moves' values side by side, which holds whatever cards are left."""
    ours, theirs = outlook(advice.values[advice.best]), outlook(advice.values[made])
    if ours == theirs:
        return f"it does a little better than {_DOING[made]}"
    unit = " of a bet on average"
    return f"it {ours}, while {_DOING[made]} {theirs.removesuffix(unit * ours.endswith(unit))}"


def _risks_both_stakes(cell: Cell, best: Move, rules: Rules) -> bool:
    """Whether this is a hand to double or split, but for a blackjack that nobody checked for."""
    unchecked = not rules.hole_card and blackjack_partner(cell.up) is not None
    is_pair = cell.section is Section.PAIR
    is_tempting = cell.row in (ACE, 8) if is_pair else cell[:2] == (Section.HARD, 11)
    return unchecked and is_tempting and best is Move.HIT


def _usual_reason(cell: Cell, made: Move, advice: Advice) -> str:
    """Why the chart's move is better. Each reason follows from the hand and the order of values."""
    total, best, shown = total_of(cell.hands[0]), advice.best, up_name(cell.up)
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
            f"another card does {total} more harm than good": not is_stiff,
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
        doing = "standing on" if made is Move.STAND else _DOING[made]
        reasons[f"two {pair} do better apart than {doing} {total}"] = True
    return next(filter(reasons.get, reasons), _comparison(made, advice))
