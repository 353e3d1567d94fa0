"""A run's page at any prices, what its buttons do, and its downloads."""

import csv
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.coach.ramps import Ramp, RampStep
from tables.common import submit_once
from tables.common.links import link_for_others
from tables.engine.errors import Cause, RefusalError
from tables.simulations import presenting, queue
from tables.simulations.forms.prices import PricesForm
from tables.simulations.lineup import MOST_COMPARED, comparison_address, with_others
from tables.simulations.models import Run
from tables.simulations.order_text import order_texts, query_of
from tables.simulations.pricing import Pricing
from tables.simulations.ramp_rows import ramp_of
from tables.simulations.views import own_runs
from tables.simulator.export import count_rows, forecast_json
from tables.simulator.plan import EVERY_COUNT, Plan
from tables.simulator.wording import HONESTY
from tables.strategy.forms import first_error
from tables.strategy.my_system import my_system, save_system, saved_counts

# The parts of the page that depend on the prices. Each has a template and an element of its name.
PRICED_PARTS = ("headline", "actions", "brief", "findings", "suggestion", "downloads")


@never_cache
@require_safe
def run_page(request: HttpRequest, token: str) -> HttpResponse:
    """A run as far as it has got, at the prices in the query."""
    if not (run := Run.objects.filter(token=token).first()):
        return _gone(request)
    form = PricesForm(request.GET, run)
    # A page with no script sends every field, where a few say the same.
    if submit_once.FIELD in request.GET and form.is_valid():
        return redirect(_address(form, request.GET))
    return render(request, "simulations/run.html", _context(request, form))


@never_cache
@require_safe
def progress(request: HttpRequest, token: str) -> HttpResponse:
    """The parts of an unfinished run's page that change."""
    run = _run(token)
    context = _context(request, PricesForm(request.GET, run))
    news = {
        "finished": run.is_finished,
        "status": context["status"],
        "dealt": context["dealt"],
        "verdict": context.get("verdict", ""),
        "findings": render_to_string("simulations/report.html", context, request),
        "parts": _parts(request, context, ("headline", "actions", "downloads")),
    }
    return JsonResponse(news)


@never_cache
@require_safe
def prices(request: HttpRequest, token: str) -> HttpResponse:
    """The parts of a run's page that the prices in the query change, or what is wrong with them."""
    form = PricesForm(request.GET, _run(token))
    context = _context(request, form)
    news = {
        "errors": {name: " ".join(map(str, errors)) for name, errors in form.errors.items()},
        "address": _address(form, request.GET),
        "link": context["link"],
        "placed": presenting.placed_bets(form),
        # While a field is wrong, the page keeps the last figures, and marks them as stale.
        "parts": _parts(request, context, PRICED_PARTS if form.is_valid() else ("brief",)),
    }
    return JsonResponse(news)


@require_POST
def deal(request: HttpRequest, token: str) -> HttpResponse:
    """Queue a new run from this one's seed, with the prices that were typed."""
    if not (run := Run.objects.filter(token=token).first()):
        return _gone(request)
    form = PricesForm(request.POST, run)
    try:
        dealt = own_runs.start(request, _valid(form).order)
    except RefusalError as refusal:
        messages.error(request, f"Nothing was dealt. {refusal}")
        return redirect(_address(form, request.POST))
    return redirect(with_others(dealt.get_absolute_url(), _others(request.POST)))


@require_POST
def save_ramp(request: HttpRequest, token: str) -> HttpResponse:
    """Keep the ramp that was typed as the reader's own for the run's count."""
    if not (run := Run.objects.filter(token=token).first()):
        return _gone(request)
    form = PricesForm(request.POST, run)
    try:
        plan = _valid(form).order.plan
        # The run may be anyone's, so it has no say in whether the reader counts aces.
        saved = (each for each in saved_counts(request) if each.key == plan.system.key)
        ramp, count = _ramp_as_played(plan), next(saved, plan.system)
        old = my_system(request, plan.rules, count).ramp
        save_system(request, plan.rules, count, lambda own: replace(own, ramp=ramp))
        news = f"Your count is {count.title}, and your ramp is {ramp.spaced}."
        messages.success(request, news + f" It was {old.spaced}." * (old != ramp))
    except RefusalError as refusal:
        messages.error(request, f"Nothing was saved. {refusal}")
    return redirect(_address(form, request.POST))


@require_POST
def cancel(request: HttpRequest, token: str) -> HttpResponse:
    """End a run for the visitor who started it."""
    run = _run(token)
    if token in own_runs.own_tokens(request):
        queue.cancel(run)
    else:
        messages.error(request, "Only the browser that started a run can cancel it.")
    return redirect(run)


