"""What the page says of a run."""

from typing import Any, NamedTuple

from django.http import QueryDict

from tables.coach.ramps import Ramp
from tables.common.line_chart import Level, Line, LineChart, Point, evenly_spaced, round_levels
from tables.engine.describe import in_words, shuffle_in_words, summary
from tables.engine.rules import CUSTOM
from tables.simulations import queue
from tables.simulations.forms import Method
from tables.simulations.models import Problem, Run, RunStatus
from tables.simulator import wording
from tables.simulator.forecast import Forecast
from tables.simulator.trips import DealtTrips, Trip


class CountRow(NamedTuple):
    """A true count on the page. `bar` is its frequency as a percentage of the commonest one's."""

    line: wording.CountLine
    frequency: str
    edge: str
    margin: str
    bar: str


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


def player_words(run: Run) -> str:
    """How a run's player bets and plays, and for how long."""
    plan, trip, units = run.order.plan, run.order.trip, wording.Units(run.order.unit)
    hours, pace = wording.counted(trip.hours, "hour"), wording.counted(trip.pace, "round")
    return (
        f"{wording.play_in_words(plan, units)}. "
        f"A trip of {hours} at {pace} an hour, with {units.amount(trip.bankroll)}."
    )


def game_words(run: Run) -> str:
    """A run's rules and shuffle."""
    rules = run.order.plan.rules
    if rules.key == CUSTOM:
        return f"{rules.title} rules: {in_words(rules)}"
    return f"{rules.title} rules: {summary(rules)}. {shuffle_in_words(rules)}."


def own_ramp(run: Run) -> dict[str, Any]:
    """The context of the bets that a counter's run places."""
    plan, units = run.order.plan, wording.Units(run.order.unit)
    steps = list(wording.ramp_steps(plan, units)) if plan.count else []
    return {"own_steps": steps, "limits_note": wording.limits_note(plan, units)}


def findings(run: Run) -> dict[str, Any]:
    """The context of a run's findings. A ramp is suggested only once it is over."""
    forecast, units = run.forecast, wording.Units(run.order.unit)
    if not (forecast and forecast.dealt):
        return {}
    result, trip, risks = forecast.result, forecast.trip, list(wording.risks(forecast, units))
    return {
        "verdict": wording.verdict(result, trip.pace, units, forecast.dealt),
        "forecast": forecast,
        "figures": list(wording.figures(result, trip.pace, units)),
        "risks": risks,
        "lifetime": list(wording.lifetime(forecast, units)),
        "chart": _trip_chart(forecast.dealt, trip, run.order.unit, risks[0]),
        "has_ramp": isinstance(result.plan.betting, Ramp),
        "counts": _count_rows(list(wording.count_lines(result, units))),
        **(_suggestion(run, forecast, units) if run.is_finished else {}),
    }


def _trip_chart(dealt: DealtTrips, trip: Trip, unit: float, spread: wording.Figure) -> LineChart:
    """The win so far in dollars, from the start of a trip to its end."""
    hours = wording.counted(trip.hours, "hour")

    def points(wins: list[float]) -> list[Point]:
        """Wins in units, as dollars."""
        return evenly_spaced(win * unit for win in wins)

    outline = [*points(dealt.high), *reversed(points(dealt.low))]
    band = Line(outline, "band", f"9 in 10 of {dealt.trips:,} simulated trips")
    median = Line(points(dealt.middle), name="The median")
    samples = [Line(points(sample), "sample") for sample in dealt.samples]
    # Even a trip that only wins, or only loses, is drawn with room on both sides of the baseline.
    wins = [-0.01, 0.01, *(point.y for line in (band, *samples) for point in line.points)]
    return LineChart(
        description=f"The win or loss over {hours}. {spread.name} at the end: {spread.value}.",
        lines=[band, *samples, median],
        grid=round_levels(min(wins), max(wins), _axis_dollars, finest=0.01, gaps=6),
        x_labels=["Start", hours],
        baseline=0,
        limit=Level(-trip.bankroll * unit, "Bankroll gone"),
        legend=[band, median, Line([], "sample", f"{len(samples)} of those trips")],
    )


def _axis_dollars(dollars: float) -> str:
    """A round amount on the axis, such as +$500 or −$2.5k."""
    suffixes = ((10**9, "B"), (10**6, "M"), (10**3, "k"))
    size, suffix = next((each for each in suffixes if abs(dollars) >= each[0]), (1, ""))
    return f"{'+' if dollars > 0 else '−' if dollars else ''}${abs(dollars) / size:g}{suffix}"


def _count_rows(lines: list[wording.CountLine]) -> list[CountRow]:
    """The table of true counts."""
    most = max(line.share for line in lines)
    return [
        CountRow(
            line,
            f"{line.share:.1%}",
            wording.percent(line.sums.edge),
            f"{line.sums.margin:.2%}",
            f"{100 * line.share / most:.1f}",
        )
        for line in lines
    ]


def _suggestion(run: Run, forecast: Forecast, units: wording.Units) -> dict[str, Any]:
    """The suggested ramp, and the query that opens the form on it."""
    words = {"suggestion": wording.suggestion(forecast, units)}
    if not forecast.suggested:
        return words
    plan = forecast.suggested.result.plan
    query = QueryDict(run.query, mutable=True)
    query["method"], query["ramp"] = Method.COUNT, str(plan.betting).replace(",", ", ")
    if not forecast.result.plan.count:
        # The form may hold counting choices that this run did not use.
        query["count"], query["rounding"] = plan.system.key, plan.rounding
        query["sit_out_below"], query["deviations"] = "", "0"
    steps = list(wording.ramp_steps(plan, units))
    return {**words, "steps": steps, "suggested_query": query.urlencode()}
