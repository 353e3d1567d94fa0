"""The course's front page, and the lesson that opens each step."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tables.coach.systems import SYSTEMS
from tables.engine.rules import ShufflePoint
from tables.learning.counting import lessons
from tables.learning.counting.attempts import Attempt
from tables.learning.counting.forms import CourseForm
from tables.learning.counting.progress import course_progress
from tables.learning.counting.steps import EXAM, STEPS, CourseStep
from tables.learning.counting.study import Study
from tables.strategy.forms import first_error
from tables.strategy.my_game import my_game
from tables.strategy.solver import CoachUnavailableError


@never_cache
@require_safe
def course(request: HttpRequest) -> HttpResponse:
    """The steps, with the reader's progress in the chosen count."""
    form = CourseForm(request.GET, my_game(request))
    if not form.is_valid():
        return _refuse(request, form)
    study = _study(request, form)
    progress = course_progress(request, study.system)
    context = study_context(study) | {
        "form": form,
        "progress": progress,
        "steps": [(step, progress.scores.get(key)) for key, step in STEPS.items()],
        "systems": SYSTEMS.values(),
        "rules_query": urlencode(form.query),
    }
    return render(request, "learning/counting/course.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, key: str) -> HttpResponse:
    """Explain a step, or start a try at it."""
    step, form = step_named(key), CourseForm(request.GET, my_game(request))
    if not form.is_valid():
        return _refuse(request, form)
    study = _study(request, form)
    if request.method == "POST":
        Attempt(step, study).save(request.session)
        return redirect(attempt_address(step))
    try:
        taught = lessons.context_for(step, study)
    except CoachUnavailableError as refusal:
        return unavailable(request, refusal)
    open_try = Attempt.load(request.session, step)
    context = step_context(step, study) | {
        "form": form,
        "best": course_progress(request, study.system).scores.get(key),
        "lesson": f"learning/counting/steps/{key}.html",
        "resume": attempt_address(step) if open_try and open_try.is_under_way(study) else None,
    }
    return render(request, "learning/counting/lesson.html", context | taught)


def step_named(key: str) -> CourseStep:
    """The step in an address."""
    if key not in STEPS:
        raise Http404
    return STEPS[key]


def attempt_address(step: CourseStep) -> str:
    """Where a try at a step is played."""
    return reverse("counting_exam") if step is EXAM else reverse("counting_drill", args=[step.key])


def study_context(study: Study) -> dict[str, Any]:
    """What every page of the course says of the rules and the count."""
    return {
        "study": study,
        "query": urlencode(study.query),
        "never_counts": study.rules.shuffle_point is ShufflePoint.EVERY_ROUND,
    }


def step_context(step: CourseStep, study: Study) -> dict[str, Any]:
    """What every page of a step says of it."""
    order = list(STEPS.values())
    number = order.index(step) + 1
    return study_context(study) | {
        "step": step,
        "number": number,
        "total": len(order),
        "goal": step.goal(study.system),
        "following": next(iter(order[number:]), None),
    }


def unavailable(request: HttpRequest, refusal: CoachUnavailableError) -> HttpResponse:
    """Say that the solver can't work out the indices just now."""
    return render(request, "learning/counting/refusal.html", {"error": refusal}, status=503)


def _study(request: HttpRequest, form: CourseForm) -> Study:
    """What the query asks for, with the reader's last count and a starter ramp by default."""
    system = form.cleaned_data["count"] or course_progress(request).system
    return Study(form.chosen, system, form.ramp_for(system))


def _refuse(request: HttpRequest, form: CourseForm) -> HttpResponse:
    """Say what is wrong with the query, and keep what was typed."""
    kept = {name: text for name, text in request.GET.items() if name != "ramp"}
    context = {"form": form, "error": first_error(form), "kept": kept}
    return render(request, "learning/counting/refusal.html", context, status=400)
