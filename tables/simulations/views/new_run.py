"""The page that asks for a new run."""

from collections.abc import Mapping
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tables.engine.rules import NAMED_RULES, Rules
from tables.simulations import queue, runner
from tables.simulations.forms.counting import Counter
from tables.simulations.forms.fields import refused_at
from tables.simulations.forms.order import (
    BETTING_FIELDS,
    RISK_FIELDS,
    TABLE_FIELDS,
    OrderForm,
    limit_texts,
)
from tables.simulations.order import Method
from tables.simulations.order_text import query_of
from tables.simulations.views import own_runs
from tables.simulator.running import SimulatorUnavailableError, check_available
from tables.strategy.my_game import my_game
from tables.strategy.my_system import my_system, saved_counts, system_address
from tables.strategy.rules_form import RulesForm, rules_query


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_run(request: HttpRequest) -> HttpResponse:
    """Show the form, filled in from the query or what the reader saved, or queue its run."""
    sent = request.POST if request.method == "POST" else request.GET
    rules_form, rules, form = _forms(request, sent)
    if all([rules_form.is_valid(), form.is_valid()]) and request.method == "POST":
        with refused_at(form, None):
            return redirect(own_runs.start(request, form.order()))
    # Without the count in the query, the page opens on whatever has been saved by then.
    back = f"{request.path}?{query_of(rules_query(rules))}"
    context = {
        "form": form,
        "rules_form": rules_form,
        "table_fields": [form[name] for name in TABLE_FIELDS],
        "risk_fields": [form[name] for name in RISK_FIELDS],
        "unfolded": {
            "betting": form["method"].value() != Method.FLAT or form.stands_out(BETTING_FIELDS),
            "table": form.stands_out(TABLE_FIELDS),
            "risk": form.stands_out(RISK_FIELDS),
        },
        "my_system": system_address(rules, back=back),
        "table_limits": {key: limit_texts(each) for key, each in NAMED_RULES.items()},
        "with_aces": [count.key for count in saved_counts(request) if count.counts_aces],
        "lack": _lack(),
        "own": own_runs.listed(request),
        "limits": {
            "rounds": f"{queue.MOST_ROUNDS:,}",
            "minutes": runner.MOST_MINUTES,
            "queued": queue.MOST_QUEUED,
            "each": queue.MOST_QUEUED_EACH,
            "hourly": queue.RUNS_BY_ADDRESS.most,
        },
    }
    return render(request, "simulations/new.html", context)


@never_cache
@require_safe
def ramp_reading(request: HttpRequest) -> HttpResponse:
    """For the form: how its count and ramp are read, and what the reader has for that count."""
    rules_form, _, form = _forms(request, request.GET)
    errors = {name: " ".join(map(str, form[name].errors)) for name in BETTING_FIELDS}
    news = {
        "reading": form.ramp_reading() or " ".join(map(str, form.non_field_errors())),
        "error": errors["ramp"],
        "errors": errors,
        "labels": {name: form[name].label for name in ("ramp", "rounding", "sit_out_below")},
        "written_for": form.data.get("written_for") if rules_form.is_valid() else None,
        "own": form.own_texts,
    }
    return JsonResponse(news)


def _forms(request: HttpRequest, sent: Mapping[str, str]) -> tuple[RulesForm, Rules, OrderForm]:
    """The rules' form, the rules as far as they can be read, and the form for the rest."""
    rules_form = RulesForm(sent, my_game(request))
    is_read = rules_form.is_valid()
    rules, typed = (rules_form.chosen, rules_form.typed_names) if is_read else (rules_form.base, [])
    counter = Counter(saved_counts(request), partial(my_system, request))
    return rules_form, rules, OrderForm(sent, rules, typed, counter)


def _lack() -> str:
    """What this installation lacks for the simulator, if anything."""
    try:
        check_available()
    except SimulatorUnavailableError as refusal:
        return str(refusal)
    return ""
