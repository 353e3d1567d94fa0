"""Saved progress: with the account, or for a visitor with the session until they log in."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib.auth import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from tables.accounts.models import Player
from tables.coach.systems import HI_LO, SYSTEMS, CountSystem
from tables.learning.counting.exercises import CourseScore
from tables.learning.counting.steps import STEPS, CourseStep
from tables.learning.models import CourseResult

_SESSION_KEY = "counting_results"


class BestScore(NamedTuple):
    """The best try at a step in a system, both given by their keys."""

    system: str
    step: str
    score: CourseScore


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


def course_progress(request: HttpRequest, system: CountSystem | None = None) -> CourseProgress:
    """Someone's progress in a system: by default the one that they last tried, or else Hi-Lo."""
    bests = _bests(request)
    system = system or (SYSTEMS[bests[-1].system] if bests else HI_LO)
    return CourseProgress(system, {b.step: b.score for b in bests if b.system == system.key})


def record(request: HttpRequest, system: CountSystem, step: CourseStep, score: CourseScore) -> None:
    """Keep a score unless there is a better one. Doing so twice changes nothing."""
    if isinstance(request.user, Player):
        _store(request.user, BestScore(system.key, step.key, score))
        return
    earlier = course_progress(request, system).scores.get(step.key, score)
    best = BestScore(system.key, step.key, max(earlier, score, key=lambda each: each.rank))
    others = [b for b in _visitors_bests(request) if (b.system, b.step) != (best.system, best.step)]
    request.session[_SESSION_KEY] = [*others, best]


def own_results(player: Player) -> Iterator[dict[str, Any]]:
    """A player's progress, for the download of their data."""
    fields = ("system", "step", "passed", "right", "asked", "seconds", "tried_at")
    yield from map(dict, CourseResult.objects.filter(player=player).order_by("id").values(*fields))


def bring_along(guest: Player, account: Player) -> None:
    """Add a guest's best scores to an account's."""
    for best in _stored_bests(guest):
        _store(account, best)


@receiver(user_logged_in)
def _keep_visitors_progress(request: HttpRequest, user: Player, **_: Any) -> None:
    """What a visitor achieved goes to the account that they log in to, sign up for or are given."""
    for best in _visitors_bests(request):
        _store(user, best)
    request.session.pop(_SESSION_KEY, None)


def _bests(request: HttpRequest) -> list[BestScore]:
    """All of someone's best scores, the one last tried at the end."""
    user = request.user
    return _stored_bests(user) if isinstance(user, Player) else _visitors_bests(request)


def _stored_bests(player: Player) -> list[BestScore]:
    """A player's best scores."""
    rows = CourseResult.objects.filter(player=player).order_by("tried_at", "id")
    return [BestScore(row.system, row.step, _score(row)) for row in rows]


def _visitors_bests(request: HttpRequest) -> list[BestScore]:
    """The best scores in the session."""
    stored = request.session.get(_SESSION_KEY, [])
    return [BestScore(system, step, CourseScore(*score)) for system, step, score in stored]


@transaction.atomic
def _store(player: Player, tried: BestScore) -> None:
    """Keep a player's score unless their row holds a better one."""
    values = tried.score._asdict() | {"tried_at": timezone.now()}
    row, _ = CourseResult.objects.select_for_update().get_or_create(
        player=player, system=tried.system, step=tried.step, defaults=values
    )
    best = max(_score(row), tried.score, key=lambda each: each.rank)
    CourseResult.objects.filter(pk=row.pk).update(**values | best._asdict())


def _score(row: CourseResult) -> CourseScore:
    """The score in a row."""
    return CourseScore(row.passed, row.right, row.asked, row.seconds)
