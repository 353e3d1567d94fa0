"""The course's pages: its steps, and their lessons and drills."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.coach.systems import HI_LO
from tables.engine.errors import RefusalError
from tables.learning.counting import lessons
from tables.learning.counting.forms import CountdownForm, CourseForm
from tables.learning.counting.pages import (
    linked_parts,
    refused_page,
    step_context,
    study_context,
    study_of,
)
from tables.learning.counting.progress import Attempt, course_progress, last_countdown, record_try
from tables.learning.counting.questions import CountingQuestion
from tables.learning.counting.steps import EXAM, STEPS, CourseStep, time_limit
from tables.learning.counting.study import Study
from tables.learning.counting.tries import MOST_IN_SESSION
from tables.learning.course.overview import recent_tries, unfinished_tries
from tables.learning.course.trends import trends
from tables.learning.practice.exam import COUNTS_ASKED, ROUNDS, ExamPart
from tables.learning.practice.views import start_exam
from tables.learning.quiz import Quiz
from tables.strategy.forms import first_error
from tables.strategy.my_game import my_game
from tables.strategy.my_system import chosen_count, save_system, system_address
from tables.strategy.solver_client import CoachUnavailableError

# What the button under a typed count sends.
_COUNT = "count"
StudyPage = Callable[[Study, dict[str, Any]], HttpResponse]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def course(request: HttpRequest) -> HttpResponse:
    """The steps with the reader's progress, the practice table, and their tries by day."""

    def page(study: Study, context: dict[str, Any]) -> HttpResponse:
        """The page for a study."""
        own = {
            "progress": course_progress(request, study.system),
            "unfinished": unfinished_tries(request),
            "trends": trends(request, study.system),
            "recent": recent_tries(request),
            "most_in_session": MOST_IN_SESSION,
        }
        return render(
            request, "learning/counting/course.html", study_context(study) | context | own
        )

    return _studying(request, page)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, key: str) -> HttpResponse:
    """Explain a step, or start a try at it."""
    step = _step_named(key)

    def page(study: Study, context: dict[str, Any]) -> HttpResponse:
        """The page for a study, unless a try is started."""
        setting = _countdown_form(request, step)
        is_refused = setting is not None and not setting.is_valid()
        if setting:
            countdown = last_countdown(request, step) if is_refused else setting.chosen
            study = study._replace(countdown=countdown)
        if request.method == "POST" and not is_refused:
            return _start(request, step, study)
        try:
            context = step_context(step, study) | lessons.context_for(step, study) | context
            context |= _exam_context() if step is EXAM else {"goal": step.goal(study)}
        except CoachUnavailableError as refusal:
            return refused_page(request, refusal, 503)
        context |= {
            "setting": setting,
            "best": course_progress(request, study.system).scores.get(key),
            "lesson": f"learning/counting/steps/{key}.html",
            "resume": next((each for each in unfinished_tries(request) if each.step is step), None),
        }
        status = 400 if is_refused else 200
        return render(request, "learning/counting/lesson.html", context, status=status)

    return _studying(request, page)


def _studying(request: HttpRequest, page: StudyPage) -> HttpResponse:
    """A page under the study that the query asks for. A POST may keep that as the reader's own."""
    form = CourseForm(request.GET, my_game(request))
    if not form.is_valid():
        return _refused(request, form, first_error(form))
    try:
        study = study_of(request, form)
        if "keep" in request.POST:
            ramp = study.ramp
            save_system(request, study.rules, study.system, lambda own: replace(own, ramp=ramp))
    except RefusalError as refusal:
        return _refused(request, form, str(refusal))
    if "keep" in request.POST:
        messages.success(request, "This is now your system.")
        return redirect(f"{request.path}?{urlencode(form.query)}")
    kept, chosen = linked_parts(request, study), chosen_count(request)
    is_own_ramp = "ramp" not in kept
    context = {
        "form": form,
        "kept": kept,
        "query": urlencode(form.query | kept),
        "rules_query": urlencode(form.query),
        "is_own_ramp": is_own_ramp,
        "is_own": is_own_ramp and study.system == (chosen or HI_LO),
        "has_own": chosen is not None,
    }
    return page(study, context)


