"""A simulation in words, for the page and the terminal alike."""

from collections.abc import Iterator
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from tables.coach.ramps import Ramp, count_span
from tables.coach.systems import BACKWARD_TAGS, TRUE_COUNT_LIMIT, signed
from tables.engine.describe import in_words, shuffle_in_words, summary
from tables.engine.rules import CUSTOM, Rules
from tables.simulator.forecast import Forecast, bet_range
from tables.simulator.plan import ALL_DEVIATIONS, EVERY_COUNT, Martingale, Plan
from tables.simulator.results import Result, RoundSums
from tables.simulator.trip_model import FEWEST_BETS
from tables.simulator.trips import DealtTrips, TripEnding

# Counts rarer than this share one line, at each end of the table.
RARE = 0.002
# A headline names a risk of ruin this high, even where the average is in doubt.
RUINOUS = 0.25
UNKNOWN, TOO_CLOSE = "Unknown", "until more rounds tell a win from a loss"
NO_FORMULA = "since no formula fits the Martingale"
HONESTY = (
    "Most players lose. These figures assume that you never make a mistake, and that the casino "
    "lets you play on. No way of betting on past results changes the house edge."
)


class Units(NamedTuple):
    """Writes amounts in units, or in dollars where a unit has a size in dollars."""

    dollars: float | None = None

    def amount(self, units: float) -> str:
        """An amount with no sign, and with no more digits than matter."""
        size = abs(units) * (self.dollars or 1)
        places = 2 if size >= 0.1 else 4 if size >= 0.001 else 5
        digits = f"{size:,.{0 if size >= 100 or round(size, 6) % 1 == 0 else places}f}"
        return f"${digits}" if self.dollars else f"{digits} {'unit' if size == 1 else 'units'}"

    def bet(self, units: float, boxes: int = 1) -> str:
        """A bet on each of some boxes, or that there is none."""
        return f"{f'{boxes} boxes of ' * (boxes > 1)}{self.amount(units)}" if units else "Sit out"

    def win(self, units: float) -> str:
        """An amount won or lost, with its sign."""
        return ("+" if units > 0 else "−" if units else "") + self.amount(units)


class Figure(NamedTuple):
    """A number under its name, with a few words on what it means."""

    name: str
    value: str
    note: str = ""


class CountLine(NamedTuple):
    """A line of the table of counts."""

    label: str
    share: float
    sums: RoundSums
    bet: str


def verdict(
    result: Result, pace: int, units: Units, dealt: DealtTrips | TripEnding | None = None
) -> str:
    """The one sentence that a report leads with. A forecast's `ending` stands for dealt trips."""
    hour, margin = result.mean * pace, result.margin * pace
    if not result.is_clear:
        if not margin:
            return "Too few rounds were played to tell whether you win or lose."
        between = f"{units.win(hour - margin)} and {units.win(hour + margin)}"
        is_ruinous = dealt and dealt.ruined >= RUINOUS
        ruin = (
            f", and {chance(dealt.ruined)} of trips lose everything" if dealt and is_ruinous else ""
        )
        return f"This is too close to call: an hour averages between {between}{ruin}."
    amount = units.amount(hour)
    if hour > 0:
        if not dealt:
            return f"With no mistakes, you win about {amount} an hour on average."
        return (
            f"With no mistakes, you win about {amount} an hour on average, "
            f"yet {chance(dealt.behind)} of trips end behind."
        )
    if not dealt:
        return f"You lose about {amount} an hour on average."
    if dealt.ahead > dealt.behind:
        return (
            f"You lose about {amount} an hour on average: {chance(dealt.ahead)} of trips end "
            f"ahead, and {chance(dealt.ruined)} lose everything."
        )
    return (
        f"You lose about {amount} an hour on average, "
        f"and {chance(dealt.behind)} of trips end behind."
    )


def chance(share: float) -> str:
    """A chance as a percentage, which is never rounded to certain or impossible."""
    if share < 0.001:
        return "under 0.1%"
    if 0.995 <= share < 1:
        return "over 99%"
    return f"{share:.1%}" if share < 0.0995 else f"{share:.0%}"


def percent(edge: float) -> str:
    """A player's edge, with its sign."""
    return f"{edge:+z.2%}".replace("-", "−")


def counted(number: float, noun: str) -> str:
    """A number of things: 1 hour, 2.5 hours, 1,000 rounds."""
    return f"{number:,.15g} {noun}{'' if number == 1 else 's'}"


