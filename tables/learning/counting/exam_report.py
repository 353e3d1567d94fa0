"""What the table exam found: the count, the bets and the plays, each marked apart."""

from enum import StrEnum
from typing import NamedTuple

from tables.learning.counting.exercises import CourseScore


class ExamPart(StrEnum):
    """One of the three things that are examined."""

    COUNTS = "counts"
    BETS = "bets"
    PLAYS = "plays"

    @property
    def pass_mark(self) -> int:
        """The percentage that must be right."""
        return {ExamPart.COUNTS: 80, ExamPart.BETS: 85, ExamPart.PLAYS: 90}[self]


class Check(NamedTuple):
    """One count, bet or play that was examined, with what was right."""

    part: ExamPart
    round: int
    is_right: bool
    text: str


class PartReport(NamedTuple):
    """The checks of one part."""

    part: ExamPart
    checks: list[Check]

    @property
    def misses(self) -> list[Check]:
        """The checks that were failed."""
        return [check for check in self.checks if not check.is_right]

    @property
    def score(self) -> CourseScore:
        """How this part went."""
        asked = len(self.checks)
        right = asked - len(self.misses)
        return CourseScore(100 * right >= self.part.pass_mark * asked, right, asked)


class ExamReport(NamedTuple):
    """All three parts. An exam that the money did not last for is not `complete`."""

    parts: list[PartReport]
    complete: bool

    @staticmethod
    def of(checks: list[Check], *, complete: bool) -> "ExamReport":
        """Sort checks into their parts."""
        parts = [PartReport(part, [c for c in checks if c.part is part]) for part in ExamPart]
        return ExamReport(parts, complete)

    @property
    def score(self) -> CourseScore:
        """The whole exam, which is passed only if every part is."""
        scores = [part.score for part in self.parts]
        passed = self.complete and all(score.passed for score in scores)
        return CourseScore(passed, sum(s.right for s in scores), sum(s.asked for s in scores))
