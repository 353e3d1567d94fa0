"""The chart of a trip: from the trips that were dealt, or else from the model of them."""

from collections.abc import Iterable
from typing import NamedTuple

from tables.common.line_chart import Level, Line, LineChart, Point, evenly_spaced, round_levels
from tables.simulator import wording
from tables.simulator.forecast import Forecast
from tables.simulator.trip_model import TripModel
from tables.simulator.trips import DealtTrips

# The model is read at so many times.
STEPS = 16


class TripLines(NamedTuple):
    """The win so far in units: nine trips in ten lie between `low` and `high`."""

    low: list[Point]
    middle: list[Point]
    high: list[Point]
    samples: list[list[Point]]


def trip_chart(forecast: Forecast, unit: float) -> LineChart:
    """The win so far in dollars, from the start of a trip to its end."""
    trip, dealt, units = forecast.trip, forecast.dealt, wording.Units(unit)
    hours = wording.counted(trip.hours, "hour")
    lines = _dealt(dealt) if dealt else _modelled(forecast)

    def dollars(points: Iterable[Point]) -> list[Point]:
        """Wins in units, as dollars."""
        return [Point(x, win * unit) for x, win in points]

    trips = f"of {dealt.trips:,} simulated trips" if dealt else "trips, by formula"
    band = Line(dollars([*lines.high, *reversed(lines.low)]), "band", f"9 in 10 {trips}")
    median = Line(dollars(lines.middle), name="The median")
    samples = [Line(dollars(sample), "sample") for sample in lines.samples]
    sampled = [Line([], "sample", f"{len(samples)} of those trips")] if samples else []
    # Even a trip that only wins, or only loses, is drawn with room on both sides of the baseline.
    wins = [-0.01, 0.01, *(point.y for line in (band, *samples) for point in line.points)]
    ends = f"{units.win(lines.low[-1].y)} to {units.win(lines.high[-1].y)}"
    return LineChart(
        description=f"The win or loss over {hours}. Likely range at the end: {ends}.",
        lines=[band, *samples, median],
        grid=round_levels(min(wins), max(wins), _axis_dollars, finest=0.01, gaps=6),
        x_labels=["Start", hours],
        baseline=0,
        limit=Level(-trip.bankroll * unit, "Bankroll gone"),
        legend=[band, median, *sampled],
    )


def _dealt(dealt: DealtTrips) -> TripLines:
    """The lines of trips that were dealt."""
    low, middle, high = map(evenly_spaced, (dealt.low, dealt.middle, dealt.high))
    return TripLines(low, middle, high, list(map(evenly_spaced, dealt.samples)))


def _modelled(forecast: Forecast) -> TripLines:
    """The ends of ever longer trips. They lie closest at the start, where the lines bend most."""
    trip, lines = forecast.trip, TripLines([Point(0, 0)], [Point(0, 0)], [Point(0, 0)], [])
    lengths = {round(trip.rounds * (step / STEPS) ** 2) for step in range(STEPS + 1)}
    for rounds in sorted(lengths - {0}):
        model = TripModel.of(forecast.result, rounds)
        for line, share in ((lines.low, 0.05), (lines.middle, 0.5), (lines.high, 0.95)):
            line.append(Point(rounds, model.percentile(trip.bankroll, share)))
    return lines


def _axis_dollars(dollars: float) -> str:
    """A round amount on the axis, such as +$500 or −$2.5k."""
    suffixes = ((10**9, "B"), (10**6, "M"), (10**3, "k"))
    size, suffix = next((each for each in suffixes if abs(dollars) >= each[0]), (1, ""))
    return f"{'+' if dollars > 0 else '−' if dollars else ''}${abs(dollars) / size:g}{suffix}"