def figures(result: Result, pace: int, units: Units) -> Iterator[Figure]:
    """The main figures of a result."""
    amount, deviation = units.amount, result.standard_deviation
    yield Figure("Win an hour", units.win(result.mean * pace), f"± {amount(result.margin * pace)}")
    yield Figure("Win a round", units.win(result.mean), f"± {amount(result.margin)}")
    an_hour = f"a round, and {amount(deviation * sqrt(pace))} an hour"
    yield Figure("Standard deviation", amount(deviation), an_hour)
    boxes = ["on all boxes together"] * (result.plan.most_boxes > 1)
    played = [f"on {chance(result.share_played)} of rounds"] * (result.share_played < 1)
    yield Figure("Average bet", amount(result.average_bet), ", ".join(boxes + played))
    yield Figure("Your edge", percent(result.edge), "of what you bet")
    if result.n0 and result.is_clear:
        rounds = float(f"{result.n0:.3g}")
        hours = counted(round(float(f"{rounds / pace:.3g}")), "hour")
        until = f"the average {'win' if result.mean > 0 else 'loss'} equals one standard deviation"
        yield Figure("N0", f"{rounds:,.0f}", f"rounds, or {hours}, until {until}")
    yield from rankings(result)


def rankings(result: Result) -> Iterator[Figure]:
    """The two figures that rank games and ramps, whatever the unit and the bankroll."""
    if not result.is_clear:
        yield Figure("SCORE", UNKNOWN, TOO_CLOSE)
    elif result.score:
        hundred = "dollars in 100 rounds, with $10,000 at a risk of ruin of 13.5%"
        meaning = f" {hundred}" * isinstance(result.plan.betting, Ramp)
        yield Figure("SCORE", f"{result.score:,.1f}", f"± {result.score_margin:,.1f}{meaning}")
    else:
        yield Figure("SCORE", "None", "for a losing game")
    yield Figure(
        "Desirability index",
        f"{result.desirability:z,.2f}".replace("-", "−"),
        f"± {result.desirability_margin:,.2f}, the win for each 1,000 of standard deviation",
    )


def risks(forecast: Forecast, units: Units) -> Iterator[Figure]:
    """The figures of a bankroll and a trip."""
    trip, dealt, ending = forecast.trip, forecast.dealt, forecast.ending
    result, hours = forecast.result, counted(trip.hours, "hour")
    lasting = f"± {units.amount(result.margin * trip.rounds)} in {hours}, if the money lasts"
    yield Figure("Average result", units.win(result.mean * trip.rounds), lasting)
    if not ending:
        yield Figure("Trip risk of ruin", UNKNOWN, NO_FORMULA)
        yield Figure("Trip bankroll", UNKNOWN)
        return
    ends = f"{units.win(ending.low)} to {units.win(ending.high)}"
    yield Figure("Likely range", ends, "for 9 trips in 10")
    yield Figure("Trips that end ahead", chance(ending.ahead))
    ruin = chance(ending.ruined)
    if dealt and not dealt.ruined:
        # When none of n trips is ruined, the risk is under 3 in n, 95 times in 100.
        ruin = f"under {max(3 / dealt.trips, 0.001):.1%}"
    yield Figure("Trip risk of ruin", ruin, f"of losing all {units.amount(trip.bankroll)}")
    lasts = f"to last {hours}, at a risk of {trip.risk * 100:g}%"
    if needed := forecast.trip_bankroll:
        yield Figure("Trip bankroll", units.amount(needed), lasts)
    else:
        yield Figure("Trip bankroll", UNKNOWN, "since too few trips were dealt for so small a risk")


def lifetime(forecast: Forecast, units: Units) -> Iterator[Figure]:
    """The figures of a player who never stops."""
    result, trip, risk = forecast.result, forecast.trip, forecast.lifetime_risk
    if risk is None or not result.is_clear:
        yield Figure("Lifetime risk of ruin", UNKNOWN, NO_FORMULA if result.is_clear else TOO_CLOSE)
        yield Figure("Lifetime bankroll", UNKNOWN)
    else:
        losing = f"of losing all {units.amount(trip.bankroll)}"
        yield Figure("Lifetime risk of ruin", chance(risk), losing)
        if needed := forecast.bankroll_needed:
            lasts = f"to play for ever, at a risk of {trip.risk * 100:g}%"
            yield Figure("Lifetime bankroll", units.amount(needed), lasts)
        else:
            yield Figure("Lifetime bankroll", "None", "is enough for a losing game")
    yield goal(forecast, units)
    yield time_to_be_ahead(result, trip.pace, trip.confidence)


