"""What is kept of a learner's work: the try that is under way, and the best score at each step."""

import hashlib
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
from tables.coach.count_text import parse_system
from tables.coach.systems import HI_LO, CountSystem
from tables.learning.counting.countdown import ABANDONED, Countdown
from tables.learning.counting.questions import CountingQuestion, CourseScore
from tables.learning.counting.steps import STEPS, CourseStep, steps_for
from tables.learning.counting.study import Study
from tables.learning.counting.tries import keep_try, latest_tries
from tables.learning.models import CourseResult, CourseTry
from tables.strategy.my_system import saved_counts

OTHERS_NAMED = 2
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
        if not (stored := session.get(_key(step))):
            return None
        study = Study.from_json(stored["study"])
        if "countdown" not in stored["study"]:
            # An earlier release had one setting for each step.
            study = study._replace(countdown=Countdown(at_a_time=step.at_a_time or 1))
        return Attempt(step, **stored | {"study": study})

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

    @property
    def is_unfinished(self) -> bool:
        """Whether there is work in it to go back to. A countdown's clock does not wait for long."""
        if self.step.is_timed:
            return not self.is_over and self.elapsed < ABANDONED * self.study.countdown.decks
        return bool(self.answers) and not self.is_over

    def add(self, answer: Any) -> None:
        """Note an answer, and the time so far."""
        self.answers.append(answer)
        self.seconds = self.elapsed

    def questions(self) -> list[CountingQuestion]:
        """All the questions of a drill."""
        deal, length = self.step.deal, self.step.length_for(self.study)
        return list(islice(deal(Random(self.seed), self.study), length)) if deal else []

    def misses(self, questions: list[CountingQuestion]) -> list[CountingQuestion]:
        """The questions that were answered wrongly."""
        answered = zip(questions, self.answers, strict=False)
        return [question for question, answer in answered if answer not in question.right]

    def score(self, questions: list[CountingQuestion]) -> CourseScore:
        """The score of a drill so far."""
        right = len(self.answers) - len(self.misses(questions))
        return self.step.score(self.study, right, len(questions), self.seconds)


def _key(step: CourseStep) -> str:
    """Where a step's try is in the session."""
    return f"counting_{step.key}"


def last_countdown(request: HttpRequest, step: CourseStep) -> Countdown:
    """The setting that someone last started a timed step with, here or in another browser."""
    if attempt := Attempt.load(request.session, step):
        return attempt.study.countdown
    tried = next(iter(latest_tries(request, 1, step.key)), None)
    return (tried and countdown_of(tried)) or Countdown(at_a_time=step.at_a_time)


def countdown_of(tried: CourseTry) -> Countdown | None:
    """The setting of a try, if it was a countdown."""
    if tried.decks and tried.at_a_time:
        return Countdown(tried.speed or 0, tried.decks, tried.at_a_time)
    return None


class CourseProgress(NamedTuple):
    """The best score at each step that was tried in one system, and the same in `others`."""

    system: CountSystem
    scores: dict[str, CourseScore]
    others: tuple["CourseProgress", ...] = ()

    def __str__(self) -> str:
        """The system, and how far it has come."""
        return f"{self.name}: {self.passed} of {self.total}"

    @property
    def name(self) -> str:
        """The system's name."""
        return self.system.label

    @property
    def steps(self) -> list[tuple[CourseStep, CourseScore | None]]:
        """The steps of this system's course, each with any best score."""
        return [(step, self.scores.get(step.key)) for step in steps_for(self.system)]

    @property
    def passed(self) -> int:
        """How many of those are passed."""
        return sum(best.passed for _, best in self.steps if best)

    @property
    def total(self) -> int:
        """How many there are."""
        return len(self.steps)

    @property
    def next_step(self) -> CourseStep | None:
        """The first that is not passed."""
        return next((step for step, best in self.steps if not (best and best.passed)), None)

    @property
    def has_begun(self) -> bool:
        """Whether any step was tried, in any system."""
        return bool(self.scores or self.others)

    @property
    def elsewhere(self) -> str:
        """The furthest of the other systems in which a step is passed, in a few words."""
        return ", ".join([str(other) for other in self.others if other.passed][:OTHERS_NAMED])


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
    """Keep a finished try at the step with this key, or a shoe at the practice table.

    The turn that the request answers names the try, so two sends at once keep only one.
    """
    turn = request.POST.get("turn") or secrets.token_hex()
    is_timed = step in STEPS and STEPS[step].is_timed
    tried = CourseTry(
        token=hashlib.blake2s(f"{step} {turn}".encode(), digest_size=8).hexdigest(),
        second=int(timezone.now().timestamp()),
        system=str(study.system),
        step=step,
        **score._asdict() | (study.countdown._asdict() if is_timed else {"seconds": None}),
    )
    keep_try(request, tried)
    if step in STEPS:
        BEST_SCORES.offer(request, (study.system.key, step), score)


def course_progress(request: HttpRequest, system: CountSystem | None = None) -> CourseProgress:
    """Someone's progress in a system: by default their saved one, or else the furthest."""
    scores: dict[str, dict[str, CourseScore]] = {}
    for (key, step), score in BEST_SCORES.read(request).items():
        scores.setdefault(key, {})[step] = score
    saved = {count.key: count for count in saved_counts(request)}
    every = [CourseProgress(saved.get(key) or parse_system(key), scores[key]) for key in scores]
    every.sort(key=lambda each: (-each.passed, -len(each.scores), each.system != HI_LO, each.name))
    system = system or next(iter([*saved.values(), *(each.system for each in every)]), HI_LO)
    others = tuple(each for each in every if each.system.key != system.key)
    return CourseProgress(system, scores.get(system.key, {}), others)
