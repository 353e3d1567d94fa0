"""The course's exam: a setting of the practice table, with pass marks and lively shoes."""

from collections.abc import Sequence
from enum import StrEnum

from tables.engine.rules import ShufflePoint
from tables.learning.counting.study import Study
from tables.learning.practice.judge import betting_counts
from tables.learning.practice.setup import Correcting, TableSetup
from tables.learning.practice.shoe import PracticeShoe

ROUNDS = 30
COUNTS_ASKED = 5
# A little faster than the countdown in pairs asks for, since the deal stops at each decision.
# Counts are corrected at once, so that one slip does not spoil the rest of the exam.
EXAM_SETUP = TableSetup(
    others=2,
    pace=0.8,
    shows_totals=False,
    shows_crib=False,
    count_every=ROUNDS // COUNTS_ASKED,
    correcting=Correcting.COUNTS_AT_ONCE,
    rounds=ROUNDS,
)
SEEDS_TRIED = 24
# About as many cards as an exam deals, and as one of its rounds does.
CARDS_WATCHED, CARDS_IN_A_ROUND = 330, 11


class ExamPart(StrEnum):
    """One of the three things that are marked."""

    COUNTS = "counts"
    BETS = "bets"
    PLAYS = "plays"

    @property
    def pass_mark(self) -> int:
        """The percentage that must be right in the exam."""
        return {ExamPart.COUNTS: 80, ExamPart.BETS: 85, ExamPart.PLAYS: 90}[self]


def liveliest(study: Study, seeds: Sequence[int]) -> int:
    """The seed whose shoes most often call for a raise, since flat bets must not pass."""
    if study.rules.shuffle_point is ShufflePoint.EVERY_ROUND:
        return seeds[0]
    return max(seeds, key=lambda seed: _raises(study, PracticeShoe(study.rules.decks, seed)))


def _raises(study: Study, shoe: PracticeShoe) -> int:
    """In about how many of an exam's rounds any fair bet is more than a new shoe's."""
    bets = []
    for _ in range(CARDS_WATCHED // CARDS_IN_A_ROUND):
        bets.append(min(map(study.bet, betting_counts(study, shoe.counts()))))
        for _ in range(CARDS_IN_A_ROUND):
            shoe.draw()
        if shoe.cards_left < 2 * CARDS_IN_A_ROUND or study.rules.needs_shuffle(shoe.cards_left):
            shoe.reshuffle()
    return sum(bet > bets[0] for bet in bets)