def goal(forecast: Forecast, units: Units) -> Figure:
    """The chance of reaching the goal before ruin."""
    name, reached = "Chance of the goal", forecast.goal_chance
    if reached is None or not forecast.result.is_clear:
        why = f"for a bankroll of under {FEWEST_BETS} bets" if forecast.model else NO_FORMULA
        return Figure(name, UNKNOWN, why if reached is None else TOO_CLOSE)
    win, bankroll = units.amount(forecast.goal), units.amount(forecast.trip.bankroll)
    # Nothing is certain, though a float may say so.
    return Figure(name, chance(min(reached, 0.999)), f"of winning {win} before losing {bankroll}")


def time_to_be_ahead(result: Result, pace: int, confidence: float) -> Figure:
    """The hours after which a player is ahead with a chance, and what the run's margin allows."""
    name, wanted = "Hours to be ahead", f"with a chance of {confidence * 100:g}%"
    if not result.is_clear:
        return Figure(name, UNKNOWN, TOO_CLOSE)
    if result.mean < 0:
        return Figure(name, "Never", f"{wanted}, in the long run of a losing game")
    if not (rounds := result.rounds_to_be_ahead(confidence)):
        return Figure(name, UNKNOWN, NO_FORMULA)
    hours, fewest, most = (
        _roughly(rounds / pace * (result.mean / (result.mean + error)) ** 2)
        for error in (0, result.margin, -result.margin)
    )
    return Figure(name, hours, f"{wanted}, if the money lasts ({fewest} to {most})")


def suggestion(forecast: Forecast, units: Units) -> str:
    """What the suggested ramp would do, or why there is none."""
    trip, chosen = forecast.trip, forecast.suggested
    # The ramp was chosen by the lifetime formula, so that is what says whether it fits.
    better = chosen and Forecast(chosen.result, trip)
    least, most = bet_range(forecast.result.plan.limits, trip.spread)
    each = " a box" * (forecast.result.plan.most_boxes > 1)
    bets = f"from {units.amount(least)} to {units.amount(most)}{each}"
    if not (better and better.bankroll_needed):
        return f"In this run, no ramp with bets {bets} clearly beats the game."
    system = better.result.plan.system
    count = f"With a perfect {f'{system.name} ' * system.is_named}count"
    wins = f"about {units.amount(better.result.mean * trip.pace)} an hour"
    risk = f"a lifetime risk of ruin of {chance(better.lifetime_risk or 0)}"
    if better.bankroll_needed <= trip.bankroll:
        return f"{count}, the best ramp with bets {bets} wins {wins}, at {risk}."
    share = trip.bankroll / better.bankroll_needed
    smaller = units.amount(share) if units.dollars else f"{chance(share)} the size"
    is_too_small = least * share < forecast.result.plan.limits.smallest
    or_smaller = f", or a unit of {smaller}{' at a table that takes it' * is_too_small}"
    return (
        f"No ramp with bets {bets} keeps {units.amount(trip.bankroll)} within a risk of "
        f"{trip.risk * 100:g}%. {count}, the safest wins {wins}, at {risk}. "
        f"It needs a lifetime bankroll of {units.amount(better.bankroll_needed)}{or_smaller}."
    )


def ramp_steps(plan: Plan, units: Units) -> Iterator[Figure]:
    """Each bet of a plan's ramp, or sitting out, under the counts that it is for."""
    for bet, group in groupby(EVERY_COUNT, lambda count: _placed(plan, count)):
        counts = list(group)
        first = counts[0] if counts[0] > -TRUE_COUNT_LIMIT else None
        last = counts[-1] if counts[-1] < TRUE_COUNT_LIMIT else None
        yield Figure(count_span(first, last), units.bet(*bet))


def count_heading(plan: Plan) -> str:
    """The count that a plan's bets and its table of counts go by: KO running count."""
    system = plan.system
    return f"{system.name} {system.count_name}{', adjusted for aces' * system.counts_aces}"


def ramp_in_words(plan: Plan, units: Units) -> str:
    """A plan's bet at each count, to show how its ramp was read."""
    return "; ".join(f"{step.name}: {step.value}" for step in ramp_steps(plan, units))