def _refused(request: HttpRequest, form: CourseForm, error: str) -> HttpResponse:
    """Say what is wrong with a query, and offer other rules, another system and any open try."""
    context = {
        "error": error,
        "form": form,
        "kept": {name: request.GET.get(name) for name in ("count", "ramp")},
        "system_address": system_address(getattr(form, "chosen", my_game(request))),
        "unfinished": unfinished_tries(request),
    }
    return render(request, "learning/counting/refusal.html", context, status=400)


def _countdown_form(request: HttpRequest, step: CourseStep) -> CountdownForm | None:
    """A timed step's setting: the form's, or else the address's, or else the last one."""
    if not step.is_timed:
        return None
    sent = request.GET.dict() | request.POST.dict()
    return CountdownForm(sent, last_countdown(request, step), step.at_a_time)


def _exam_context() -> dict[str, Any]:
    """What the exam's lesson says of its length and its pass marks."""
    goal = ", ".join(f"{part.pass_mark}% of the {part}" for part in ExamPart)
    return {"goal": goal, "rounds": ROUNDS, "counts_asked": COUNTS_ASKED}


def _start(request: HttpRequest, step: CourseStep, study: Study) -> HttpResponse:
    """Begin a try, in place of any that is under way at its step, and go to it."""
    if step is EXAM:
        return start_exam(request, study)
    Attempt(step, study).save(request.session)
    return redirect("counting_drill", step.key)


class CountingQuiz(Quiz):
    """A step's questions, then the score. A miss is explained before the next is asked."""

    def load(self) -> HttpResponse | None:
        """Deal the questions, or send someone who has not started to the step's lesson."""
        attempt = Attempt.load(self.request.session, _step_named(self.kwargs["key"]))
        if attempt is None or attempt.step.deal is None:
            return redirect("counting_step", self.kwargs["key"])
        self.attempt, self.questions = attempt, attempt.questions()
        return None

    def is_open(self, turn: str) -> bool:
        """Only the latest turn of the latest try is."""
        return turn == str(self.attempt.turn) and not self.attempt.is_over

    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Note a count that was typed, or an answer that was pressed. The last ends the try."""
        attempt, questions = self.attempt, self.questions
        given, aces = amount if pressed == _COUNT else pressed, self.request.POST.get("aces", "")
        attempt.add(questions[len(attempt.answers)].read(given, aces))
        attempt.is_over = len(attempt.answers) == len(questions)
        attempt.save(self.request.session)
        if attempt.is_over:
            record_try(self.request, attempt.study, attempt.step.key, attempt.score(questions))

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
            return refused_page(self.request, refusal, status)
        sent = self.request.POST
        refused = {"error": refusal, "typed": sent.get("amount", ""), "aces": sent.get("aces", "")}
        context = _drill_context(self.attempt, self.questions, pauses=False) | refused
        return render(self.request, "learning/counting/drill.html", context, status=status)


def _step_named(key: str) -> CourseStep:
    """The step in an address."""
    if key not in STEPS:
        raise Http404
    return STEPS[key]


def _drill_context(
    attempt: Attempt, questions: list[CountingQuestion], *, pauses: bool
) -> dict[str, Any]:
    """What the page shows. With `pauses`, it stays on a question that has just been missed."""
    marks = [given in e.right for e, given in zip(questions, attempt.answers, strict=False)]
    last = questions[len(marks) - 1] if marks else None
    missed = pauses and marks[-1:] == [False] and not attempt.step.is_timed
    upcoming = None if attempt.is_over else questions[len(marks)]
    system, countdown = attempt.study.system, attempt.study.countdown
    return step_context(attempt.step, attempt.study) | {
        "attempt": attempt,
        "goal": attempt.step.goal(attempt.study),
        "marks": [*marks, *[None] * (len(questions) - len(marks))],
        "last": last,
        "was_right": marks[-1:] == [True],
        "missed": missed,
        "question": last if missed else upcoming,
        "time_limit": time_limit(system, countdown.at_a_time) * countdown.decks,
        "countdown": countdown,
        "start": system.start(countdown.decks),
        "score": attempt.score(questions),
        "misses": list(dict.fromkeys(miss.why for miss in attempt.misses(questions))),
    }
