"""The strategy chart, the house edge and the calculator."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.coach.cells import INSURANCE, UP_CARDS
from tables.coach.counts import card_name
from tables.coach.edge import edge_percent, edge_sentence
from tables.coach.sheet import Sheet
from tables.coach.situation import FEWEST_EXACT_CARDS, Situation
from tables.coach.typed import offers_insurance
from tables.engine.describe import highlights
from tables.engine.inputs import INSURANCE_MOVES
from tables.engine.rules import RULE_SETS, Rules
from tables.forms.coach import CalculatorForm, StudyRulesForm, first_error
from tables.forms.rules import RulesForm
from tables.reports.grades import known_edge
from tables.services.charts import chart_for
from tables.services.solver import CoachUnavailableError, advice_for_page


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    """The chart and edge of the rules in the query, and the value of a hand if it names one."""
    form = StudyRulesForm(request.GET)
    context: dict[str, Any] = {"form": form, "rule_sets": RULE_SETS.values()}
    if not form.is_valid():
        return render(
            request, "coach/strategy.html", context | {"error": first_error(form)}, status=400
        )
    calculator = CalculatorForm(request.GET, form.chosen)
    context |= {"rules": form.chosen, "query": urlencode(form.query), "calculator": calculator}
    try:
        context |= _chart_part(form.chosen)
        if calculator.is_valid():
            context |= _calculator_part(calculator.situation)
    except CoachUnavailableError as refusal:
        return render(request, "coach/strategy.html", context | {"error": refusal}, status=503)
    return render(request, "coach/strategy.html", context)


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """The house edge of the rules in the query, for New table."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"error": first_error(form)}, status=400)
    try:
        known = known_edge(form.chosen)
        value = chart_for(form.chosen).house_edge if known is None else known
    except CoachUnavailableError as refusal:
        return JsonResponse({"error": str(refusal)}, status=503)
    return JsonResponse({"edge": edge_percent(value), "text": edge_sentence(value)})


def _chart_part(rules: Rules) -> dict[str, Any]:
    """What the page shows of a rule set."""
    chart = chart_for(rules)
    return {
        "sheet": Sheet.of(chart),
        "up_cards": [card_name(up) for up in UP_CARDS],
        "house_edge": chart.house_edge,
        "edge_sentence": edge_sentence(chart.house_edge),
        "highlights": highlights(rules),
        "insurance_loss": -100 * chart.plays[INSURANCE].values[-1],
    }


def _calculator_part(situation: Situation) -> dict[str, Any]:
    """What the page shows of one hand, with insurance first where it would be offered."""
    asked_first = replace(situation, moves=INSURANCE_MOVES)
    return {
        "situation": situation,
        "up_card": card_name(situation.up),
        "advice": advice_for_page(situation),
        "insurance_advice": advice_for_page(asked_first) if offers_insurance(situation) else None,
        "fewest_exact_cards": FEWEST_EXACT_CARDS,
    }
