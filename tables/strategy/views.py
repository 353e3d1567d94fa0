"""The rules, the strategy chart, the house edge and the calculator."""

from contextlib import suppress
from dataclasses import replace
from math import floor
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.coach.cells import INSURANCE, UP_CARDS, hand_name
from tables.coach.chart import Chart, edge_change, edge_percent, edge_sentence
from tables.coach.counts import card_name
from tables.coach.indices import Indices
from tables.coach.own_system import OwnSystem
from tables.coach.sheet import TOP_INDICES, Sheet
from tables.coach.side_bets import cards_left, side_edge
from tables.coach.situation import Situation
from tables.coach.systems import HI_LO, CountSystem
from tables.coach.typed import after_insurance, offers_insurance, split_note, values_note
from tables.engine.describe import describe, play_rules
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.rules import MAX_SEATS, STRIP, Rules
from tables.engine.side_bets import SIDE_BETS
from tables.strategy.charts import chart_and_indices, chart_for, edge_changes, edge_for
from tables.strategy.forms import NO_COUNT, CalculatorForm, ChartForm, first_error
from tables.strategy.games import GAMES
from tables.strategy.my_game import my_game
from tables.strategy.my_system import chosen_count, my_system, system_address
from tables.strategy.rules_form import BET_FIELDS, SHORTHAND, RulesForm, form_values
from tables.strategy.solver_client import PAGES, CoachUnavailableError


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    """The chart and edge of the rules in the query, and the value of a hand if it names one."""
    form = ChartForm(request.GET, my_game(request))
    context: dict[str, Any] = {"form": form}
    if not form.is_valid():
        return render(
            request, "strategy/strategy.html", context | {"error": first_error(form)}, status=400
        )
    rules, mine = form.chosen, _usable_count(request, form.chosen)
    system = None if form.is_plain else form.cleaned_data["count"] or mine
    own = my_system(request, rules, system) if system else None
    calculator = CalculatorForm(request.GET, rules, system or mine or HI_LO)
    count = str(system) if system else NO_COUNT * form.is_plain
    query = form.query | ({"count": count} if count else {})
    context |= {
        "rules": rules,
        "system": system,
        "count": count,
        "start": system and system.start(rules.decks),
        "systems": list(dict.fromkeys(filter(None, [mine or HI_LO, system]))),
        "system_address": system_address(rules, system, f"{request.path}?{urlencode(form.query)}"),
        "rules_query": urlencode(form.query),
        "query": query,
        "query_text": urlencode(query),
        "calculator": calculator,
    }
    try:
        chart, indices = _strategy(rules, own)
        context |= _chart_part(rules, chart, indices)
        if calculator.is_valid():
            context |= _calculator_part(calculator.situation)
            if system and indices:
                context |= _counter_part(calculator, system, chart, indices)
    except CoachUnavailableError as refusal:
        return render(request, "strategy/strategy.html", context | {"error": refusal}, status=503)
    return render(request, "strategy/strategy.html", context)


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """The house edge of the rules in the query."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"error": first_error(form), "code": Cause.BAD_RULES}, status=400)
    try:
        value = edge_for(form.chosen)
    except CoachUnavailableError as refusal:
        return JsonResponse({"error": str(refusal), "code": refusal.code}, status=503)
    reading = {"reading": form.reading} if form.reading else {}
    return JsonResponse({"edge": edge_percent(value), "text": edge_sentence(value), **reading})


@require_safe
def shorthand(request: HttpRequest) -> HttpResponse:
    """For the rules form: typed rules in words, and what each field holds for them."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        error = form.errors.get(SHORTHAND, [first_error(form)])[0]
        return JsonResponse({"error": error, "code": Cause.BAD_RULES})
    values = {"rules": form.base.key, **form_values(form.chosen)}
    return JsonResponse({"reading": form.reading, "values": values, "named": form.typed_names})


