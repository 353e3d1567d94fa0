"""The course's pages: its steps, their lessons and drills, and the table exam."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tables.coach.computer import computer_name
from tables.coach.systems import SYSTEMS
from tables.engine.errors import RefusalError
from tables.engine.rules import ShufflePoint
from tables.felt.frames import Frame, felt_frame
from tables.felt.page import felt_context
from tables.felt.status import Status, StatusCode
from tables.learning.counting import lessons
from tables.learning.counting.exam import (
    COMPUTER_SEATS,
    COUNT,
    ROUNDS,
    SEAT,
    Exam,
    ExamCommand,
    ExamPart,
)
from tables.learning.counting.forms import CourseForm
from tables.learning.counting.progress import BEST_SCORES, Attempt, course_progress
from tables.learning.counting.questions import CountingQuestion, CourseScore
from tables.learning.counting.steps import EXAM, STEPS, CourseStep
from tables.learning.counting.study import Study
from tables.learning.quiz import Quiz
from tables.strategy.charts import chart_and_indices
from tables.strategy.forms import first_error
from tables.strategy.my_game import my_game
from tables.strategy.solver_client import CoachUnavailableError


@never_cache
@require_safe
def course(request: HttpRequest) -> HttpResponse:
    """The steps, with the reader's progress in the chosen count."""
    form = CourseForm(request.GET, my_game(request))
    if not form.is_valid():
        return _refuse(request, form)
    study = _study(request, form)
    progress = course_progress(request, study.system)
    context = _study_context(study) | {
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
        return _refuse(request, form)
    study = _study(request, form)
    if request.method == "POST":
        Attempt(step, study).save(request.session)
        return redirect(_attempt_address(step))
    try:
        taught = lessons.context_for(step, study)
    except CoachUnavailableError as refusal:
        return _refusal_page(request, refusal, 503)
    open_try = Attempt.load(request.session, step)
    context = _step_context(step, study) | {
        "form": form,
        "best": course_progress(request, study.system).scores.get(key),
        "lesson": f"learning/counting/steps/{key}.html",
        "resume": _attempt_address(step) if open_try and open_try.is_under_way(study) else None,
    }
    return render(request, "learning/counting/lesson.html", context | taught)


class AttemptQuiz(Quiz):
    """A try at a step, which is dealt again from its seed and its answers for each request."""

    attempt: Attempt

    def is_open(self, turn: str) -> bool:
        """Only the latest turn of the latest try is."""
        return turn == str(self.attempt.turn) and not self.attempt.is_over

    def refusal_page(self, refusal: RefusalError, status: int) -> HttpResponse:
        """The reason, and the way back to the course."""
        return _refusal_page(self.request, refusal, status)

    def save(self, final_score: CourseScore | None) -> None:
        """Keep the try, and if it has come to its end the score."""
        attempt = self.attempt
        attempt.is_over = final_score is not None
        attempt.save(self.request.session)
        if final_score:
            key = attempt.study.system.key, attempt.step.key
            BEST_SCORES.offer(self.request, key, final_score)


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


class ExamQuiz(AttemptQuiz):
    """The table exam, on the felt."""

    def load(self) -> HttpResponse | None:
        """Replay the exam, or send someone who has not started to its lesson."""
        attempt = Attempt.load(self.request.session, EXAM)
        if attempt is None:
            return redirect("counting_step", EXAM.key)
        self.attempt, self.exam = attempt, _replayed(attempt)
        return None

    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Carry out a bet, a count or a move."""
        command = ExamCommand(pressed, amount)
        self.exam.apply(command)
        self.attempt.add(command)
        self.save(None if self.exam.commands else self.exam.report.score)

    def step(self) -> dict[str, Any]:
        """The frame."""
        return {"frame": _frame(self.attempt, self.exam)}

    def page(self) -> HttpResponse:
        """The felt, with the ramp and the tags beside it, or at the end the report."""
        if self.attempt.is_over:
            return redirect("counting_report")
        study = self.attempt.study
        aids = {"ramp": lessons.ramp_rows(study), "tag_groups": lessons.tag_groups(study.system)}
        felt = felt_context(study.rules, _frame(self.attempt, self.exam))
        return render(
            self.request, "learning/counting/exam.html", _step_context(EXAM, study) | felt | aids
        )


@never_cache
@require_safe
def report(request: HttpRequest) -> HttpResponse:
    """The count, the bets and the plays of a finished exam, with every miss."""
    attempt = Attempt.load(request.session, EXAM)
    if attempt is None or not attempt.is_over:
        return redirect("counting_exam")
    try:
        found = _replayed(attempt).report
    except CoachUnavailableError as refusal:
        return _refusal_page(request, refusal, 503)
    context = _step_context(EXAM, attempt.study) | {"report": found, "score": found.score}
    return render(request, "learning/counting/report.html", context)


def _step_named(key: str) -> CourseStep:
    """The step in an address."""
    if key not in STEPS:
        raise Http404
    return STEPS[key]


def _attempt_address(step: CourseStep) -> str:
    """Where a try at a step is played."""
    return reverse("counting_exam") if step is EXAM else reverse("counting_drill", args=[step.key])


def _study_context(study: Study) -> dict[str, Any]:
    """What every page of the course says of the rules and the count."""
    return {
        "study": study,
        "query": urlencode(study.query),
        "never_counts": study.rules.shuffle_point is ShufflePoint.EVERY_ROUND,
    }


def _step_context(step: CourseStep, study: Study) -> dict[str, Any]:
    """What every page of a step says of it."""
    order = list(STEPS.values())
    number = order.index(step) + 1
    return _study_context(study) | {
        "step": step,
        "number": number,
        "total": len(order),
        "goal": step.goal(study.system),
        "following": next(iter(order[number:]), None),
    }


def _refusal_page(request: HttpRequest, refusal: RefusalError, status: int) -> HttpResponse:
    """Say why a request came to nothing, as when the solver is busy."""
    return render(request, "learning/counting/refusal.html", {"error": refusal}, status=status)


def _study(request: HttpRequest, form: CourseForm) -> Study:
    """What the query asks for, with the reader's last count and a starter ramp by default."""
    system = form.cleaned_data["count"] or course_progress(request).system
    return Study(form.chosen, system, form.ramp_for(system))


def _refuse(request: HttpRequest, form: CourseForm) -> HttpResponse:
    """Say what is wrong with the query, and keep what was typed."""
    kept = {name: text for name, text in request.GET.items() if name != "ramp"}
    context = {"form": form, "error": first_error(form), "kept": kept}
    return render(request, "learning/counting/refusal.html", context, status=400)


def _drill_context(
    attempt: Attempt, questions: list[CountingQuestion], *, pauses: bool
) -> dict[str, Any]:
    """What the page shows. With `pauses`, it stays on a question that has just been missed."""
    marks = [given in e.right for e, given in zip(questions, attempt.answers, strict=False)]
    last = questions[len(marks) - 1] if marks else None
    missed = pauses and marks[-1:] == [False] and not attempt.step.seconds
    upcoming = None if attempt.is_over else questions[len(marks)]
    return _step_context(attempt.step, attempt.study) | {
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


def _replayed(attempt: Attempt) -> Exam:
    """The exam as the commands so far leave it."""
    study = attempt.study
    chart, indices = chart_and_indices(study.rules, study.system)
    exam = Exam(study, attempt.seed, chart, indices)
    for answer in attempt.answers:
        exam.apply(ExamCommand(*answer))
    return exam


def _frame(attempt: Attempt, exam: Exam) -> Frame:
    """What the learner sees: the felt and the discard tray, but neither count nor cards left."""
    statuses = {
        (COUNT,): Status(StatusCode.ROUND_OVER, "What is the running count?"),
        (): Status(StatusCode.ROUND_OVER, "The exam is over."),
    }
    view = exam.game.view() if exam.game else None
    frame = felt_frame(
        attempt.study.rules,
        view,
        names={SEAT: "You"} | {seat: computer_name(seat) for seat in COMPUTER_SEATS},
        seat=SEAT,
        balance=exam.funds,
        commands=exam.commands,
        turn=attempt.turn,
        round_id=f"{attempt.first_turn}-{exam.round}",
        default_bet=exam.last_bet,
        computers=COMPUTER_SEATS,
        status=statuses.get(exam.commands),
        version=len(attempt.answers),
    )
    # Only a count is corrected at once, so that one slip does not spoil the rest of the exam.
    told = [check for check in exam.checks[-1:] if check.part is ExamPart.COUNTS]
    notices = {
        "A new shoe. The count starts at 0.": exam.is_new_shoe,
        "Reshuffling ... The count starts again with the new cards.": view and view.reshuffles,
    }
    return frame | {
        "notice": next((words for words, applies in notices.items() if applies), ""),
        "exam": {
            "round": f"Round {min(exam.round + ('bet' in exam.commands), ROUNDS)} of {ROUNDS}",
            "tray": render_to_string("learning/counting/tray.html", {"tray": exam.tray}),
            "remark": {"text": told[0].text, "is_right": told[0].is_right} if told else None,
        },
    }
