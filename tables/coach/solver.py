"""What each move is worth, for any rules and any cards left."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import add

import numpy as np

from tables.coach.advice import Advice, DealerEndings, MoveValue
from tables.coach.counts import ACE, Counts, blackjack_partner, count_points
from tables.coach.exact.dealer import ENDINGS
from tables.coach.exact.hands import HandTree, SolvedHands
from tables.coach.exact.splits import Halves, like_halves, split_value
from tables.coach.grade import TIE
from tables.coach.other_hands import first_tree, possible_scenarios, usual_scenario
from tables.coach.reasons import Chances, blackjack_reason, hand_reason, insurance_reason
from tables.coach.situation import Situation
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import RunOut

# Values are called approximate if other hands' draws could move one by more than this.
VISIBLE_DOUBT = 0.00005
# Among equal values, the earlier move is called the best: it is the one that risks less.
CAUTION = (
    Move.DECLINE,
    Move.INSURE,
    Move.PLAY_ON,
    Move.STAND,
    Move.HIT,
    Move.SURRENDER,
    Move.DOUBLE,
    Move.SPLIT,
)


def advise(situation: Situation) -> Advice:
    """Value every allowed move. Once the dealer has checked, the values allow for that.

    >>> from tables.coach import typed_situation
    >>> from tables.engine import STRIP
    >>> advice = advise(typed_situation(STRIP, hand="10 2", dealer="3"))
    >>> advice.best.label, round(advice.values[Move.STAND], 3)
    ('Hit', -0.255)
    """
    if situation.is_insurance:
        return _advise_insurance(situation)
    if _is_blackjack(situation):
        return _advise_blackjack(situation)
    tree = first_tree(situation)
    if situation.may_run_out:
        values = hand_values(situation, tree, halves=usual_scenario(situation).halves)
        possible = [
            hand_values(situation, scenario.tree(situation), halves=scenario.halves)
            for scenario in possible_scenarios(situation)
        ]
    else:
        values, possible = hand_values(situation, tree), []
    chances = _chances(situation, tree)
    reasons = {move: hand_reason(move, situation, chances, values) for move in values}
    return _advice(situation, values, reasons, possible)


def best_move(situation: Situation) -> Move:
    """The `best` of `advise`, many times quicker for one who asks about all the hands of a deal.

    >>> from tables.coach import typed_situation
    >>> from tables.engine import STRIP
    >>> best_move(typed_situation(STRIP, hand="4 5 7", dealer="10")).label
    'Stand'
    """
    if situation.is_insurance or _is_blackjack(situation) or situation.may_run_out:
        return advise(situation).best
    undealt = tuple(map(add, situation.unseen, count_points(situation.hand)))
    tree = _shared_tree(situation.rules, (), situation.up, undealt)
    return ranked(hand_values(situation, tree, tree.find(situation.hand)))[0]


# Every hand of a deal is in the one tree that grows from no cards.
_shared_tree = lru_cache(maxsize=4)(HandTree)


def hand_values(
    situation: Situation, tree: SolvedHands, draw: int = 0, halves: Halves = like_halves
) -> dict[Move, float]:
    """The value of each allowed move, where the situation's hand is this draw of the tree."""
    values, clear, moves = tree.values(draw), float(tree.clear[draw]), situation.hand_moves
    if Move.SPLIT in moves:
        values[Move.SPLIT] = split_value(situation, halves)
    if situation.is_before_check:
        values = {move: value - (1 - clear) for move, value in values.items()}
        values[Move.PLAY_ON] = max(values[move] for move in moves if move in values)
    else:
        values = {move: value / clear for move, value in values.items()}
    forfeit = float(tree.blackjack[draw]) * situation.rules.blackjack_beats_surrender
    values[Move.SURRENDER] = situation.half_bet * (1 - forfeit) - 1
    return {move: values[move] for move in situation.moves}


