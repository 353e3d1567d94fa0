"""What the page says of runs side by side: how they differ, their figures, and which is better."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from tables.coach.ramps import Ramp
from tables.engine.describe import shuffle_in_words
from tables.engine.rules import VARIATIONS
from tables.simulations.differences import Difference, difference, is_one_deal
from tables.simulations.order import Order
from tables.simulations.presenting import bet_steps, figure_values
from tables.simulator import wording
from tables.simulator.forecast import Forecast
from tables.simulator.plan import ALL_DEVIATIONS
from tables.simulator.results import Result
from tables.simulator.wording import Units
from tables.strategy.rules_form import BET_FIELDS

# These share a row, or have the table's limits in their place.
_WORDED_APART = ("shuffle_point", "penetration", *BET_FIELDS)
_ABOUT = {
    "Standard deviation": "of an hour",
    "Your edge": "of what you bet",
    "SCORE": "for any unit and pace",
    "Desirability index": "the win against the swings",
    "N0": "rounds until the average equals the swing",
}


class Contender(NamedTuple):
    """A run that has figures, under its letter."""

    letter: str
    order: Order
    forecast: Forecast

    @property
    def result(self) -> Result:
        """Its rounds, at its bets."""
        return self.forecast.result

    @property
    def units(self) -> Units:
        """Writes its amounts in dollars."""
        return Units(self.order.unit)


class Measure(NamedTuple):
    """A figure that runs are ranked by: the mean of a round, times a weight."""

    weight: Callable[[Contender], float]
    write: Callable[[float], str]

    def of(self, run: Contender) -> float:
        """A run's figure."""
        return self.weight(run) * run.result.mean

    def lead(self, one: Contender, other: Contender) -> Difference:
        """How far one run is ahead of another."""
        return difference(one.result, other.result, (self.weight(one), self.weight(other)))

    def best(self, runs: Sequence[Contender]) -> list[Contender]:
        """The run with the highest figure, and after it those that luck could have put behind."""
        first, *rest = sorted(runs, key=self.of, reverse=True)
        return [first, *(each for each in rest if not self.lead(first, each).is_clear)]


HOURLY = Measure(lambda run: run.order.unit * run.order.trip.pace, Units(1).amount)
DESIRABILITY = Measure(
    lambda run: run.result.standard_deviation and 1000 / run.result.standard_deviation,
    lambda index: f"{abs(index):.2f}",
)


class TableCell(NamedTuple):
    """One run's entry in a row: its lines, and small print under them."""

    lines: Sequence[str | wording.Figure]
    notes: Sequence[str] = ()
    is_best: bool = False


class TableRow(NamedTuple):
    """A setting or a figure of each run."""

    name: str
    cells: list[TableCell]
    about: str = ""

    @property
    def differs(self) -> bool:
        """Whether any two runs differ in it."""
        return any(cell != self.cells[0] for cell in self.cells)


def settings(orders: Sequence[Order]) -> list[TableRow]:
    """The game, the count, the bets and the trip of each run."""
    columns = [dict(_settings(order)) for order in orders]
    return [TableRow(name, [TableCell(each[name]) for each in columns]) for name in columns[0]]


def _settings(order: Order) -> Iterator[tuple[str, Sequence[str | wording.Figure]]]:
    """Each setting of a run in lines of words, under its name."""
    plan, trip, units = order.plan, order.trip, Units(order.unit)
    rules, count, limits, amount = plan.rules, plan.count, plan.limits, units.amount
    yield "Game", [rules.title]
    for name, rule in VARIATIONS.items():
        if name not in _WORDED_APART:
            yield rule.label, [rule.option(rules).label]
    yield "Shuffle", [shuffle_in_words(rules)]
    yield "Other players", [str(plan.other_players or "None")]
    yield "Count", [count.title if count else "None"]
    yield "Rounding", [plan.rounding.capitalize()]
    top = "All" if plan.deviations >= ALL_DEVIATIONS else f"The top {plan.deviations}"
    yield "Deviations", [top if plan.deviations else "None"]
    yield "Edited indices", list(map(str, plan.edits.edits)) or ["None"]
    if isinstance(plan.betting, Ramp):
        steps = bet_steps(plan, units)
        yield "Bets", steps if len(steps) > 1 else [f"Flat, {steps[0].value}"]
    else:
        first = units.bet(1, plan.most_boxes)
        yield "Bets", [f"The Martingale from {first} up to {amount(plan.betting.limit)}"]
    yield "Betting unit", [amount(1)]
    most = amount(limits.largest) if limits.largest else "no limit"
    yield "Table limits", [f"{amount(limits.smallest)} to {most}"]
    yield "Bankroll", [amount(trip.bankroll)]
    yield "Hours of play", [f"{trip.hours:,g}"]
    yield "Rounds an hour", [f"{trip.pace:,}"]
    yield "Risk of ruin to accept", [f"{100 * trip.risk:g}%"]
    yield "Goal", [amount(trip.goal) if trip.goal else "To double the bankroll"]
    yield "Chance of being ahead", [f"{100 * trip.confidence:g}%"]


def figures(columns: Sequence[Contender | None]) -> list[TableRow]:
    """The figures of each run. One that has none yet keeps its column."""
    runs = [run for run in columns if run]
    cells = [dict(_figures(run, runs)) if run else {} for run in columns]
    return [
        TableRow(name, [each.get(name, TableCell(["–"])) for each in cells], _ABOUT.get(name, ""))
        for name in next(filter(None, cells), ())
    ]


