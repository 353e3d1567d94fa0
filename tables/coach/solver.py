"""What each move is worth, for any rules and any cards left."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from tables.coach.advice import Advice, DealerEndings, MoveValue
from tables.coach.counts import TEN, Counts, blackjack_partner, count_points
from tables.coach.exact.dealer import dealer_hands
from tables.coach.exact.hands import HandTree
from tables.coach.exact.splits import split_value
from tables.coach.exact.standing import dealer_totals
from tables.coach.reasons import Chances, hand_reason, insurance_reason
from tables.coach.situation import Situation
from tables.engine.cards import TWENTY_ONE, Rank
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import RunOut

ONE_SUIT = count_points(rank.points for rank in Rank)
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
    if situation.hands == 1 and len(situation.hand) == 2 and situation.total.points == TWENTY_ONE:
        return _advise_blackjack(situation)
    approximate = situation.approximate
    if _needs_new_cards(situation):
        situation, approximate = _topped_up(situation), True
    tree = HandTree(situation.rules, situation.hand, situation.up, situation.unseen)
    values = hand_values(situation, tree)
    chances = _chances(situation, tree)
    return _advice(values, lambda move: hand_reason(move, situation, chances, values), approximate)


def hand_values(situation: Situation, tree: HandTree, draw: int = 0) -> dict[Move, float]:
    """The value of each allowed move, where the situation's hand is this draw of the tree."""
    values, clear, moves = tree.values(draw), float(tree.clear[draw]), situation.hand_moves
    if Move.SPLIT in moves:
        values[Move.SPLIT] = split_value(situation)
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
    unseen = _topped_up(situation).unseen if _needs_new_cards(situation) else situation.unseen
    dealer = dealer_hands(situation.up, situation.rules.dealer_hits_soft_17)
    ends = dealer_totals(dealer, np.array(unseen))[DEALER_STANDS:]
    blackjack = _blackjack_chance(situation.up, unseen)
    if situation.rules.hole_card and not situation.is_before_check:
        ends, blackjack = ends / (1 - blackjack), 0.0
    return DealerEndings(tuple(ends.tolist()), blackjack, max(float(1 - blackjack - ends.sum()), 0))


def ranked(values: Mapping[Move, float]) -> tuple[Move, ...]:
    """Moves from the best to the worst."""
    return tuple(sorted(values, key=lambda move: (-round(values[move], 12), CAUTION.index(move))))


def _advice(values: Mapping[Move, float], why: Callable[[Move], str], approximate: bool) -> Advice:
    """Put values and reasons together."""
    options = tuple(MoveValue(move, values[move], why(move)) for move in ranked(values))
    return Advice(options, approximate)


def _advise_insurance(situation: Situation) -> Advice:
    """Value the side bet alone, at the largest stake: the hand fares the same either way."""
    unseen = situation.unseen if any(situation.unseen) else ONE_SUIT
    blackjack = unseen[TEN - 1] / sum(unseen)
    insured = situation.half_bet * (3 * blackjack - 1)
    values = {move: insured if move is Move.INSURE else 0.0 for move in situation.moves}
    return _advice(values, lambda move: insurance_reason(move, blackjack), situation.approximate)


def _advise_blackjack(situation: Situation) -> Advice:
    """Value a blackjack, which a dealer who has not checked may still tie."""
    pays = situation.rules.blackjack_pays
    tie = 0 if situation.rules.hole_card else _blackjack_chance(situation.up, situation.unseen)
    reason = f"Blackjack pays {pays}{', unless the dealer makes one too' if tie else ''}."
    return Advice((MoveValue(Move.STAND, pays.ratio * (1 - tie), reason),), False)


def _blackjack_chance(up: int, unseen: Counts) -> float:
    """The chance that the dealer's other card makes a blackjack."""
    partner = blackjack_partner(up)
    return unseen[partner - 1] / max(sum(unseen), 1) if partner else 0.0


def _topped_up(situation: Situation) -> Situation:
    """The situation with one card of each rank mixed in, to stand for a new shoe."""
    return replace(situation, unseen=tuple(map(sum, zip(situation.unseen, ONE_SUIT, strict=True))))


def _needs_new_cards(situation: Situation) -> bool:
    """Whether the unseen cards can't stand for all that the hand and the dealer may draw."""
    unseen, partner = situation.unseen, blackjack_partner(situation.up)
    if sum(unseen) == (unseen[partner - 1] if partner and situation.rules.hole_card else 0):
        return True
    start = situation.hand[0] if Move.SPLIT in situation.hand_moves else sum(situation.hand)
    needed = TWENTY_ONE - start + DEALER_STANDS - situation.up
    points = sum(value * count for value, count in enumerate(unseen, start=1))
    short = points < needed or situation.cards_left == 0
    return short and situation.rules.run_out is RunOut.RESHUFFLE


def _chances(situation: Situation, tree: HandTree) -> Chances:
    """The facts behind the values."""
    clear, total = float(tree.clear[0]), situation.total.points
    dealer = dealer_hands(situation.up, situation.rules.dealer_hits_soft_17)
    ends = dealer_totals(dealer, np.array(situation.unseen)) / clear
    strong = np.append(tree.totals, 0)[tree.after[0]] >= DEALER_STANDS
    blackjack = float(tree.blackjack[0])
    unchecked = 0.0 if situation.rules.hole_card else blackjack
    return Chances(
        dealer_bust=float(1 - unchecked - ends.sum()),
        win=float(1 - unchecked - ends[total:].sum()),
        push=float(ends[total]),
        bust=float(tree.bust[0]) / clear,
        strong=float(tree.next_clear[0, strong].sum()) / clear,
        blackjack=blackjack if situation.is_before_check else unchecked,
    )
