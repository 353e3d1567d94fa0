"""The simulator's pages: the form, a run, and its downloads."""

import csv
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tables.accounts.visitors import network
from tables.coach.ramp_text import LONGEST_TEXT
from tables.common.links import link_for_others
from tables.engine.errors import RefusalError
from tables.engine.rules import NAMED_RULES
from tables.simulations import presenting, queue, runner
from tables.simulations.forms import STARTERS, OrderForm, limit_texts
from tables.simulations.models import Run
from tables.simulator.export import count_rows, forecast_json
from tables.simulator.forecast import Forecast
from tables.simulator.running import SimulatorUnavailableError, check_available
from tables.simulator.wording import HONESTY
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import RulesForm

# The session holds the tokens of a visitor's latest runs, which they alone may cancel.
OWN_RUNS = "simulations"
MOST_REMEMBERED = 8


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_run(request: HttpRequest) -> HttpResponse:
    """Show the form, filled in from the query or the last rules, or queue what it asks for."""
    sent = request.POST if request.method == "POST" else request.GET
    rules_form = RulesForm(sent, my_game(request))
    if rules_form.is_valid():
        form = OrderForm(sent, rules_form.chosen, rules_form.typed_names)
    else:
        form = OrderForm(sent, rules_form.base)
    is_valid = all([rules_form.is_valid(), form.is_valid()])
    if request.method == "POST" and is_valid and (run := _start(request, rules_form, form)):
        return redirect(run)
    own = Run.objects.filter(token__in=_own_tokens(request)).defer("result_json", "trips_json")
    context = {
        "form": form,
        "rules_form": rules_form,
        "starters": STARTERS,
        "table_limits": {key: limit_texts(rules) for key, rules in NAMED_RULES.items()},
        "lack": _lack(),
        "own": [(run, presenting.player_words(run)) for run in own.order_by("-id")],
        "limits": {
            "rounds": f"{queue.MOST_ROUNDS:,}",
            "minutes": runner.MOST_MINUTES,
            "queued": queue.MOST_QUEUED,
            "each": queue.MOST_QUEUED_EACH,
            "hourly": queue.RUNS_BY_ADDRESS.most,
        },
    }
    return render(request, "simulations/new.html", context)


@require_safe
def ramp_reading(request: HttpRequest) -> HttpResponse:
    """For the form: how the ramp in the query is read, or what is wrong with it."""
    form = OrderForm(request.GET)
    return JsonResponse(
        {"reading": form.ramp_reading(), "error": " ".join(map(str, form["ramp"].errors))}
    )


@never_cache
@require_safe
def run_page(request: HttpRequest, token: str) -> HttpResponse:
    """A run, as far as it has got."""
    context: dict[str, Any] = {"days": queue.KEPT_FOR.days}
    if not (run := Run.objects.filter(token=token).first()):
        return render(request, "simulations/gone.html", context, status=404)
    context |= (
        presenting.findings(run)
        | presenting.own_ramp(run)
        | {
            "run": run,
            "status": presenting.status_words(run),
            "dealt": presenting.rounds_dealt(run),
            "player_words": presenting.player_words(run),
            "game_words": presenting.game_words(run),
            "is_own": token in _own_tokens(request),
            "link": link_for_others(request, run.get_absolute_url()),
            "honesty": HONESTY,
        }
    )
    return render(request, "simulations/run.html", context)


@never_cache
@require_safe
def progress(request: HttpRequest, token: str) -> HttpResponse:
    """The parts of a run's page that change."""
    run = _run(token)
    findings = presenting.findings(run)
    news = {
        "finished": run.is_finished,
        "status": presenting.status_words(run),
        "dealt": presenting.rounds_dealt(run),
        "verdict": findings.get("verdict", ""),
        "findings": render_to_string("simulations/findings.html", findings),
    }
    return JsonResponse(news)


@require_POST
def cancel(request: HttpRequest, token: str) -> HttpResponse:
    """End a run for the visitor who started it."""
    run = _run(token)
    if token in _own_tokens(request):
        queue.cancel(run)
    else:
        messages.error(request, "Only the browser that started a run can cancel it.")
    return redirect(run)


@never_cache
@require_safe
def results_json(request: HttpRequest, token: str) -> HttpResponse:
    """All that a run has found, as `simulate --json` prints it, with the size of its unit."""
    run = _run(token)
    found = {"status": run.status, "unit": run.order.unit, **forecast_json(_forecast(run))}
    return _attach(JsonResponse(found), f"simulation-{token}.json")


@never_cache
@require_safe
def counts_csv(request: HttpRequest, token: str) -> HttpResponse:
    """The frequency and edge of each true count, for a spreadsheet."""
    rows = count_rows(_forecast(_run(token)).result)
    response = HttpResponse(content_type="text/csv")
    writer = csv.DictWriter(response, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return _attach(response, f"simulation-{token}.csv")


def _start(request: HttpRequest, rules_form: RulesForm, form: OrderForm) -> Run | None:
    """Queue what two valid forms ask for, or add to the form why not."""
    if not (order := form.order()):
        return None
    own = _own_tokens(request)
    # No field is this long when it is valid, but those of the other methods go unchecked.
    typed = {name: text[:LONGEST_TEXT] for name, text in form.data.items()}
    query = urlencode(rules_form.query | typed)
    try:
        run = queue.add(order, query=query, address=network(request), own=own)
    except RefusalError as refusal:
        form.add_error(None, str(refusal))
        return None
    request.session[OWN_RUNS] = [*own, run.token][-MOST_REMEMBERED:]
    transaction.on_commit(runner.wake)
    return run


def _own_tokens(request: HttpRequest) -> list[str]:
    """The tokens of the runs that this browser started."""
    return list(request.session.get(OWN_RUNS, ()))


def _lack() -> str:
    """What this installation lacks for the simulator, if anything."""
    try:
        check_available()
    except SimulatorUnavailableError as refusal:
        return str(refusal)
    return ""


def _run(token: str) -> Run:
    """The run with this token."""
    return get_object_or_404(Run, token=token)


def _forecast(run: Run) -> Forecast:
    """What a run has found, for a download."""
    if not run.forecast:
        raise Http404("This run has dealt no rounds.")
    return run.forecast


def _attach(response: HttpResponse, filename: str) -> HttpResponse:
    """Have the browser save a response as a file."""
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    return response