def ramp_note(plan: Plan, units: Units) -> str:
    """What the table's limits did to the ramp, if anything, and a doubt about the tags."""
    if not isinstance(plan.betting, Ramp):
        return ""
    wanted = {plan.betting.bet(true) for true in EVERY_COUNT if plan.bet_at(true)}
    low, high, amount, limits = min(wanted), max(wanted), units.amount, plan.limits
    notes = [BACKWARD_TAGS] * plan.system.runs_backward
    if (held := limits.hold(low)) > low:
        notes.append(
            f"The ramp's {amount(low)} is raised to the table's smallest bet, {amount(held)}."
        )
    if (held := limits.hold(high)) < high:
        notes.append(
            f"The ramp's {amount(high)} is cut to the table's largest bet, {amount(held)}."
        )
    return " ".join(notes)


def count_lines(result: Result, units: Units) -> Iterator[CountLine]:
    """The frequency, edge and bet of each count, with the rare ones at each end together."""
    groups, plan = result.by_count, result.plan
    usual = [true for true in groups if groups[true].rounds >= RARE * result.rounds]
    low, high = min(usual), max(usual)
    for line in (true for true in groups if low <= true <= high):
        counts = [true for true in groups if min(max(true, low), high) == line]
        sums = RoundSums(*map(sum, zip(*(groups[true] for true in counts), strict=True)))
        label = count_span(*(line if end == line else None for end in (counts[0], counts[-1])))
        bet = ""
        if isinstance(plan.betting, Ramp):
            bets = dict.fromkeys(_placed(plan, end) for end in (counts[0], counts[-1]))
            bet = " to ".join(units.bet(*each) for each in bets)
        yield CountLine(label, sums.rounds / result.rounds, sums, bet)


def game_words(rules: Rules, *, in_full: bool = False) -> str:
    """Some rules and their shuffle. An adjusted game's name says too little, so it is in full."""
    if in_full or rules.key == CUSTOM:
        return f"{rules.title} rules: {in_words(rules)}"
    return f"{rules.title} rules: {summary(rules)}. {shuffle_in_words(rules)}."


def play_in_words(plan: Plan, units: Units) -> str:
    """How a plan's player bets and plays, and with whom."""
    betting = plan.betting
    if isinstance(betting, Martingale):
        parts = [f"The Martingale from {units.amount(1)} up to {units.amount(betting.limit)}"]
    elif len(bets := plan.ramp_bets) == 1:
        parts = [f"Flat bets of {units.amount(max(bets))}"]
    else:
        parts = [f"Bets of {units.amount(min(bets))} to {units.amount(max(bets))}"]
    is_ramp = isinstance(betting, Ramp)
    boxes = [plan.boxes_at(n) for n in EVERY_COUNT if not is_ramp or plan.bet_at(n)]
    if max(boxes) > 1:
        fewest, most = min(boxes), max(boxes)
        parts[0] += f" on each of {f'{fewest} to ' * (fewest < most)}{most} boxes"
    if count := plan.count:
        name = count.title if count.is_named else f"by the {count.title.lower()}"
        is_rounded = count.is_balanced or count.has_halves or count.counts_aces
        parts.append(f"counting {name}{f' ({plan.rounding})' * is_rounded}")
    if plan.sit_out_below is not None:
        parts.append(f"sitting out below {signed(plan.sit_out_below)}")
    if plan.deviations >= ALL_DEVIATIONS:
        parts.append("with every deviation")
    else:
        top = counted(plan.deviations, "deviation")
        parts.append(f"with the top {top}" if plan.deviations else "playing by the chart")
    if plan.edits:
        parts.append(
            f"with {len(plan.edits)} {'indices' if len(plan.edits) > 1 else 'index'} edited"
        )
    if plan.other_players:
        parts.append(f"beside {counted(plan.other_players, 'other player')}")
    if plan.sits_out:
        parts.append("while someone else plays the rounds that you sit out")
    elif not plan.other_players:
        parts.append("alone at the table")
    return ", ".join(parts)


def _roughly(number: float) -> str:
    """A number above zero, to three figures at the most."""
    return f"{float(f'{number:.{3 if number >= 10 else 2}g}'):,.15g}"


def _placed(plan: Plan, count: int) -> tuple[float, int]:
    """Each box's bet at a count, and the boxes that it is placed on."""
    bet = plan.bet_at(count)
    return bet, plan.boxes_at(count) if bet else 0
