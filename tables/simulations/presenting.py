"""What the page says of a run."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from django.forms import BoundField

from tables.coach.ramps import Ramp
from tables.simulations import queue
from tables.simulations.forms.prices import FOLDED_FIELDS, MAIN_FIELDS, PricesForm
from tables.simulations.models import Problem, Run, RunStatus
from tables.simulations.order import Order
from tables.simulations.pricing import Pricing
from tables.simulations.ramp_rows import CountGroup, field_names
from tables.simulations.trip_chart import trip_chart
from tables.simulator import wording
from tables.simulator.forecast import Forecast
from tables.simulator.plan import EVERY_COUNT, Plan
from tables.strategy.forms import first_error

# The figures that stay in sight while a run is repriced, with their shorter names.
BRIEF = {
    "Win an hour": "An hour",
    "Trip risk of ruin": "Trip risk",
    "Lifetime risk of ruin": "Lifetime risk",
    "SCORE": "SCORE",
}


class CountRow(NamedTuple):
    """A line of the table of counts. `bar` is its frequency in percent of the commonest one's."""

    first: int
    label: str
    frequency: str
    bar: str
    edge: str
    margin: str
    is_gain: bool
    placed: str
    fields: list[BoundField]


def rounds_dealt(run: Run) -> int:
    """How many rounds the estimate rests on."""
    return run.forecast.result.rounds if run.forecast else 0


def status_words(run: Run) -> str:
    """Where a run is, in words that change only when its stage does."""
    if run.status == RunStatus.QUEUED and (ahead := queue.runs_ahead(run)):
        return f"Waiting behind {wording.counted(ahead, 'other run')}."
    if not run.is_finished:
        return "Dealing. The estimate sharpens as it goes." if run.forecast else "Setting up…"
    dealt, rounds = rounds_dealt(run), run.order.rounds
    if run.status == RunStatus.DONE:
        return f"Dealt {rounds:,} rounds."
    if run.status == RunStatus.CANCELLED:
        if run.forecast:
            return f"Cancelled after {dealt:,} of {rounds:,} rounds."
        return "Cancelled before any rounds were dealt."
    why = Problem(run.problem).label.format(run.problem_detail)
    if run.forecast:
        return f"Stopped after {dealt:,} of {rounds:,} rounds. {why}"
    return f"Stopped before any rounds were dealt. {why}"


def player_words(order: Order) -> str:
    """How a player bets and plays, and for how long."""
    plan, trip, units = order.plan, order.trip, wording.Units(order.unit)
    hours, pace = wording.counted(trip.hours, "hour"), wording.counted(trip.pace, "round")
    return (
        f"{wording.play_in_words(plan, units)}. "
        f"A trip of {hours} at {pace} an hour, with {units.amount(trip.bankroll)}."
    )


def bet_steps(plan: Plan, units: wording.Units) -> list[wording.Figure]:
    """Each bet of a ramp under its counts, in few enough letters for a narrow column."""
    spans = groupby(EVERY_COUNT, lambda count: _placed(plan, count, units))
    runs = ((list(counts), bet) for bet, counts in spans)
    return [wording.Figure(CountGroup(range(n[0], n[-1] + 1)).label, bet) for n, bet in runs]


def _placed(plan: Plan, count: int, units: wording.Units) -> str:
    """The money on the table at a count, such as 2×$75."""
    bet, boxes = plan.bet_at(count), plan.boxes_at(count)
    return f"{boxes}×" * (bet > 0 and boxes > 1) + units.bet(bet)


def new_deal_words(pricing: Pricing) -> str:
    """Why some prices need a new deal, if they do."""
    changed = " and ".join(pricing.needs_new_deal)
    return changed and f"A change to {changed} needs a new deal."


