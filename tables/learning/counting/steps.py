"""The steps of the course, in order, each with its pass mark."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from tables.coach.systems import CountSystem
from tables.learning.counting import questions, shoe_questions
from tables.learning.counting.questions import CountingQuestion, CourseScore
from tables.learning.counting.study import Study

# The seconds that pass a deck, whose cards come singly or in groups.
SECONDS_SINGLY, SECONDS_IN_GROUPS = 60, 45
# A harder count takes longer: so much for each level up to the third, and for a side count.
EXTRA_SECONDS, HARDEST_LEVEL = 15, 3
# A shoe at the practice table is kept under this key. It is no step.
PRACTICE = "practice"


@dataclass(frozen=True, slots=True)
class CourseStep:
    """A short lesson, in templates/learning/counting/steps/<key>.html, and its drill.

    To pass, get `pass_mark` of every `length` right. A countdown is timed, and turns at least
    `at_a_time` cards together. The exam has no `deal`, since it is played on the felt. A step is
    part of the course only in the systems that it `suits`.
    """

    key: str
    title: str
    summary: str
    deal: Callable[[Random, Study], Iterator[CountingQuestion]] | None = None
    length: int = 1
    pass_mark: int = 1
    at_a_time: int = 0
    suits: Callable[[CountSystem], bool] = lambda system: True

    @property
    def is_timed(self) -> bool:
        """Whether it is a countdown."""
        return self.at_a_time > 0

    def length_for(self, study: Study) -> int:
        """How many questions are asked. Only the deviations wait for the solver."""
        indices = questions.drilled(study) if self is DEVIATIONS else ()
        return max(self.length, len(indices))

    def mark_for(self, asked: int) -> int:
        """How many of so many answers must be right."""
        return -(-asked * self.pass_mark // self.length)

    def goal(self, study: Study) -> str:
        """A drill's pass mark in words."""
        if self.is_timed:
            right = "the right count" + " and aces" * study.system.counts_aces
            limit = time_limit(study.system, study.countdown.at_a_time)
            return f"{right} within {limit} seconds a deck"
        asked = self.length_for(study)
        return f"{self.mark_for(asked)} of {asked}"

    def score(self, study: Study, right: int, asked: int, elapsed: float) -> CourseScore:
        """The score of a drill that was finished so many seconds after Start."""
        passed = right >= self.mark_for(asked)
        if not self.is_timed:
            return CourseScore(passed, right, asked)
        seconds = study.countdown.seconds_a_deck(elapsed)
        is_in_time = seconds <= time_limit(study.system, study.countdown.at_a_time)
        return CourseScore(passed and is_in_time, right, asked, seconds)


def time_limit(system: CountSystem, at_a_time: int) -> int:
    """The seconds that a countdown allows for each deck. Groups are quicker, at either step."""
    extras = min(system.level, HARDEST_LEVEL) - 1 + system.counts_aces
    return (SECONDS_IN_GROUPS if at_a_time > 1 else SECONDS_SINGLY) + EXTRA_SECONDS * extras


COUNTDOWN = CourseStep(
    "countdown",
    "Count down a deck",
    "Keep a running count, against the clock.",
    questions.countdown,
    at_a_time=1,
)
PAIRS = CourseStep(
    "pairs", "Count in pairs", "Take in two cards at a glance.", questions.countdown, at_a_time=2
)
DEVIATIONS = CourseStep(
    "deviations", "Deviations", "Know when to leave the chart.", questions.deviations, 18, 16
)
EXAM = CourseStep("exam", "The table exam", "Put it all together, at a table with other players.")
STEPS = {
    step.key: step
    for step in (
        CourseStep("tags", "Card tags", "Know what each card adds.", questions.tags, 26, 25),
        COUNTDOWN,
        PAIRS,
        CourseStep(
            "decks",
            "Judge the decks",
            "Read the discard tray by eye.",
            shoe_questions.decks,
            10,
            8,
            suits=lambda system: system.is_balanced or system.counts_aces,
        ),
        CourseStep(
            "true-count",
            "The true count",
            "Divide by the decks left.",
            shoe_questions.true_counts,
            12,
            11,
            suits=lambda system: system.is_balanced,
        ),
        CourseStep(
            "betting", "Bet by a ramp", "Let the count size each bet.", shoe_questions.bets, 12, 11
        ),
        DEVIATIONS,
        EXAM,
    )
}


def steps_for(system: CountSystem) -> list[CourseStep]:
    """The course of a system, without the steps that it never uses."""
    return [step for step in STEPS.values() if step.suits(system)]
