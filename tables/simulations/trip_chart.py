"""The chart of a trip: from the trips that were dealt, or else from the formulas' model."""

from math import erfc, exp, log, sqrt
from statistics import NormalDist

from tables.common.line_chart import Level, Line, LineChart, Point, evenly_spaced, round_levels
from tables.simulator import wording
from tables.simulator.forecast import Forecast

STEPS, HALVINGS = 50, 40


def trip_chart(forecast: Forecast, unit: float) -> LineChart:
    """The win so far in dollars, from the start of a trip to its end."""
    trip, dealt, units = forecast.trip, forecast.dealt, wording.Units(unit)
    hours = wording.counted(trip.hours, "hour")

    def points(wins: list[float]) -> list[Point]:
        """Wins in units, as dollars."""
        return evenly_spaced(win * unit for win in wins)

    if dealt:
        low, middle, high = dealt.low, dealt.middle, dealt.high
    else:
        low, middle, high = (_modelled(forecast, share) for share in (0.05, 0.5, 0.95))
    trips = f"of {dealt.trips:,} simulated trips" if dealt else "trips, by formula"
    band = Line([*points(high), *reversed(points(low))], "band", f"9 in 10 {trips}")
    median = Line(points(middle), name="The median")
    samples = [Line(points(sample), "sample") for sample in (dealt.samples if dealt else ())]
    # Even a trip that only wins, or only loses, is drawn with room on both sides of the baseline.
    wins = [-0.01, 0.01, *(point.y for line in (band, *samples) for point in line.points)]
    ends = f"{units.win(low[-1])} to {units.win(high[-1])}"
    return LineChart(
        description=f"The win or loss over {hours}. Likely range at the end: {ends}.",
        lines=[band, *samples, median],
        grid=round_levels(min(wins), max(wins), _axis_dollars, finest=0.01, gaps=6),
        x_labels=["Start", hours],
        baseline=0,
        limit=Level(-trip.bankroll * unit, "Bankroll gone"),
        legend=[
            band,
            median,
            *[Line([], "sample", f"{len(samples)} of those trips")] * bool(dealt),
        ],
    )


def _modelled(forecast: Forecast, share: float) -> list[float]:
    """At even steps of the trip, the win that this share of trips stay below. Ruin is final."""
    mean, deviation = forecast.result.mean, forecast.result.standard_deviation
    bankroll, wins = forecast.trip.bankroll, [0.0]
    for step in range(1, STEPS + 1):
        rounds = forecast.trip.rounds * step / STEPS
        low, high = -bankroll, abs(mean) * rounds + 3 * deviation * sqrt(rounds)
        for _ in range(HALVINGS):
            win = (low + high) / 2
            is_under = _chance_below(mean, deviation, bankroll, rounds, win) < share
            low, high = (win, high) if is_under else (low, win)
        wins.append(low)
    return wins


def _chance_below(
    mean: float, deviation: float, bankroll: float, rounds: float, win: float
) -> float:
    """The chance of being at or below a win after so many rounds, as the ruined are."""
    if not deviation:
        return float(mean * rounds <= win)
    luck = NormalDist(mean * rounds, deviation * sqrt(rounds))
    # By reflection: the paths that met ruin, and would have climbed back above this win.
    climbed = erfc((win + 2 * bankroll - luck.mean) / luck.stdev / sqrt(2)) / 2
    power = -2 * mean * bankroll / deviation**2
    return luck.cdf(win) + (climbed and exp(power + log(climbed)))


def _axis_dollars(dollars: float) -> str:
    """A round amount on the axis, such as +$500 or −$2.5k."""
    suffixes = ((10**9, "B"), (10**6, "M"), (10**3, "k"))
    size, suffix = next((each for each in suffixes if abs(dollars) >= each[0]), (1, ""))
    return f"{'+' if dollars > 0 else '−' if dollars else ''}${abs(dollars) / size:g}{suffix}"
