"""The practice table and its report."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.coach.computer import computer_name
from tables.felt.frames import Frame, felt_frame
from tables.felt.page import felt_context
from tables.felt.status import Status, StatusCode
from tables.learning.counting import lessons
from tables.learning.counting.pages import AttemptQuiz, refused_page, step_context
from tables.learning.counting.progress import Attempt
from tables.learning.counting.steps import EXAM
from tables.learning.counting.study import Study
from tables.learning.practice.exam import (
    COMPUTER_SEATS,
    COUNT,
    ROUNDS,
    SEAT,
    Exam,
    ExamCommand,
    ExamPart,
)
from tables.strategy.charts import chart_and_indices
from tables.strategy.solver_client import CoachUnavailableError


def start_exam(request: HttpRequest, study: Study) -> HttpResponse:
    """Begin an exam, in place of any that is under way, and go to its table."""
    Attempt(EXAM, study).save(request.session)
    return redirect("counting_exam")


def open_exam(request: HttpRequest) -> Study | None:
    """The study of an exam that was left unfinished, if one was."""
    attempt = Attempt.load(request.session, EXAM)
    return attempt.study if attempt and attempt.is_under_way(attempt.study) else None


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
            self.request, "learning/practice/exam.html", step_context(EXAM, study) | felt | aids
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
        return refused_page(request, refusal, 503)
    context = step_context(EXAM, attempt.study) | {"report": found, "score": found.score}
    return render(request, "learning/practice/report.html", context)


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
