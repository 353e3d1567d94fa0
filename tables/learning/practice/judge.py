"""What a counter's own system calls for, given that they judge the decks by eye.

Each list here has the exact answer first, and then the others that are fair.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import floor
from typing import NamedTuple

from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.counts import ACE
from tables.coach.indices import Indices
from tables.coach.ramps import table_bet
from tables.coach.sheet import TOP_INDICES
from tables.coach.situation import Situation
from tables.engine.cards import DECK, Suit
from tables.engine.inputs import Move
from tables.learning.counting.study import Study
from tables.learning.practice.setup import IndicesPlayed, TableSetup

ACES_IN_A_DECK = len(Suit)

# The bet on each box. With none, the player sits out.
Stakes = tuple[int, ...]


class Drift(NamedTuple):
    """How far above the truth a player's running count is, and their count of the aces seen."""

    running: float = 0
    aces: int = 0


NO_DRIFT = Drift()


def playing_counts(study: Study, unseen: Sequence[int], drift: Drift = NO_DRIFT) -> list[int]:
    """The whole counts at which the indices may be read."""
    running = study.system.running(unseen) + drift.running
    if not study.system.is_balanced:
        return [floor(running)]
    return study.fair_true_counts(running, sum(unseen))


def betting_counts(study: Study, unseen: Sequence[int], drift: Drift = NO_DRIFT) -> list[int]:
    """The whole counts at which the ramp may be read, with any side count of aces."""
    system, cards = study.system, sum(unseen)
    decks, aces_left = max(cards, 1) / len(DECK), unseen[ACE - 1] - drift.aces

    def adjusted(judged: float) -> float:
        """The running count with the extra aces, for someone who judges so many decks left."""
        extra = aces_left - ACES_IN_A_DECK * judged
        return system.running(unseen) + drift.running + system.ace_adjustment * extra

    # The aces that ought to be left depend on the decks too. A loose judgement would count twice,
    # and excuse almost any bet, so for the aces it must be the nearest mark.
    guesses = (max(decks - study.precision / 2, decks / 2), decks + study.precision / 2)
    ends = [floor(adjusted(guess) / (guess if system.is_balanced else 1)) for guess in guesses]
    fair = study.fair_true_counts(adjusted(decks), cards) if system.is_balanced else []
    fair += range(min(ends), max(ends) + 1)
    return fair if any(drift) else [floor(system.betting_count(unseen)), *fair]


class Judge:
    """The right bets and moves at one table."""

    def __init__(self, study: Study, setup: TableSetup, chart: Chart, computed: Indices) -> None:
        """Judge by the indices as the player has edited them."""
        self.study, self.setup, self.chart = study, setup, chart
        how_many = {IndicesPlayed.NONE: 0, IndicesPlayed.TOP: TOP_INDICES}.get(setup.indices)
        known = {index.key for index in computed.ranked[:how_many]} | study.edits.counts.keys()
        self._every = study.edits.apply(computed)
        ranked = tuple(index for index in self._every.ranked if index.key in known)
        self.required = replace(computed, ranked=ranked)

    def stakes(self, count: int) -> Stakes:
        """The ramp's bets at a count, as this table takes them."""
        study, setup, step = self.study, self.setup, self.study.ramp.step(count)
        if not step.units and setup.may_sit_out(study):
            return ()
        boxes = min(setup.boxes or step.boxes, setup.most_boxes(study))
        return (table_bet(study.rules, step.units),) * boxes

    def right_stakes(self, unseen: Sequence[int], drift: Drift = NO_DRIFT) -> list[Stakes]:
        """The bets that are right."""
        return [self.stakes(count) for count in betting_counts(self.study, unseen, drift)]

    def right_moves(self, faced: Situation, drift: Drift = NO_DRIFT) -> list[Move]:
        """The moves that are right. Knowing more indices than are required is no fault."""
        counts = playing_counts(self.study, faced.unseen, drift)
        strategies = (self.required, self._every)
        return [known.choose(self.chart, faced, count) for known in strategies for count in counts]

    def yields_to_surrender(self, faced: Situation, move: Move) -> bool:
        """Whether a move is an index's, but for a hand that is not surrendered."""
        return self.right_moves(faced)[0] is Move.SURRENDER and any(
            index.surrender_first and index.deviation is move
            for index in self._every.of(Cell.of(faced))
        )

    def bet_cost(self, unseen: Sequence[int], stakes: Stakes) -> float:
        """What some bets lose on average against the ramp's. An error never counts as a gain."""
        system = self.study.system
        # The betting count takes in any side count, and the curve is read by the true count.
        count = system.betting_count(unseen)
        edge = self._every.edge.at(
            count if system.is_balanced else system.true_at(count, sum(unseen))
        )
        return max(edge * (sum(self.right_stakes(unseen)[0]) - sum(stakes)), 0)
