"""The table exam on the felt, and its report."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tables.coach.computer import computer_name
from tables.engine.errors import Cause, RefusalError
from tables.felt.frames import Frame, felt_frame
from tables.felt.page import felt_context
from tables.felt.status import Status, StatusCode
from tables.learning.counting import progress
from tables.learning.counting.attempts import Attempt
from tables.learning.counting.exam import COMPUTER_SEATS, COUNT, ROUNDS, SEAT, Exam, ExamCommand
from tables.learning.counting.exam_report import ExamPart
from tables.learning.counting.lessons import ramp_rows, tag_groups
from tables.learning.counting.steps import EXAM
from tables.learning.counting.views import step_context, unavailable
from tables.strategy.charts import chart_for
from tables.strategy.indices import indices_for
from tables.strategy.solver import CoachUnavailableError

LONGEST_AMOUNT = 40


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest) -> HttpResponse:
    """The felt, or the answer to one command from it: a frame, or a refusal."""
    attempt = Attempt.load(request.session, EXAM)
    if attempt is None:
        return redirect("counting_step", EXAM.key)
    try:
        exam = _replayed(attempt)
        if request.method == "POST":
            return JsonResponse(_command(request, attempt, exam))
    except CoachUnavailableError as refusal:
        return unavailable(request, refusal)
    except RefusalError as refusal:
        return JsonResponse({"type": "refusal", "code": refusal.code, "text": str(refusal)})
    if attempt.is_over:
        return redirect("counting_report")
    study = attempt.study
    aids = {"ramp": ramp_rows(study), "tag_groups": tag_groups(study.system)}
    context = step_context(EXAM, study) | felt_context(study.rules, _frame(attempt, exam)) | aids
    return render(request, "learning/counting/exam.html", context)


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
        return unavailable(request, refusal)
    context = step_context(EXAM, attempt.study) | {"report": found, "score": found.score}
    return render(request, "learning/counting/report.html", context)


def _replayed(attempt: Attempt) -> Exam:
    """The exam as the commands so far leave it."""
    study = attempt.study
    chart, indices = chart_for(study.rules), indices_for(study.rules, study.system)
    exam = Exam(study, attempt.seed, chart, indices)
    for answer in attempt.answers:
        exam.apply(ExamCommand(*answer))
    return exam


def _command(request: HttpRequest, attempt: Attempt, exam: Exam) -> Frame:
    """Carry out a command if it answers the open turn. A stale one only gets the frame."""
    if request.POST.get("turn") == str(attempt.turn):
        amount = request.POST.get("amount", "").strip()
        if len(amount) > LONGEST_AMOUNT:
            raise RefusalError(
                f"That is too long: type at most {LONGEST_AMOUNT} characters.", Cause.TOO_LONG
            )
        command = ExamCommand(request.POST.get("type", ""), amount)
        exam.apply(command)
        attempt.add(command)
        attempt.is_over = not exam.commands
        attempt.save(request.session)
        if attempt.is_over:
            progress.record(request, attempt.study.system, EXAM, exam.report.score)
    return _frame(attempt, exam)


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
