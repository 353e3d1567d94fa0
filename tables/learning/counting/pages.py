"""What the pages of the course and of the practice table share."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.engine.errors import RefusalError
from tables.engine.parsing import tidy
from tables.engine.rules import ShufflePoint
from tables.learning.counting.forms import CourseForm
from tables.learning.counting.progress import course_progress
from tables.learning.counting.steps import STEPS, CourseStep, steps_for
from tables.learning.counting.study import Study
from tables.strategy.my_system import my_system


def study_context(study: Study) -> dict[str, Any]:
    """What every page of the course says of the rules and the count."""
    return {
        "study": study,
        "query": urlencode(study.query),
        "never_counts": study.rules.shuffle_point is ShufflePoint.EVERY_ROUND,
    }


def linked_parts(request: HttpRequest, study: Study) -> dict[str, str]:
    """A study's count, and its ramp unless that is the saved one. Links then follow a change."""
    is_own_ramp = study.ramp == my_system(request, study.rules, study.system).ramp
    return {"count": str(study.system)} | ({} if is_own_ramp else {"ramp": str(study.ramp)})


def unsaved_parts(request: HttpRequest, study: Study) -> dict[str, str]:
    """The `linked_parts`, or none where the course would open on that system anyway."""
    parts = linked_parts(request, study)
    return {} if parts == {"count": str(course_progress(request).system)} else parts


def step_context(step: CourseStep, study: Study) -> dict[str, Any]:
    """What every page of a step says of it. One that the system never uses has no number."""
    course, order = steps_for(study.system), list(STEPS.values())
    return study_context(study) | {
        "step": step,
        "number": course.index(step) + 1 if step in course else None,
        "total": len(course),
        "following": next((e for e in order[order.index(step) + 1 :] if e in course), None),
    }


def refused_page(request: HttpRequest, refusal: RefusalError, status: int) -> HttpResponse:
    """Say why a request came to nothing, as when the solver is busy."""
    context = {"error": refusal, "query": request.GET.urlencode()}
    return render(request, "learning/counting/refusal.html", context, status=status)


def study_of(request: HttpRequest, form: CourseForm) -> Study:
    """What the query asks for, and for the rest the reader's own system.

    A ramp that can't be read is refused, and so is a count that the shoe is too large for.
    """
    count = form.cleaned_data["count"] or course_progress(request).system
    own = my_system(request, form.chosen, count)
    ramp = form.ramp_for(count) if tidy(form.cleaned_data["ramp"]) else own.ramp
    return Study(form.chosen, count, ramp, own.edits)