@never_cache
@require_safe
def results_json(request: HttpRequest, token: str) -> HttpResponse:
    """All that a run has found at the query's prices, as `simulate --json` prints it."""
    run = _dealt_run(token)
    form = PricesForm(request.GET, run)
    if not (form.pricing and form.pricing.forecast):
        why = presenting.new_deal_words(form.pricing) if form.pricing else first_error(form)
        return JsonResponse({"error": why}, status=400)
    found = {"status": run.status, "unit": form.pricing.order.unit}
    found |= forecast_json(form.pricing.forecast)
    return _attach(JsonResponse(found), f"simulation-{token}.json")


@never_cache
@require_safe
def counts_csv(request: HttpRequest, token: str) -> HttpResponse:
    """The frequency and edge of each count, for a spreadsheet. No price changes them."""
    forecast = _dealt_run(token).forecast
    assert forecast
    rows = count_rows(forecast.result)
    response = HttpResponse(content_type="text/csv")
    writer = csv.DictWriter(response, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return _attach(response, f"simulation-{token}.csv")


def _context(request: HttpRequest, form: PricesForm) -> dict[str, Any]:
    """What a run's page shows."""
    run, pricing, others = form.run, form.pricing, _others(request.GET)
    context = presenting.priced_run(form)
    context |= {
        "status": presenting.status_words(run),
        "dealt": presenting.rounds_dealt(run),
        "is_own": run.token in own_runs.own_tokens(request),
        "link": link_for_others(request, _address(form, QueryDict())),
        "others": others,
        "as_dealt": with_others(run.get_absolute_url(), others),
        "honesty": HONESTY,
        "days": queue.KEPT_FOR.days,
    }
    if suggested := context.get("suggested"):
        # The Martingale's page has no rows for a ramp, so there it opens the form.
        repriced = with_others(suggested.address, others)
        context["suggested_address"] = repriced if context["has_ramp"] else _form_on(suggested)
    if pricing:
        # With nothing else to go beside, new prices are compared with the run's own.
        beside = others or [run.token] * bool(pricing.changes)
        context["compare"] = comparison_address(dict.fromkeys([*beside, pricing.key]))
        context["change"] = _form_on(pricing)
    return context


def _parts(
    request: HttpRequest, context: Mapping[str, Any], names: tuple[str, ...]
) -> dict[str, str]:
    """Some parts of a run's page."""
    return {name: render_to_string(f"simulations/{name}.html", context, request) for name in names}


def _address(form: PricesForm, sent: QueryDict) -> str:
    """The run's page with a form's prices. Those that are not valid stay as they were typed."""
    typed = f"{form.run.get_absolute_url()}?{query_of(form.sent)}"
    return with_others(form.pricing.address if form.pricing else typed, _others(sent))


def _form_on(pricing: Pricing) -> str:
    """The form for a new run, filled in as this one."""
    return f"{reverse('simulator')}?{query_of(order_texts(pricing.order))}"


def _others(sent: QueryDict) -> list[str]:
    """The runs of the comparison that the reader came from."""
    return sent.getlist("beside")[:MOST_COMPARED]


def _valid(form: PricesForm) -> Pricing:
    """A form's pricing, or a refusal that names its first fault."""
    if not form.pricing:
        raise RefusalError(first_error(form), Cause.INVALID)
    return form.pricing


def _ramp_as_played(plan: Plan) -> Ramp:
    """A plan's ramp with its sitting out, and without one table's limits."""
    ramp = plan.betting
    if not (plan.count and isinstance(ramp, Ramp)):
        raise RefusalError("This player keeps no count, and so has no ramp.", Cause.BAD_STRATEGY)
    if plan.sit_out_below is None:
        return ramp
    return ramp_of(
        [RampStep(n, plan.bet_at(n) and ramp.bet(n), ramp.boxes(n)) for n in EVERY_COUNT]
    )


def _gone(request: HttpRequest) -> HttpResponse:
    """The page for a link that no run has."""
    return render(request, "simulations/gone.html", {"days": queue.KEPT_FOR.days}, status=404)


def _run(token: str) -> Run:
    """The run with this token."""
    return get_object_or_404(Run, token=token)


def _dealt_run(token: str) -> Run:
    """A run that has something to download."""
    if not (run := _run(token)).forecast:
        raise Http404("This run has dealt no rounds.")
    return run


def _attach(response: HttpResponse, filename: str) -> HttpResponse:
    """Have the browser save a response as a file."""
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    return response
