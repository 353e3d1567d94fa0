"""The course's pages: its steps, and their lessons and drills."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tables.coach.systems import SYSTEMS
from tables.engine.errors import RefusalError
from tables.learning.counting import lessons
from tables.learning.counting.forms import CourseForm
from tables.learning.counting.pages import (
    AttemptQuiz,
    refused_page,
    refused_query,
    step_context,
    study_context,
    study_of,
)
from tables.learning.counting.progress import Attempt, course_progress
from tables.learning.counting.questions import CountingQuestion
from tables.learning.counting.steps import EXAM, STEPS, CourseStep
from tables.learning.practice.exam import (
    COUNT,
)
from tables.strategy.my_game import my_game
from tables.strategy.solver_client import CoachUnavailableError


@never_cache
@require_safe
def course(request: HttpRequest) -> HttpResponse:
    """The steps, with the reader's progress in the chosen count."""
    form = CourseForm(request.GET, my_game(request))
    if not form.is_valid():
        return refused_query(request, form)
    study = study_of(request, form)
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
    step, form = _step_named(key), CourseForm(request.GET, my_game(request))
    if not form.is_valid():
        return refused_query(request, form)
    study = study_of(request, form)
    if request.method == "POST":
        Attempt(step, study).save(request.session)
        return redirect(_attempt_address(step))
    try:
        taught = lessons.context_for(step, study)
    except CoachUnavailableError as refusal:
        return refused_page(request, refusal, 503)
    open_try = Attempt.load(request.session, step)
    context = step_context(step, study) | {
        "form": form,
        "best": course_progress(request, study.system).scores.get(key),
        "lesson": f"learning/counting/steps/{key}.html",
        "resume": _attempt_address(step) if open_try and open_try.is_under_way(study) else None,
    }
    return render(request, "learning/counting/lesson.html", context | taught)


class CountingQuiz(AttemptQuiz):
    """A step's questions, then the score. A miss is explained before the next is asked."""

    def load(self) -> HttpResponse | None:
        """Deal the questions, or send someone who has not started to the step's lesson."""
        attempt = Attempt.load(self.request.session, _step_named(self.kwargs["key"]))
        if attempt is None or attempt.step.deal is None:
            return redirect("counting_step", self.kwargs["key"])
        self.attempt, self.questions = attempt, attempt.questions()
        return None

    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Note a count that was typed, or an answer that was pressed."""
        attempt, questions = self.attempt, self.questions
        attempt.add(questions[len(attempt.answers)].read(amount if pressed == COUNT else pressed))
        self.save(attempt.score(questions) if len(attempt.answers) == len(questions) else None)

    def step(self) -> dict[str, Any]:
        """The open question, or the one that has just been missed."""
        context = _drill_context(self.attempt, self.questions, pauses=self.request.method == "POST")
        html = render_to_string(
            "learning/counting/question.html", context | {"is_step": True}, self.request
        )
        return {"html": html}

    def page(self) -> HttpResponse:
        """The same as a page, which can be reloaded without sending the answer again."""
        if self.request.method == "POST":
            return redirect(f"{self.request.path}?marked")
        context = _drill_context(self.attempt, self.questions, pauses="marked" in self.request.GET)
        return render(self.request, "learning/counting/drill.html", context)

    def refusal_page(self, refusal: RefusalError, status: int) -> HttpResponse:
        """The question again with what was typed, if the questions could be dealt."""
        if isinstance(refusal, CoachUnavailableError):
            return super().refusal_page(refusal, status)
        refused = {"error": refusal, "typed": self.request.POST.get("amount", "")}
        context = _drill_context(self.attempt, self.questions, pauses=False) | refused
        return render(self.request, "learning/counting/drill.html", context, status=status)


def _step_named(key: str) -> CourseStep:
    """The step in an address."""
    if key not in STEPS:
        raise Http404
    return STEPS[key]


def _attempt_address(step: CourseStep) -> str:
    """Where a try at a step is played."""
    return reverse("counting_exam") if step is EXAM else reverse("counting_drill", args=[step.key])


def _drill_context(
    attempt: Attempt, questions: list[CountingQuestion], *, pauses: bool
) -> dict[str, Any]:
    """What the page shows. With `pauses`, it stays on a question that has just been missed."""
    marks = [given in e.right for e, given in zip(questions, attempt.answers, strict=False)]
    last = questions[len(marks) - 1] if marks else None
    missed = pauses and marks[-1:] == [False] and not attempt.step.seconds
    upcoming = None if attempt.is_over else questions[len(marks)]
    return step_context(attempt.step, attempt.study) | {
        "attempt": attempt,
        "marks": [*marks, *[None] * (len(questions) - len(marks))],
        "last": last,
        "was_right": marks[-1:] == [True],
        "missed": missed,
        "question": last if missed else upcoming,
        "time_limit": attempt.step.time_limit(attempt.study.system),
        "score": attempt.score(questions),
        "misses": list(dict.fromkeys(miss.why for miss in attempt.misses(questions))),
    }
