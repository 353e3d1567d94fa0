"""The practice table's settings, the table itself and its report. The exam has the last two."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tables.coach.cells import CELLS
from tables.engine.errors import Cause, RefusalError
from tables.felt.page import felt_context
from tables.learning.counting import lessons
from tables.learning.counting.forms import CourseForm
from tables.learning.counting.pages import (
    refused_page,
    step_context,
    study_context,
    study_of,
    unsaved_parts,
)
from tables.learning.counting.steps import EXAM
from tables.learning.counting.study import Study
from tables.learning.practice.exam import EXAM_SETUP
from tables.learning.practice.forms import SETTINGS, SetupForm
from tables.learning.practice.frames import table_frame
from tables.learning.practice.judge import Judge
from tables.learning.practice.misses import price_plays
from tables.learning.practice.reports import report_context
from tables.learning.practice.saving import load_table, save_table
from tables.learning.practice.setup import TableSetup
from tables.learning.practice.table import REVIEW_PATIENCE, ROUNDS_IN_A_SET, PracticeTable
from tables.learning.practice.wording import stakes_text
from tables.learning.quiz import Quiz
from tables.strategy.charts import chart_and_indices
from tables.strategy.forms import first_error
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import rules_query


def start_exam(request: HttpRequest, study: Study) -> HttpResponse:
    """Begin an exam, in place of any that is under way, and go to its table."""
    _begin(request, study, EXAM_SETUP)
    return redirect("counting_exam")


def open_exam(request: HttpRequest) -> Study | None:
    """The study of an exam that was left unfinished, if one was."""
    table = load_table(request, is_exam=True)
    return table.study if table and table.answers and not table.is_over else None


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    """Offer the last settings, with any in the address, or begin a practice."""
    query = request.GET.copy()
    asked = {name: query.pop(name)[-1] for name in SETTINGS if name in query}
    rules_form, last = CourseForm(query, my_game(request)), load_table(request, is_exam=False)
    kept = asked | {name: query[name] for name in ("count", "ramp") if name in query}
    context = {"rules_form": rules_form, "kept": kept, "last": last}
    try:
        if not rules_form.is_valid():
            raise RefusalError(first_error(rules_form), Cause.INVALID)
        study = study_of(request, rules_form)
    except RefusalError as refusal:
        refused = context | {"error": refusal}
        return render(request, "learning/practice/settings.html", refused, status=400)
    form = SetupForm(asked | request.POST.dict(), study, last.setup if last else TableSetup())
    if form.is_valid() and request.method == "POST":
        if last:
            last.finish()
            save_table(request, last)
        _begin(request, study, form.setup)
        return redirect("practice_table")
    context |= study_context(study) | {"form": form, "rounds_in_a_set": ROUNDS_IN_A_SET}
    status = 200 if form.is_valid() else 400
    return render(request, "learning/practice/settings.html", context, status=status)


class TableQuiz(Quiz):
    """A practice or the exam, on the felt."""

    is_exam = False

    def load(self) -> HttpResponse | None:
        """Find the table, or send someone who has none to where one starts."""
        table = load_table(self.request, is_exam=self.is_exam)
        if table is None:
            return _to_start(self.is_exam)
        # An exam's last answer may be sent again, and its last round has then yet to be seen.
        if table.is_over and not (self.is_exam and self.request.method == "POST"):
            return redirect("counting_report" if self.is_exam else "practice_report")
        study = table.study
        self.table = table
        self.judge = Judge(study, table.setup, *chart_and_indices(study.rules, study.system))
        return None

    def is_open(self, turn: str) -> bool:
        """Only the latest turn of the latest table is."""
        return turn == str(self.table.turn) and not self.table.is_over

    def answer(self, turn: str, pressed: str, amount: str) -> None:
        """Carry out a bet, a count or a move."""
        self.table.apply(self.judge, pressed, amount)
        save_table(self.request, self.table)

    def step(self) -> dict[str, Any]:
        """The frame."""
        return {"frame": table_frame(self.table)}

    def page(self) -> HttpResponse:
        """The felt, with any crib sheet beside it."""
        if self.request.method == "POST":
            return redirect(self.request.path)
        table, study = self.table, self.table.study
        if table.is_in_review:
            price_plays(table.marks.misses, REVIEW_PATIENCE)
        context = _table_context(table) | felt_context(study.rules, table_frame(table))
        context["may_sit_out"] = table.setup.may_sit_out(study)
        if table.setup.shows_crib:
            context |= _crib(self.judge)
        return render(self.request, "learning/practice/table.html", context)

    def refusal_page(self, refusal: RefusalError, status: int) -> HttpResponse:
        """The reason, and the way back to the course."""
        return refused_page(self.request, refusal, status)


@never_cache
@require_safe
def report(request: HttpRequest, *, is_exam: bool = False) -> HttpResponse:
    """The marks and the priced errors: of a practice at any time, and of an exam at its end."""
    table = load_table(request, is_exam=is_exam)
    if table is None:
        return _to_start(is_exam)
    if is_exam and not table.is_over:
        return redirect("counting_exam")
    price_plays(table.marks.misses, REVIEW_PATIENCE)
    context = _table_context(table) | report_context(table, table.report())
    return render(request, "learning/practice/report.html", context)


@require_POST
def finish(request: HttpRequest) -> HttpResponse:
    """End the practice that a page was showing, unless another has taken its place."""
    table = load_table(request, is_exam=False)
    if table and request.POST.get("turn") == table.last_turn:
        table.finish()
        save_table(request, table)
    return redirect("practice_report")


def _begin(request: HttpRequest, study: Study, setup: TableSetup) -> None:
    """Keep a new table in place of the last of its kind."""
    table = PracticeTable.begin(study, setup)
    table.query = urlencode(rules_query(study.rules) | unsaved_parts(request, study))
    save_table(request, table)


def _to_start(is_exam: bool) -> HttpResponse:
    """Go to where a table of this kind is begun."""
    return redirect("counting_step", EXAM.key) if is_exam else redirect("counting_practice")


def _table_context(table: PracticeTable) -> dict[str, Any]:
    """What a table's page and its report both say."""
    study, setup = table.study, table.setup
    context = step_context(EXAM, study) if setup.is_exam else study_context(study)
    return context | {"table": table, "setup": setup, "query": table.query}


def _crib(judge: Judge) -> dict[str, Any]:
    """The tags, the bets and the indices by which the player is marked."""
    study, currency = judge.study, judge.study.rules.currency
    return {
        "tag_groups": lessons.tag_groups(study.system),
        "bets": {
            counts: stakes_text(judge.stakes(step.true_count), currency) or "Sit out"
            for counts, step in study.ramp.spans
        },
        "indices": sorted(judge.required.ranked, key=lambda index: CELLS.index(index.cell)),
    }
