"""A try at a step. It is kept in the session, so a reload goes on where it was."""

import secrets
import time
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from tables.learning.counting.exercises import CourseScore, Exercise
from tables.learning.counting.steps import CourseStep
from tables.learning.counting.study import Study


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

    def exercises(self) -> list[Exercise]:
        """All the questions of a drill."""
        deal = self.step.deal
        return list(islice(deal(Random(self.seed), self.study), self.step.length)) if deal else []

    def misses(self, exercises: list[Exercise]) -> list[Exercise]:
        """The questions that were answered wrongly."""
        answered = zip(exercises, self.answers, strict=False)
        return [exercise for exercise, answer in answered if answer not in exercise.right]

    def score(self, exercises: list[Exercise]) -> CourseScore:
        """The score of a drill so far."""
        right = len(self.answers) - len(self.misses(exercises))
        return self.step.score(self.study.system, right, self.seconds)


def _key(step: CourseStep) -> str:
    """Where a step's try is in the session."""
    return f"counting_{step.key}"
