"""The drill: one decision after another, with no money at stake."""

import secrets
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.coach.cells import CELLS, Cell
from tables.coach.chart import Chart
from tables.coach.drills import Answer, askable_cells, choose_cell, deal_question
from tables.coach.sheet import TITLES
from tables.engine.errors import RefusalError
from tables.engine.inputs import INSURANCE_MOVES
from tables.engine.legal import HAND_MOVES
from tables.engine.rules import RULE_SETS, Rules
from tables.forms.coach import DrillAnswerForm, StudyRulesForm, first_error
from tables.models import Player
from tables.services.charts import chart_for
from tables.services.drills import Learner, mark
from tables.services.solver import CoachUnavailableError

WEAK_SPOTS_SHOWN = 5


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: HttpRequest) -> HttpResponse:
    """Deal a question, or mark an answer. A right one brings the next question with it."""
    try:
        return render(request, "coach/drill.html", _drill(request))
    except RefusalError as refusal:
        status = 503 if isinstance(refusal, CoachUnavailableError) else 400
        return render(request, "coach/drill_error.html", {"error": refusal}, status=status)


def _drill(request: HttpRequest) -> dict[str, Any]:
    """What the page shows. The query may name a `cell` to ask, or the one to come `after`."""
    form = StudyRulesForm(request.GET)
    if not form.is_valid():
        raise RefusalError(first_error(form))
    rules, chart = form.chosen, chart_for(form.chosen)
    learner = Learner(request.session, request.user if isinstance(request.user, Player) else None)
    answer = _answer(request, learner, rules, chart) if request.method == "POST" else None
    only = next((part for part in TITLES if part == request.GET.get("only")), None)
    cells, misses = askable_cells(rules, only), learner.misses()
    if answer and not answer.is_right:
        question, cell = answer.question, answer.cell
    else:
        rng, previous = Random(), answer.cell if answer else _cell(request, "after")
        asked = _cell(request, "cell")
        others = [other for other in cells if other != previous]
        cell = asked if asked and asked in others else choose_cell(rng, others, chart, misses)
        question = deal_question(rng, cell)
    weak_spots = sorted(filter(misses.get, cells), key=misses.__getitem__, reverse=True)
    return {
        "form": form,
        "rule_sets": RULE_SETS.values(),
        "sections": TITLES.items(),
        "only": only,
        "rules_query": urlencode(form.query),
        "query": urlencode(form.query | ({"only": only} if only else {})),
        "question": question,
        "deal": secrets.token_hex(8),
        "buttons": INSURANCE_MOVES if question.is_insurance else HAND_MOVES,
        "allowed": question.situation(rules).moves,
        "is_weak_spot": cell in misses,
        "answer": answer,
        "missed": answer and not answer.is_right,
        "score": learner.score,
        "weak_spots": weak_spots[:WEAK_SPOTS_SHOWN],
        "more_weak_spots": len(weak_spots[WEAK_SPOTS_SHOWN:]),
    }


def _answer(request: HttpRequest, learner: Learner, rules: Rules, chart: Chart) -> Answer:
    """Mark and count the move that was sent."""
    form = DrillAnswerForm(request.POST)
    if not form.is_valid():
        raise RefusalError(first_error(form))
    answer = mark(rules=rules, chart=chart, question=form.question, move=form.cleaned_data["move"])
    learner.record(answer, deal=form.cleaned_data["deal"])
    return answer


def _cell(request: HttpRequest, name: str) -> Cell | None:
    """The cell that a part of the query names, if it names one."""
    return next((cell for cell in CELLS if cell.key == request.GET.get(name)), None)
