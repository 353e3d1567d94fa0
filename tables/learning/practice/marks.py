"""The marks of a practice: sums for all of it, and its latest errors one by one."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tables.engine.rules import Rules
from tables.learning.counting.questions import CourseScore
from tables.learning.practice.exam import ExamPart
from tables.learning.practice.misses import Miss

MOST_MISSES = 100


@dataclass(slots=True)
class MarkSums:
    """Sums by part. `cost` and `unpriced` are only of the errors that are no longer listed."""

    rounds: int = 0
    asked: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)
    cost: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    unpriced: int = 0

    def add(self, other: "MarkSums") -> None:
        """Take in other sums."""
        self.rounds += other.rounds
        self.asked.update(other.asked)
        self.right.update(other.right)
        for part, cost in other.cost.items():
            self.cost[part] += cost
        self.unpriced += other.unpriced

    def charge(self, miss: Miss) -> None:
        """Take in an error's price."""
        self.cost[miss.charged_to] += miss.cost or 0
        self.unpriced += miss.cost is None

    def to_json(self) -> list[Any]:
        """The stored form."""
        return [self.rounds, dict(self.asked), dict(self.right), dict(self.cost), self.unpriced]

    @staticmethod
    def from_json(stored: list[Any]) -> "MarkSums":
        """Read back the stored form."""
        rounds, asked, right, cost, unpriced = stored
        return MarkSums(rounds, Counter(asked), Counter(right), defaultdict(float, cost), unpriced)


class PartReport(NamedTuple):
    """How one part went, and what the errors that are charged to it cost in all and in an hour."""

    part: ExamPart
    score: CourseScore
    cost: float
    hourly: float


class PracticeReport(NamedTuple):
    """The marks of some rounds. `misses` are their latest errors, in order."""

    rounds: int
    parts: list[PartReport]
    misses: list[Miss]
    unpriced: int

    @property
    def score(self) -> CourseScore:
        """All the parts together. It is passed only if each of them is."""
        scores = [part.score for part in self.parts]
        passed = all(score.passed for score in scores)
        return CourseScore(passed, sum(s.right for s in scores), sum(s.asked for s in scores))

    @property
    def errors(self) -> int:
        """How many errors there were."""
        return self.score.asked - self.score.right

    @property
    def cost(self) -> float:
        """What they lose on average."""
        return sum(part.cost for part in self.parts)

    @property
    def hourly(self) -> float:
        """What they would lose in an hour."""
        return sum(part.hourly for part in self.parts)


@dataclass(slots=True)
class PracticeMarks:
    """The sums of the `shoe` in play and of those before it, which stay small however many."""

    shoe: int = 1
    current: MarkSums = field(default_factory=MarkSums)
    earlier: MarkSums = field(default_factory=MarkSums)
    misses: list[Miss] = field(default_factory=list)

    def note_right(self, part: ExamPart) -> None:
        """Count a right answer."""
        self.current.asked[part] += 1
        self.current.right[part] += 1

    def note_miss(self, miss: Miss) -> None:
        """Count and list an error. Of the oldest, only the price is kept."""
        self.current.asked[miss.part] += 1
        self.misses.append(miss)
        if len(self.misses) > MOST_MISSES:
            oldest = self.misses.pop(0)
            (self.current if oldest.shoe == self.shoe else self.earlier).charge(oldest)

    def next_shoe(self) -> None:
        """Begin the marks of another shoe."""
        self.earlier.add(self.current)
        self.shoe, self.current = self.shoe + 1, MarkSums()

    def report(
        self, rounds_an_hour: int, *, earlier: bool = True, current: bool = True
    ) -> PracticeReport:
        """The report on the earlier shoes, on the current one, or on both."""
        sums = MarkSums()
        for is_wanted, some in ((earlier, self.earlier), (current, self.current)):
            if is_wanted:
                sums.add(some)
        misses = [m for m in self.misses if (current if m.shoe == self.shoe else earlier)]
        for miss in misses:
            sums.charge(miss)
        hours, parts = max(sums.rounds, 1) / rounds_an_hour, []
        for part in ExamPart:
            right, asked, cost = sums.right[part], sums.asked[part], sums.cost[part]
            score = CourseScore(100 * right >= part.pass_mark * asked, right, asked)
            parts.append(PartReport(part, score, cost, cost / hours))
        return PracticeReport(sums.rounds, parts, misses, sums.unpriced)

    def to_json(self) -> list[Any]:
        """The stored form."""
        misses = [miss.to_json() for miss in self.misses]
        return [self.shoe, self.current.to_json(), self.earlier.to_json(), misses]

    @staticmethod
    def from_json(stored: list[Any], rules: Rules) -> "PracticeMarks":
        """Read back the stored form."""
        shoe, current, earlier, misses = stored
        listed = [Miss.from_json(miss, rules) for miss in misses]
        return PracticeMarks(shoe, MarkSums.from_json(current), MarkSums.from_json(earlier), listed)
