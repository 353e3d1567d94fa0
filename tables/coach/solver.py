"""What each move is worth, for any rules and any cards left."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from tables.coach.advice import Advice, MoveValue
from tables.coach.counts import TEN, blackjack_partner, count_points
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
CAUTION = (Move.DECLINE, Move.INSURE, Move.STAND, Move.HIT, Move.SURRENDER, Move.DOUBLE, Move.SPLIT)


def advise(situation: Situation) -> Advice:
    """Value every allowed move. Moves on a hand assume that the dealer has no blackjack."""
    if situation.is_insurance:
        return _advise_insurance(situation)
    if situation.hands == 1 and len(situation.hand) == 2 and situation.total.points == TWENTY_ONE:
        pays = situation.rules.blackjack_pays
        return Advice((MoveValue(Move.STAND, pays.ratio, f"Blackjack pays {pays}."),), False)
    approximate = situation.approximate
    if _needs_new_cards(situation):
        topped_up = tuple(map(sum, zip(situation.unseen, ONE_SUIT, strict=True)))
        situation, approximate = replace(situation, unseen=topped_up), True
    tree = HandTree(situation.rules, situation.hand, situation.up, situation.unseen)
    values = hand_values(situation, tree)
    chances = _chances(situation, tree)
    return _advice(values, lambda move: hand_reason(move, situation, chances, values), approximate)


def hand_values(situation: Situation, tree: HandTree, draw: int = 0) -> dict[Move, float]:
    """The value of each allowed move, where the situation's hand is this draw of the tree."""
    values = tree.values(draw)
    if Move.SPLIT in situation.moves:
        values[Move.SPLIT] = split_value(situation)
    values = {move: value / float(tree.clear[draw]) for move, value in values.items()}
    values[Move.SURRENDER] = situation.half_bet - 1
    return {move: values[move] for move in situation.moves}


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


def _needs_new_cards(situation: Situation) -> bool:
    """Whether the unseen cards can't stand for all that the hand and the dealer may draw."""
    unseen, partner = situation.unseen, blackjack_partner(situation.up)
    if sum(unseen) == (unseen[partner - 1] if partner else 0):
        return True
    start = situation.hand[0] if Move.SPLIT in situation.moves else sum(situation.hand)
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
    return Chances(
        dealer_bust=float(1 - ends.sum()),
        win=float(1 - ends[total:].sum()),
        push=float(ends[total]),
        bust=float(tree.bust[0]) / clear,
        strong=float(tree.next_clear[0, strong].sum()) / clear,
    )
