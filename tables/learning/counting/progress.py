"""What is kept of a learner's work: the try that is under way, and the best score at each step."""

import secrets
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from tables.accounts.models import Player
from tables.accounts.saved_state import SavedState
from tables.coach.systems import HI_LO, SYSTEMS, CountSystem
from tables.learning.counting.questions import CountingQuestion, CourseScore
from tables.learning.counting.steps import STEPS, CourseStep
from tables.learning.counting.study import Study
from tables.learning.models import CourseResult

Scores = dict[tuple[str, str], CourseScore]


@dataclass(slots=True)
class Attempt:
    """The answers so far. `seed` deals the questions, and never leaves the server."""

    step: CourseStep
    study: Study
    first_turn: int = field(default_factory=lambda: secrets.randbits(40))
    seed: int = field(default_factory=lambda: secrets.randbits(128))
    started_at: float = field(default_factory=time.time)
    seconds: float = 0.0
    is_over: bool = False
    answers: list[Any] = field(default_factory=list)

    @staticmethod
    def load(session: SessionBase, step: CourseStep) -> "Attempt | None":
        """The latest try at a step, finished or not."""
        stored = session.get(_key(step))
        return (
            Attempt(step, **stored | {"study": Study.from_json(stored["study"])})
            if stored
            else None
        )

    def save(self, session: SessionBase) -> None:
        """Keep it, in place of any earlier try at its step."""
        kept = ("first_turn", "seed", "started_at", "seconds", "is_over", "answers")
        stored = {name: getattr(self, name) for name in kept}
        session[_key(self.step)] = stored | {"study": self.study.to_json()}

    @property
    def turn(self) -> int:
        """Names the open question, so an answer sent twice, or to another try, does nothing."""
        return self.first_turn + len(self.answers)

    @property
    def elapsed(self) -> float:
        """The seconds since it began."""
        return round(time.time() - self.started_at, 1)

    def is_under_way(self, study: Study) -> bool:
        """Whether it was begun under this study, and left unfinished."""
        return bool(self.answers) and not self.is_over and self.study == study

    def add(self, answer: Any) -> None:
        """Note an answer, and the time so far."""
        self.answers.append(answer)
        self.seconds = self.elapsed

    def questions(self) -> list[CountingQuestion]:
        """All the questions of a drill."""
        deal = self.step.deal
        return list(islice(deal(Random(self.seed), self.study), self.step.length)) if deal else []

    def misses(self, questions: list[CountingQuestion]) -> list[CountingQuestion]:
        """The questions that were answered wrongly."""
        answered = zip(questions, self.answers, strict=False)
        return [question for question, answer in answered if answer not in question.right]

    def score(self, questions: list[CountingQuestion]) -> CourseScore:
        """The score of a drill so far."""
        right = len(self.answers) - len(self.misses(questions))
        return self.step.score(self.study.system, right, self.seconds)


def _key(step: CourseStep) -> str:
    """Where a step's try is in the session."""
    return f"counting_{step.key}"


class CourseProgress(NamedTuple):
    """The best score at each step that was tried in one system, by the step's key."""

    system: CountSystem
    scores: dict[str, CourseScore]

    @property
    def passed(self) -> int:
        """How many steps are passed."""
        return sum(score.passed for score in self.scores.values())

    @property
    def total(self) -> int:
        """How many steps there are."""
        return len(STEPS)

    @property
    def next_step(self) -> CourseStep | None:
        """The first step that is not passed."""
        passed = {key for key, score in self.scores.items() if score.passed}
        return next((step for step in STEPS.values() if step.key not in passed), None)


class BestScores(SavedState[tuple[str, str], CourseScore]):
    """The best try at each step, by the keys of the system and the step."""

    session_key = "counting_results"

    def load(self, player: Player) -> Scores:
        """Read the player's rows."""
        rows = CourseResult.objects.filter(player=player).order_by("tried_at", "id")
        found = rows.values_list("system", "step", *CourseScore._fields)
        return {(system, step): CourseScore(*score) for system, step, *score in found}

    def store(self, player: Player, entries: Scores, changed: Collection[tuple[str, str]]) -> None:
        """Write a row for each step that was tried."""
        for system, step in changed:
            values = entries[system, step]._asdict() | {"tried_at": timezone.now()}
            CourseResult.objects.update_or_create(values, player=player, system=system, step=step)

    def better(self, held: CourseScore, offered: CourseScore) -> CourseScore:
        """The higher score."""
        return max(held, offered, key=lambda score: score.rank)

    def from_session(self, session: Mapping[str, Any]) -> Scores:
        """Read a session's list."""
        stored = session.get(self.session_key, [])
        return {(system, step): CourseScore(*score) for system, step, score in stored}

    def to_session(self, entries: Scores) -> dict[str, Any]:
        """A list, since JSON has no pairs for keys."""
        return {self.session_key: [(*key, score) for key, score in entries.items()]}


BEST_SCORES = BestScores()


def record_try(request: HttpRequest, study: Study, step: str, score: CourseScore) -> None:
    """Keep a finished try at the step with this key."""
    BEST_SCORES.offer(request, (study.system.key, step), score)


def course_progress(request: HttpRequest, system: CountSystem | None = None) -> CourseProgress:
    """Someone's progress in a system: by default the one that they last tried, or else Hi-Lo."""
    bests = BEST_SCORES.read(request)
    system = system or next((SYSTEMS[key] for key, _ in reversed(bests)), HI_LO)
    scores = {step: score for (key, step), score in bests.items() if key == system.key}
    return CourseProgress(system, scores)