def _figures(run: Contender, runs: Sequence[Contender]) -> Iterator[tuple[str, TableCell]]:
    """Each figure of a run under its name, as its own page has it."""
    result, forecast, units, trip = run.result, run.forecast, run.units, run.order.trip
    values, dealt = figure_values(forecast, units), forecast.dealt

    def plain(name: str, note: str = "") -> tuple[str, TableCell]:
        """A figure, with any note if it is a number."""
        value = values.get(name, wording.UNKNOWN)
        return name, TableCell([value], [note] if note and not value.isalpha() else [])

    yield "Win an hour", _ranked(HOURLY, values["Win an hour"], run, runs)
    hour = units.amount(result.standard_deviation * sqrt(trip.pace))
    yield "Standard deviation", TableCell([hour])
    yield plain("Your edge")
    yield plain("SCORE", f"± {result.score_margin:,.1f}")
    rivals = runs if _any_wins(runs) else [run]
    yield "Desirability index", _ranked(DESIRABILITY, values["Desirability index"], run, rivals)
    # A loser's short N0 is no sign of a good game.
    yield plain("N0", "for the loss" * (result.mean < 0))
    yield plain("Trip risk of ruin", "" if dealt else "by formula")
    yield plain("Trip bankroll", "" if dealt and dealt.bankroll_needed else "by formula")
    yield plain("Lifetime risk of ruin")
    yield plain("Lifetime bankroll")
    yield plain("Chance of the goal", units.win(forecast.goal))
    yield plain("Hours to be ahead", f"{100 * trip.confidence:g}% sure")
    yield "Rounds dealt", TableCell([_short(result.rounds)])


def _ranked(measure: Measure, value: str, run: Contender, runs: Sequence[Contender]) -> TableCell:
    """A figure with its margin, and how it stands against the highest."""
    first, *close = measure.best(runs)
    notes = [f"± {measure.write(measure.weight(run) * run.result.margin)}"]
    if run is not first:
        lead = measure.lead(first, run)
        gap = f"{measure.write(lead.size)} ± {measure.write(lead.margin)} under {first.letter}"
        if not lead.size:
            notes.append(f"the same as {first.letter}")
        else:
            notes.append(gap if lead.is_clear else f"{gap}: within the margin")
    return TableCell([value], notes, run is first and len(runs) > 1 and not close)


def _short(rounds: int) -> str:
    """Rounds in few enough letters for a narrow column."""
    return f"{rounds / 10**6:,.4g}M" if rounds >= 10**6 else f"{rounds:,}"


def verdict(runs: Sequence[Contender]) -> str:
    """The sentence that names the better run, or says that luck could have ordered them."""
    if len(runs) < 2:
        return ""
    # Among losers, wilder bets have the higher index, so the loss itself is the measure.
    measure = DESIRABILITY if _any_wins(runs) else HOURLY
    first, *close = measure.best(runs)
    if close:
        names = _listed([first, *close])
        if not any(measure.lead(first, each).size for each in close):
            alike = "have the same SCORE" if measure is DESIRABILITY else "cost the same an hour"
            return f"{names} {alike}."
        place = "" if len(close) + 1 == len(runs) else " for first place"
        return f"{names} are too close to call{place}: they are within the margin of error."
    is_pair = len(runs) == 2
    if measure is DESIRABILITY:
        rank, most = ("better", "more") if is_pair else ("the best", "the most")
        return f"{first.letter} is {rank}: it wins {most} for the risk that it takes."
    if not first.result.is_clear:
        return f"{first.letter} does the best, but more rounds are needed to tell if it wins."
    loss = HOURLY.write(HOURLY.of(first))
    if is_pair:
        return f"Both lose. {first.letter} costs less, at about {loss} an hour."
    return f"They all lose. {first.letter} costs the least, at about {loss} an hour."


def remarks(runs: Sequence[Contender]) -> Iterator[str]:
    """What a reader must know to take the verdict rightly."""
    if len(runs) < 2:
        return
    richest, *close = HOURLY.best(runs)
    if _any_wins(runs) and not close and richest is not DESIRABILITY.best(runs)[0]:
        yield f"{richest.letter} wins more an hour, with larger swings or at a faster pace."
    unlike: dict[str, set[float]] = {
        "units": {run.order.unit for run in runs},
        "paces": {run.order.trip.pace for run in runs},
    }
    if what := " and ".join(name for name, values in unlike.items() if len(values) > 1):
        fair = "SCORE and the desirability index are" if _any_wins(runs) else "Your edge is"
        yield f"The {what} differ, so dollars an hour are not like for like. {fair}."
    pairs = [pair for pair in combinations(runs, 2) if pair[0].result.seed == pair[1].result.seed]
    paired = [pair for pair in pairs if is_one_deal(pair[0].result, pair[1].result)]
    if paired:
        yield (
            f"{_pairs(paired)} bet on the very same rounds. The luck that they share cancels, "
            "and the margin of their difference allows for that."
        )
    if others := [pair for pair in pairs if pair not in paired]:
        yield (
            f"{_pairs(others)} were dealt from one seed, so they share some luck. The true margin "
            "of their difference may be smaller than the one shown."
        )


def _any_wins(runs: Sequence[Contender]) -> bool:
    """Whether any run beats the game by more than its margin."""
    return any(run.result.mean > 0 and run.result.is_clear for run in runs)


def _listed(runs: Sequence[Contender]) -> str:
    """Two or more runs' letters: A, B and D."""
    *firsts, last = sorted({run.letter for run in runs})
    return f"{', '.join(firsts)} and {last}"


def _pairs(pairs: Sequence[tuple[Contender, Contender]]) -> str:
    """Some pairs in words: as one group if they make one, or else each apart."""
    members = {run.letter: run for pair in pairs for run in pair}
    if len(pairs) == len(members) * (len(members) - 1) // 2:
        return _listed(list(members.values()))
    return ", as well as ".join(map(_listed, pairs)) + ","