def priced_run(form: PricesForm) -> dict[str, Any]:
    """The context of a run at the form's prices. Prices that are not valid have no figures."""
    run, pricing = form.run, form.pricing
    context: dict[str, Any] = {
        "run": run,
        "form": form,
        "pricing": pricing,
        "game_words": wording.game_words(run.order.plan.rules),
        "is_editable": run.is_finished and bool(run.forecast),
        "has_ramp": isinstance(run.order.plan.betting, Ramp),
        "main_fields": [form[name] for name in MAIN_FIELDS],
        "folded_fields": [form[name] for name in FOLDED_FIELDS],
        "is_unfolded": bool((form.errors.keys() | form.sent.keys()) & set(FOLDED_FIELDS)),
        "is_about_counting": bool(
            pricing.order.plan.count
            if pricing
            else form.errors.keys() - {*MAIN_FIELDS, *FOLDED_FIELDS}
        ),
        "count_heading": wording.count_heading(run.order.plan),
        "counts": _count_rows(form) if run.forecast else [],
    }
    if not pricing:
        return context | {"fault": first_error(form)}
    plan, units = pricing.order.plan, wording.Units(pricing.order.unit)
    return context | {
        "player_words": player_words(pricing.order),
        "own_steps": bet_steps(plan, units) if plan.count else [],
        "ramp_note": wording.ramp_note(plan, units),
        "new_deal": new_deal_words(pricing),
        **(_findings(pricing, pricing.forecast) if pricing.forecast else {}),
    }


def _findings(pricing: Pricing, forecast: Forecast) -> dict[str, Any]:
    """The context of a run's findings. A ramp is suggested only once it is over."""
    result, trip, units = forecast.result, forecast.trip, wording.Units(pricing.order.unit)
    values = figure_values(forecast, units)
    brief = [wording.Figure(short, values[name]) for name, short in BRIEF.items()]
    if not (result.score and result.is_clear):
        brief.pop()
    return {
        "verdict": wording.verdict(result, trip.pace, units, forecast.ending),
        "forecast": forecast,
        "brief": brief,
        "figures": list(wording.figures(result, trip.pace, units)),
        "risks": list(wording.risks(forecast, units)),
        "lifetime": list(wording.lifetime(forecast, units)),
        "chart": trip_chart(forecast, pricing.order.unit),
        **(_suggestion(pricing, forecast, units) if pricing.run.is_finished else {}),
    }


def figure_values(forecast: Forecast, units: wording.Units) -> dict[str, str]:
    """Each figure as the run's page writes it, by its name."""
    figures = (
        *wording.figures(forecast.result, forecast.trip.pace, units),
        *wording.risks(forecast, units),
        *wording.lifetime(forecast, units),
    )
    return {figure.name: figure.value for figure in figures}


def _suggestion(pricing: Pricing, forecast: Forecast, units: wording.Units) -> dict[str, Any]:
    """The suggested ramp, and the run repriced by it."""
    words = {"suggestion": wording.suggestion(forecast, units)}
    if not forecast.suggested:
        return words
    plan = forecast.suggested.result.plan
    steps = bet_steps(plan, units)
    own = pricing.order.plan
    is_in_use = own.count and steps == bet_steps(own, units)
    suggested = replace(pricing, order=pricing.order._replace(plan=plan))
    return {**words, "steps": steps, "suggested": None if is_in_use else suggested}


def placed_bets(form: PricesForm) -> dict[int, str]:
    """What each row puts on the table, within the limits."""
    pricing = form.pricing
    if not (pricing and isinstance(pricing.order.plan.betting, Ramp)):
        return {}
    plan, units = pricing.order.plan, wording.Units(pricing.order.unit)
    placed = partial(_placed, plan, units=units)
    # Sitting out can end in the middle of a row of rare counts.
    return {row.first: " or ".join(dict.fromkeys(map(placed, row.counts))) for row in form.rows}


def _count_rows(form: PricesForm) -> list[CountRow]:
    """The table of counts, with the fields of each row's bet."""
    assert form.run.forecast
    result, placed = form.run.forecast.result, placed_bets(form)
    most = max(sums.rounds for row in form.rows if (sums := row.sums(result)))

    def line(row: CountGroup) -> CountRow:
        """One row. A ramp may have a step at counts that never came up."""
        sums = row.sums(result)
        share = sums.rounds / result.rounds if sums else 0
        return CountRow(
            first=row.first,
            label=row.label,
            frequency=f"{share:.1%}" if share >= 0.0005 else "<0.1%",
            bar=f"{100 * share * result.rounds / most:.1f}",
            edge=wording.percent(sums.edge) if sums else "",
            margin=f"{sums.margin:.2%}" if sums else "",
            is_gain=bool(sums and sums.tenths > 0),
            placed=placed.get(row.first, ""),
            fields=[form[name] for name in field_names(row.first) if name in form.fields],
        )

    return list(map(line, form.rows))
