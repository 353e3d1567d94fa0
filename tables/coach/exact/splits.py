"""The value of a split, on the scale of `SolvedHands`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from tables.coach.counts import ACE, POINTS, without
from tables.coach.exact.hands import HandTree, SolvedHands
from tables.coach.situation import Situation
from tables.engine.cards import TWENTY_ONE

# Gives the values of the hands that start with one of the pair: one tree, if they fare alike.
Halves = Callable[[Situation], Sequence[SolvedHands]]


class SplitHand(NamedTuple):
    """What one split hand is worth: before its second card, and if that makes a pair again."""

    fresh: float
    paired: float


class Resplit(NamedTuple):
    """What splitting once more gains: the first time, and the change with each pair card gone."""

    first: float
    step: float


class SecondCard(NamedTuple):
    """A hand about to get its second card, after some that `paired` and `others` that did not.

    `chance` is that of coming to this, and `again` that of a pair now.
    """

    paired: int
    others: int
    chance: float
    again: float


def like_halves(situation: Situation) -> Sequence[SolvedHands]:
    """The values of either hand of a split, where the shoe can't run out."""
    return [HandTree(situation.rules, situation.hand[:1], situation.up, situation.unseen)]


def split_value(situation: Situation, halves: Halves) -> float:
    """The better of always and never splitting again, as far as the rules and the money allow."""
    card, rules = situation.hand[0], situation.rules
    hand = _mean_hand(situation, halves)
    splits = situation.spare_bets
    if rules.max_hands:
        splits = min(splits, rules.max_hands - situation.hands)
    last_split = splits <= 1 and not situation.waiting
    final = last_split or (card == ACE and rules.split_aces_one_card and not rules.resplit_aces)
    if final or not situation.unseen[card - 1] or situation.cards_left <= 1:
        return 2 * hand.fresh
    resplit = _resplit(situation, halves, hand)
    gain = _resplit_gain(situation, resplit, hands=2 + situation.waiting, splits=splits - 1)
    # Hands that wait their turn could have used the remaining splits without this one.
    forgone = _resplit_gain(situation, resplit, hands=situation.waiting, splits=splits)
    return 2 * hand.fresh + max(gain, 0.0) - max(forgone, 0.0)


def resplitting_value(situation: Situation, halves: Halves, resplits: int) -> float:
    """A first split's value to one who splits again up to so many times, be it wise or not."""
    hand = _mean_hand(situation, halves)
    if not resplits:
        return 2 * hand.fresh
    resplit = _resplit(situation, halves, hand)
    return 2 * hand.fresh + _resplit_gain(situation, resplit, hands=2, splits=resplits)


def second_cards(situation: Situation, *, hands: int, splits: int) -> Iterator[SecondCard]:
    """Deal to `hands` one-card hands, splitting each pair, while any of `splits` are left."""
    cards = sum(situation.unseen)
    pairs = situation.unseen[situation.hand[0] - 1]
    # The chance that, of the second cards dealt so far, this many have made a pair.
    chances = {0: 1.0} if hands and splits > 0 else {}
    dealt = 0
    while chances and dealt < cards - 1:
        following: defaultdict[int, float] = defaultdict(float)
        for paired, chance in chances.items():
            others = dealt - paired
            again = (pairs - paired) / (cards - dealt)
            yield SecondCard(paired, others, chance, again)
            if paired + 1 < min(splits, pairs):
                following[paired + 1] += chance * again
            if others + 1 < hands + paired and again < 1:
                following[paired] += chance * (1 - again)
        chances = following
        dealt += 1


def _mean_hand(situation: Situation, halves: Halves) -> SplitHand:
    """What a hand of the split is worth on average."""
    fresh, paired = zip(*(_split_hand(situation, tree) for tree in halves(situation)), strict=True)
    return SplitHand(fmean(fresh), fmean(paired))


def _split_hand(situation: Situation, tree: SolvedHands) -> SplitHand:
    """Play one of the pair as well as can be, short of splitting it again."""
    card, rules = situation.hand[0], situation.rules
    one_card = card == ACE and rules.split_aces_one_card
    may_double = rules.double_after_split and situation.spare_bets > 1

    def played(draw: int) -> float:
        """The value of the hand with its second card."""
        total = int(tree.totals[draw])
        if one_card or (total == TWENTY_ONE and rules.stands_on_21):
            return float(tree.stand[draw])
        if may_double and rules.double_on.allows(total):
            return max(float(tree.best[draw]), tree.double(draw))
        return float(tree.best[draw])

    values = [played(tree.find([second])) for second in POINTS]
    return SplitHand(float(tree.next_card[0] @ values + tree.run_out[0]), values[card - 1])


def _resplit(situation: Situation, halves: Halves, hand: SplitHand) -> Resplit:
    """Compare a hand of the split with one that knows of a third pair card."""
    card = situation.hand[0]
    later = _mean_hand(replace(situation, unseen=without(situation.unseen, [card])), halves)
    first = 2 * later.fresh - hand.paired
    step = 2 * (later.fresh - hand.fresh) - (later.paired - hand.paired)
    return Resplit(first, step if situation.unseen[card - 1] > 1 else 0.0)


def _resplit_gain(situation: Situation, resplit: Resplit, *, hands: int, splits: int) -> float:
    """What splitting at every chance adds to `hands` one-card hands. It may be a loss."""
    cards = sum(situation.unseen)
    pairs = situation.unseen[situation.hand[0] - 1]
    gain = 0.0
    for paired, others, chance, again in second_cards(situation, hands=hands, splits=splits):
        # A card known not to pair leaves the rest richer in those that do.
        richer = others * (pairs - paired - 1) / max(cards - pairs, 1)
        gain += chance * again * (resplit.first + resplit.step * (paired - richer))
    return gain
