"""The one thing that the reader should practise next."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from tables.coach.drills import askable_cells, weakest_first
from tables.coach.rated.rating import Rating
from tables.engine.rules import Rules
from tables.learning.counting.progress import course_progress
from tables.learning.drill.services import misses_of
from tables.strategy.links import drill_address

WEAK_SPOTS_OFFERED = 5


class NextStep(NamedTuple):
    """Something to practise: its name, a few words on why, a button's label and its address."""

    title: str
    why: str
    action: str
    address: str


def next_step(request: HttpRequest, rules: Rules, rating: Rating) -> NextStep:
    """Weak spots, or else a course that is begun, or rated questions. It never asks the solver."""
    if weak := weakest_first(askable_cells(rules), misses_of(request)):
        why = f"The weakest of your {len(weak)} weak spots" if weak[1:] else "Your one weak spot"
        return NextStep(
            weak[0].title, why, "Practise", drill_address(rules, weak[:WEAK_SPOTS_OFFERED])
        )
    course = course_progress(request)
    if course.has_begun and (step := course.next_step):
        why = ". ".join(filter(None, [f"{course} counting steps passed", course.elsewhere]))
        return NextStep(step.title, why, "Go on", reverse("counting_step", args=[step.key]))
    if rating.is_provisional:
        left = rating.answers_needed
        why = f"{left}{' more' * bool(rating.answered)} question{'s' * (left > 1)} in the drill"
        return NextStep("Find your rating", why, "Practise", reverse("drill"))
    return NextStep("Raise your rating", "No weak spot is left", "Practise", reverse("drill"))
