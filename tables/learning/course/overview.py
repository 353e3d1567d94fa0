"""The tries that the course lists: those left unfinished, and the latest that were finished."""

from datetime import datetime
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from tables.coach.count_text import parse_system
from tables.learning.counting.progress import Attempt, countdown_of
from tables.learning.counting.questions import CourseScore
from tables.learning.counting.steps import EXAM, STEPS, CourseStep
from tables.learning.counting.study import Study
from tables.learning.counting.tries import latest_tries
from tables.learning.models import CourseTry
from tables.learning.practice.views import open_exam

RECENT_TRIES = 10


class UnfinishedTry(NamedTuple):
    """A try that can be gone on with, under the study that it was begun with."""

    step: CourseStep
    study: Study
    address: str


class RecentTry(NamedTuple):
    """A finished try in words. A shoe at the practice table `is_step` of no course."""

    at: datetime
    title: str
    about: str
    score: CourseScore
    is_step: bool


def unfinished_tries(request: HttpRequest) -> list[UnfinishedTry]:
    """Each drill and any exam that is under way, whatever the rules and the system are by now."""
    attempts = (Attempt.load(request.session, step) for step in STEPS.values() if step is not EXAM)
    found = [
        UnfinishedTry(each.step, each.study, reverse("counting_drill", args=[each.step.key]))
        for each in attempts
        if each and each.is_unfinished
    ]
    exam = open_exam(request)
    return [UnfinishedTry(EXAM, exam, reverse("counting_exam")), *found] if exam else found


def recent_tries(request: HttpRequest) -> list[RecentTry]:
    """The last few in any system, the latest first."""
    return list(map(_in_words, latest_tries(request, RECENT_TRIES)))


def _in_words(tried: CourseTry) -> RecentTry:
    """A try as it is listed."""
    step, system = STEPS.get(tried.step), parse_system(tried.system)
    return RecentTry(
        tried.tried_at,
        step.title if step else "Practice table",
        " · ".join(map(str, filter(None, [system.title, countdown_of(tried)]))),
        CourseScore(tried.passed, tried.right, tried.asked, tried.seconds),
        is_step=step is not None,
    )
