"""`manage.py simulate`: what a way of playing wins or loses."""

import json
import os
import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from textwrap import fill
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from tables.coach.count_range import CountScale
from tables.coach.count_text import parse_system, parse_whole_true_count
from tables.coach.ramp_text import parse_bets, parse_spread
from tables.coach.ramps import FLAT, Ramp
from tables.coach.systems import HI_LO, SYSTEMS, Rounding
from tables.engine.describe import in_words, shuffle_in_words, summary
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import has_money_sign, parse_money, parse_number, parse_whole, tidy
from tables.engine.shorthand import parse_rules
from tables.management.options import add_rules_options, chosen_rules, option_reader
from tables.simulator import wording
from tables.simulator.export import forecast_json, result_json
from tables.simulator.forecast import Forecast
from tables.simulator.plan import ALL_DEVIATIONS, Martingale, Plan, TableLimits, parse_deviations
from tables.simulator.results import Result
from tables.simulator.running import MOST_THREADS, deal_suggested, deal_trips, estimates
from tables.simulator.trips import USUAL_PACE, Trip

INTERRUPTED = 130


class Command(BaseCommand):
    """Run the simulator. It needs no settings and no database."""

    help = "Deal millions of rounds, and show what a way of playing wins or loses, in units."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Declare the flags."""
        # Otherwise a ramp that starts at a negative count would be taken for a flag.
        parser._negative_number_matcher = re.compile(r"-[0-9]")
        whole, number = option_reader(parse_whole), option_reader(parse_number)
        add = parser.add_argument
        add_rules_options(parser)
        add("--rounds", type=whole, default=10**7, help="such as 1000000 or 1M (default: 10M)")
        add("--seed", type=whole, help="gives the same result again, on any number of threads")
        add("--threads", type=whole, help="default: one for each core")
        add("--others", type=whole, default=0, help="other players at the table, 0 to 6")
        add("--json", action="store_true", help="print the figures as JSON")

        add = parser.add_argument_group("betting and counting (default: flat bets)").add_argument
        add("--count", type=option_reader(parse_system), help=", ".join(SYSTEMS))
        add(
            "--rounding",
            type=lambda text: tidy(text).lower(),
            choices=[rounding.value for rounding in Rounding],
            default=Rounding.FLOOR.value,
            help="how the true count is made whole (default: floor)",
        )
        add(
            "--ramp",
            help="true counts and bets as 0:1,1:3,2:5, bets as 1,2,4,8, or a spread as 1-12",
        )
        add(
            "--unit",
            type=option_reader(parse_money),
            metavar="MONEY",
            help="what a unit is worth; the report is then in money, within the rules' limits",
        )
        add(
            "--sit-out-below",
            type=option_reader(parse_whole_true_count),
            metavar="COUNT",
            help="bet nothing below this true count",
        )
        add(
            "--deviations",
            type=option_reader(parse_deviations),
            nargs="?",
            const=ALL_DEVIATIONS,
            default=0,
            metavar="N",
            help="play by the indices: all, or the N that gain the most",
        )
        add("--martingale", action="store_true", help="double after a loss, to the table's limit")

        add = parser.add_argument_group("a bankroll and a trip").add_argument
        add("--pace", type=whole, default=USUAL_PACE, help="rounds an hour (default: 100)")
        add(
            "--bankroll",
            help="in units, or money with its sign; adds the risks and a suggested ramp",
        )
        add("--hours", type=number, help="the length of the trip (default: 10)")
        add(
            "--risk",
            type=option_reader(lambda text: parse_number(text, "%") / 100),
            metavar="PERCENT",
            help="the risk of ruin for the bankrolls and the suggested ramp (default: 5)",
        )
        add("--spread", type=option_reader(parse_spread), help="that ramp's spread (default: 1-12)")

    def handle(self, *args: Any, **options: Any) -> None:
        """Simulate, and print the report. Ctrl-C prints the estimate so far."""
        rounds, threads = options["rounds"], options["threads"]
        threads = min(os.cpu_count() or 1, MOST_THREADS) if threads is None else threads
        try:
            unit = _unit(options)
            plan, trip = _plan(options, unit), _trip(options, unit)
            run = partial(estimates, plan, rounds, seed=options["seed"], threads=threads)
            result = _last_estimate(run, rounds)
        except RefusalError as refusal:
            raise CommandError(str(refusal)) from refusal
        forecast = None
        if trip:
            # Only the JSON gives the suggested ramp's trip.
            suggested = deal_suggested(result, trip) if options["json"] else None
            forecast = Forecast(result, trip, deal_trips(plan, trip, seed=result.seed), suggested)
        if options["json"]:
            figures = forecast_json(forecast) if forecast else result_json(result)
            self.stdout.write(json.dumps(figures | ({"unit": unit} if unit else {})))
        else:
            is_shorthand = bool(parse_rules(options["rules"]).changes)
            report = _paragraphs(
                result, options["pace"], forecast, wording.Units(unit), is_shorthand
            )
            self.stdout.write("\n\n".join(report))
        if result.rounds < rounds:
            sys.exit(INTERRUPTED)


def _unit(options: dict[str, Any]) -> float | None:
    """What a unit is worth: --unit, or the smallest bet of a ramp that is typed in money."""
    if options["unit"] == 0:
        raise RefusalError("--unit must be above 0.", Cause.INVALID)
    bets = parse_bets(options["ramp"] or "")
    return options["unit"] or (bets.smallest if bets.is_money else None)


def _plan(options: dict[str, Any], unit: float | None) -> Plan:
    """The game and the player that the flags describe."""
    rules, ramp = chosen_rules(options["rules"], options["changes"]), FLAT
    if options["ramp"] is not None:
        if options["martingale"]:
            raise RefusalError("Give --martingale or --ramp, not both.", Cause.INVALID)
        scale = CountScale.of(options["count"] or HI_LO, rules.decks)
        ramp = Ramp.typed(options["ramp"], unit=unit, scale=scale)
    limits = TableLimits.above(rules, ramp.smallest)
    if unit:
        limits = TableLimits.of_money(rules.min_bet, rules.max_bet, unit)
    return Plan(
        rules=rules,
        other_players=options["others"],
        betting=Martingale.within(limits) if options["martingale"] else ramp,
        count=options["count"],
        rounding=Rounding(options["rounding"]),
        sit_out_below=options["sit_out_below"],
        deviations=options["deviations"],
        limits=limits,
    )


def _trip(options: dict[str, Any], unit: float | None) -> Trip | None:
    """The trip that the flags describe, if they give a bankroll."""
    names = ("bankroll", "hours", "risk", "spread")
    given = {name: options[name] for name in names if options[name] is not None}
    if not options["pace"]:
        raise RefusalError("--pace must be at least 1 round an hour.", Cause.INVALID)
    if given and "bankroll" not in given:
        raise RefusalError(f"--{next(iter(given))} needs --bankroll.", Cause.INVALID)
    if not given:
        return None
    text = str(given.pop("bankroll"))
    if has_money_sign(text) and not unit:
        raise RefusalError(
            "A --bankroll in money needs --unit. Without a sign it is in units.", Cause.INVALID
        )
    bankroll = parse_money(text) / (unit if unit and has_money_sign(text) else 1)
    return Trip(bankroll=bankroll, pace=options["pace"], **given)


def _last_estimate(run: partial[Iterator[Result]], rounds: int) -> Result:
    """Follow a run to its end or to Ctrl-C, with a progress bar if a terminal is watching."""
    result = None
    bar = tqdm(total=rounds, unit=" rounds", unit_scale=True, leave=False, disable=None)
    with bar, suppress(KeyboardInterrupt):
        bar.set_description_str("Preparing")
        sharpening = run()
        for result in sharpening:
            bar.set_description_str(f"{result.mean:+.5f} ± {result.margin:.5f}", refresh=False)
            bar.update(result.rounds - bar.n)
    return result or sys.exit(INTERRUPTED)


def _paragraphs(
    result: Result, pace: int, forecast: Forecast | None, units: wording.Units, is_shorthand: bool
) -> Iterator[str]:
    """The report for a person to read. Rules that were typed in shorthand are given in full."""
    plan, rules, counted = result.plan, result.plan.rules, wording.counted
    game = in_words(rules) if is_shorthand else f"{summary(rules)}. {shuffle_in_words(rules)}."
    yield fill(wording.verdict(result, pace, units, forecast.dealt if forecast else None), 100)
    yield fill(
        f"{rules.title} rules: {game} {wording.play_in_words(plan, units)}, "
        f"at {counted(pace, 'round')} an hour. {counted(result.rounds, 'round')} "
        f"from seed {result.seed}, at {result.rounds_a_second:,.0f} a second.",
        100,
    )
    if plan.count:
        ramp = f"Your ramp, by true count. {wording.ramp_in_words(plan, units)}."
        yield fill(f"{ramp} {wording.limits_note(plan, units)}", 100)
    yield _figures(wording.figures(result, pace, units))
    if forecast:
        yield f"A trip of {counted(forecast.trip.hours, 'hour')}:"
        yield _figures(wording.risks(forecast, units))
        yield "If you never stop:"
        yield _figures(wording.lifetime(forecast, units))
        yield fill(wording.suggestion(forecast, units), 100)
        if forecast.suggested:
            yield f"  --ramp {forecast.suggested.result.plan.betting}"
    heading = f"{plan.system.name + ' true count':<22}{'Frequency':>9}{'Edge':>10}{'±':>8}  Bet"
    lines = (
        f"{label:<22}{share:>9.2%}{wording.percent(sums.edge):>10}{sums.margin:>8.2%}  {bet}"
        for label, share, sums, bet in wording.count_lines(result, units)
    )
    yield "\n".join(map(str.rstrip, [heading, *lines]))
    yield fill(wording.HONESTY, 100)


def _figures(figures: Iterable[wording.Figure]) -> str:
    """A line for each figure."""
    return "\n".join(f"{name:<23}{value} {note}".rstrip() for name, value, note in figures)