def dealer_endings(situation: Situation) -> DealerEndings:
    """How the dealer's hand ends if the player takes no more cards."""
    tree = first_tree(situation)
    ends, blackjack = tree.dealer_totals(), float(tree.blackjack[0])
    if situation.rules.hole_card and not situation.is_before_check:
        ends, blackjack = ends / (1 - blackjack), 0.0
    return DealerEndings(tuple(ends.tolist()), blackjack, max(float(1 - blackjack - ends.sum()), 0))


def ranked(values: Mapping[Move, float]) -> tuple[Move, ...]:
    """Moves from the best to the worst."""
    return tuple(sorted(values, key=lambda move: (-round(values[move], 12), CAUTION.index(move))))


def _advice(
    situation: Situation,
    values: Mapping[Move, float],
    reasons: Mapping[Move, str],
    possible: Sequence[Mapping[Move, float]],
) -> Advice:
    """Put values and reasons together, with the other values that are `possible`."""
    moves = ranked(values)
    options = tuple(MoveValue(move, values[move], reasons[move]) for move in moves)
    doubt = max((abs(each[move] - values[move]) for each in possible for move in moves), default=0)
    least = tuple(
        min(max(each.values()) - each[move] for each in (values, *possible)) for move in moves
    )
    is_rough = situation.hole_from_old_shoe or doubt > VISIBLE_DOUBT
    return Advice(options, is_rough, least if doubt > TIE else ())


def _advise_insurance(situation: Situation) -> Advice:
    """Value the side bet alone, at the largest stake: the hand fares the same either way."""
    rules = situation.rules
    chances = [_blackjack_chance(ACE, situation.unseen)]
    if not rules.hole_card and situation.may_run_out:
        # The dealer's second card comes last of all, so it may be a new shoe's, or never come.
        late = _blackjack_chance(ACE, situation.new_shoe) * (rules.run_out is RunOut.RESHUFFLE)
        chances = [*chances, late] if situation.cards_left else [late]
    possible = [
        {
            move: situation.half_bet * (3 * p - 1) if move is Move.INSURE else 0.0
            for move in situation.moves
        }
        for p in chances
    ]
    reasons = {move: insurance_reason(move, chances[0]) for move in situation.moves}
    return _advice(situation, possible[0], reasons, possible)


def _is_blackjack(situation: Situation) -> bool:
    """Whether the hand is 21 in the two cards first dealt."""
    hand = situation.hand
    return situation.hands == 1 and len(hand) == 2 and situation.total.points == TWENTY_ONE


def _advise_blackjack(situation: Situation) -> Advice:
    """Value a blackjack, which a dealer who has not checked may still tie."""
    pays = situation.rules.blackjack_pays
    tie = 0 if situation.rules.hole_card else _blackjack_chance(situation.up, situation.unseen)
    reason = blackjack_reason(pays, may_tie=tie > 0)
    return Advice((MoveValue(Move.STAND, pays.ratio * (1 - tie), reason),), False)


def _blackjack_chance(up: int, unseen: Counts) -> float:
    """The chance that the dealer's other card makes a blackjack."""
    partner = blackjack_partner(up)
    return unseen[partner - 1] / max(sum(unseen), 1) if partner else 0.0


def _chances(situation: Situation, tree: SolvedHands) -> Chances:
    """The facts behind the values."""
    # Before an early surrender, a dealer's blackjack can be certain.
    clear, total = float(tree.clear[0]) or 1.0, situation.total.points
    ends = tree.dealer_totals() / clear
    strong = np.append(tree.totals, 0)[tree.after[0]] >= DEALER_STANDS
    blackjack = float(tree.blackjack[0])
    unchecked = 0.0 if situation.rules.hole_card else blackjack
    return Chances(
        dealer_bust=float(1 - unchecked - ends.sum()),
        win=float(1 - unchecked - ends[total <= ENDINGS].sum()),
        push=float(ends[total == ENDINGS].sum()),
        bust=float(tree.bust[0]) / clear,
        strong=float(tree.next_clear[0, strong].sum()) / clear,
        blackjack=blackjack if situation.is_before_check else unchecked,
    )