@require_safe
def changes(request: HttpRequest) -> HttpResponse:
    """For the rules form: the name and edge of the rules in the query, and each change's effect."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"error": first_error(form), "code": Cause.BAD_RULES})
    rules = form.chosen
    try:
        value, effects = edge_for(rules), edge_changes(form.base, rules)
    except CoachUnavailableError as refusal:
        return JsonResponse({"error": str(refusal), "code": refusal.code}, status=503)
    shown = {
        name: {"text": edge_change(change), "change": round(change, 4)}
        for name, change in effects.items()
        if name not in BET_FIELDS
    }
    return JsonResponse(
        {
            "name": rules.title,
            "currency": rules.currency,
            "edge": edge_percent(value),
            "effects": shown,
        }
    )


def _usable_count(request: HttpRequest, rules: Rules) -> CountSystem | None:
    """The reader's own count, unless they have none or this shoe is too large for it."""
    with suppress(RefusalError):
        return chosen_count(request) and my_system(request, rules).count
    return None


def _strategy(rules: Rules, own: OwnSystem | None) -> tuple[Chart, Indices | None]:
    """The chart, with a counter's indices as they have edited them."""
    if not own:
        return chart_for(rules), None
    chart, indices = chart_and_indices(rules, own.count)
    return chart, own.edits.apply(indices)


def _chart_part(rules: Rules, chart: Chart, indices: Indices | None) -> dict[str, Any]:
    """What the page shows of a rule set, with a count's indices if one is chosen."""
    return {
        "sheet": Sheet.of(chart, indices),
        "indices": indices,
        "top_indices": indices.top(TOP_INDICES).ranked if indices else (),
        "has_edits": indices and any(index.computed is not None for index in indices.ranked),
        "up_cards": [card_name(up) for up in UP_CARDS],
        "house_edge": chart.house_edge,
        "edge_sentence": edge_sentence(chart.house_edge),
        "highlights": play_rules(rules),
        "insurance_loss": -100 * chart.plays[INSURANCE].values[-1],
    }


def _calculator_part(situation: Situation) -> dict[str, Any]:
    """What the page shows of one hand, with insurance first where it would be offered."""
    asked_first = replace(situation, moves=INSURANCE_MOVES)
    advice, endings = PAGES.advise(situation), PAGES.dealer_endings(situation).labelled()
    may_split = Move.SPLIT in situation.moves
    return {
        "situation": situation,
        "hand_name": hand_name(situation.hand, from_split=situation.hands > 1, may_split=may_split),
        "up_card": card_name(situation.up),
        "advice": advice,
        "insurance_advice": PAGES.advise(asked_first) if offers_insurance(situation) else None,
        "after_insurance": after_insurance(situation),
        "split_note": split_note(situation),
        "values_note": values_note(situation),
        "endings": endings,
        "likeliest": max(chance for _, chance in endings),
    }


def _counter_part(
    calculator: CalculatorForm, system: CountSystem, chart: Chart, indices: Indices
) -> dict[str, Any]:
    """What a counter would make of one hand: their count, and the move by their indices."""
    situation, typed = calculator.situation, calculator.cleaned_data["true_count"]
    # Whole cards can only come near a count that was typed.
    count = system.playing_count(situation.unseen) if typed is None else typed
    insurance = indices.insurance if offers_insurance(situation) else None
    return {
        "hand_count": floor(round(count * 100, 6)) / 100,
        "counted_move": indices.choose(chart, situation, count),
        "counted_insurance": insurance and insurance.move(count),
    }


def rules_page(request: HttpRequest) -> HttpResponse:
    """The rules, written from the rule data."""
    columns = [[(rules, line) for line in describe(rules)] for rules in GAMES]
    context = {
        "games": GAMES.items(),
        "rows": zip(*columns, strict=True),
        "seats": MAX_SEATS,
        "strip": STRIP,
        "side_bets": [(bet, side_edge(bet, cards_left(STRIP.decks))) for bet in SIDE_BETS.values()],
        "bet_seconds": settings.BET_SECONDS,
        "decision_seconds": settings.DECISION_SECONDS,
    }
    return render(request, "strategy/rules.html", context)
