"""The ways in which other hands may share the last cards of a shoe, and the hand's tree in each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from tables.coach.exact.hands import HandTree, SolvedHands
from tables.coach.exact.shoe_end import ShoeEnd
from tables.coach.situation import SPLIT_HAND_DRAWS, Situation
from tables.engine.inputs import Move

# The chance of each number of cards being taken.
Taken = tuple[tuple[int, float], ...]


class Scenario(NamedTuple):
    """What hands that play later take from the shoe, and what the other half of a split takes."""

    taken: Taken
    other_half: int

    def tree(self, situation: Situation) -> SolvedHands:
        """The values of the hand as it is."""
        return _end_tree(situation, 0, self.taken)

    def halves(self, situation: Situation) -> Sequence[SolvedHands]:
        """The values of the first and the second hand of a split."""
        half = replace(situation, hand=situation.hand[:1])
        later = tuple((cards + self.other_half, chance) for cards, chance in self.taken)
        return _end_tree(half, 0, later), _end_tree(half, self.other_half, self.taken)


def first_tree(situation: Situation) -> SolvedHands:
    """The values of a hand, with other hands taking what they usually do."""
    if situation.may_run_out:
        return usual_scenario(situation).tree(situation)
    return HandTree(situation.rules, situation.hand, situation.up, situation.unseen)


def usual_scenario(situation: Situation) -> Scenario:
    """Every scenario together, weighted so that a later hand draws one card on average."""
    draws = situation.later_draws
    most = len(draws) - 1
    each = (situation.later_hands + situation.waiting) / max(most, 1)
    taken = tuple(
        (cards, comb(most, n) * each**n * (1 - each) ** (most - n)) for n, cards in enumerate(draws)
    )
    return Scenario(taken, SPLIT_HAND_DRAWS[len(SPLIT_HAND_DRAWS) // 2])


def possible_scenarios(situation: Situation) -> list[Scenario]:
    """One scenario for each number of cards that other hands may take."""
    draws = {min(cards, situation.cards_left) for cards in situation.later_draws}
    halves = SPLIT_HAND_DRAWS if Move.SPLIT in situation.hand_moves else SPLIT_HAND_DRAWS[:1]
    return [Scenario(((cards, 1.0),), half) for cards, half in product(draws, halves)]


# A situation's scenarios share these.
_shoe_end = lru_cache(maxsize=4)(ShoeEnd)


@lru_cache(maxsize=16)
def _end_tree(situation: Situation, before: int, after: Taken) -> SolvedHands:
    """The values of a hand, with some cards taken before its turn and some after."""
    return _shoe_end(situation).solve(before, dict(after))
