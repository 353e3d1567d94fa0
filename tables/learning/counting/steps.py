"""The steps of the course, in order, each with its pass mark."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from tables.coach.systems import CountSystem
from tables.learning.counting import questions
from tables.learning.counting.questions import CountingQuestion, CourseScore
from tables.learning.counting.study import Study
from tables.learning.practice.exam import ExamPart

# A count of level two takes longer to add up.
SECONDS_FOR_A_LEVEL = 15


@dataclass(frozen=True, slots=True)
class CourseStep:
    """A short lesson, in templates/counting/steps/<key>.html, and the drill that tests it.

    To pass, get `pass_mark` of the `length` right, within `seconds` if it is timed. The exam has
    no `deal`, since it is played on the felt.
    """

    key: str
    title: str
    summary: str
    deal: Callable[[Random, Study], Iterator[CountingQuestion]] | None = None
    length: int = 1
    pass_mark: int = 1
    seconds: int = 0

    def time_limit(self, system: CountSystem) -> int:
        """The seconds allowed, or 0 for no limit."""
        return self.seconds and self.seconds + SECONDS_FOR_A_LEVEL * (system.level - 1)

    def goal(self, system: CountSystem) -> str:
        """The pass mark in words."""
        if self.deal is None:
            return ", ".join(f"{part.pass_mark}% of the {part}" for part in ExamPart)
        if self.seconds:
            return f"the right count within {self.time_limit(system)} seconds"
        return f"{self.pass_mark} of {self.length}"

    def score(self, system: CountSystem, right: int, seconds: float) -> CourseScore:
        """The score of a finished drill."""
        limit = self.time_limit(system)
        passed = right >= self.pass_mark and (not limit or seconds <= limit)
        return CourseScore(passed, right, self.length, seconds if limit else None)


EXAM = CourseStep("exam", "The table exam", "Put it all together, at a table with other players.")
STEPS = {
    step.key: step
    for step in (
        CourseStep("tags", "Card tags", "Know what each card adds.", questions.tags, 26, 25),
        CourseStep(
            "countdown",
            "Count down a deck",
            "Keep a running count, against the clock.",
            questions.countdown,
            seconds=60,
        ),
        CourseStep(
            "pairs",
            "Count in pairs",
            "Take in two cards at a glance.",
            questions.countdown_in_pairs,
            seconds=45,
        ),
        CourseStep(
            "decks", "Judge the decks", "Read the discard tray by eye.", questions.decks, 10, 8
        ),
        CourseStep(
            "true-count",
            "The true count",
            "Divide by the decks left.",
            questions.true_counts,
            12,
            11,
        ),
        CourseStep(
            "betting", "Bet by a ramp", "Bet more when the count is high.", questions.bets, 12, 11
        ),
        CourseStep(
            "deviations",
            "Deviations",
            "Know when to leave the chart.",
            questions.deviations,
            18,
            16,
        ),
        EXAM,
    )
}
