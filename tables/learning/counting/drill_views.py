"""The drill of a step: one question after another, then the score."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.engine.errors import RefusalError
from tables.learning.counting import progress
from tables.learning.counting.attempts import Attempt
from tables.learning.counting.exercises import Exercise
from tables.learning.counting.views import step_context, step_named, unavailable
from tables.strategy.solver import CoachUnavailableError


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: HttpRequest, key: str) -> HttpResponse:
    """Show the open question, or mark its answer. A miss is explained before the next is asked."""
    attempt = Attempt.load(request.session, step_named(key))
    if attempt is None or attempt.step.deal is None:
        return redirect("counting_step", key)
    try:
        exercises = attempt.exercises()
    except CoachUnavailableError as refusal:
        return unavailable(request, refusal)
    context = _context(attempt, exercises, pauses="marked" in request.GET)
    if request.method != "POST":
        return render(request, "learning/counting/drill.html", context)
    if request.POST.get("turn") == str(attempt.turn) and not attempt.is_over:
        typed = request.POST.get("answer") or request.POST.get("move", "")
        try:
            _answer(request, attempt, exercises, typed)
        except RefusalError as refusal:
            context = _context(attempt, exercises) | {"error": refusal, "typed": typed}
            return render(request, "learning/counting/drill.html", context, status=400)
    return redirect(f"{request.path}?marked")


def _answer(request: HttpRequest, attempt: Attempt, exercises: list[Exercise], typed: str) -> None:
    """Note an answer, and after the last one the score."""
    attempt.add(exercises[len(attempt.answers)].read(typed))
    attempt.is_over = len(attempt.answers) == len(exercises)
    attempt.save(request.session)
    if attempt.is_over:
        progress.record(request, attempt.study.system, attempt.step, attempt.score(exercises))


def _context(
    attempt: Attempt, exercises: list[Exercise], *, pauses: bool = False
) -> dict[str, Any]:
    """What the page shows. With `pauses`, it stays on a question that has just been missed."""
    marks = [given in e.right for e, given in zip(exercises, attempt.answers, strict=False)]
    last = exercises[len(marks) - 1] if marks else None
    missed = pauses and marks[-1:] == [False] and not attempt.step.seconds
    upcoming = None if attempt.is_over else exercises[len(marks)]
    return step_context(attempt.step, attempt.study) | {
        "attempt": attempt,
        "marks": [*marks, *[None] * (len(exercises) - len(marks))],
        "last": last,
        "was_right": marks[-1:] == [True],
        "missed": missed,
        "exercise": last if missed else upcoming,
        "time_limit": attempt.step.time_limit(attempt.study.system),
        "score": attempt.score(exercises),
        "misses": list(dict.fromkeys(miss.why for miss in attempt.misses(exercises))),
    }
