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

from tables.coach.ramps import FLAT, Ramp
from tables.coach.systems import SYSTEMS, Rounding, parse_system, parse_whole_true_count
from tables.engine.describe import summary
from tables.engine.errors import RefusalError
from tables.engine.parsing import tidy
from tables.engine.rules import NAMED_RULES
from tables.management.options import add_with_option, chosen_rules, option_reader
from tables.simulator import wording
from tables.simulator.export import forecast_json, result_json
from tables.simulator.forecast import Forecast
from tables.simulator.plan import ALL_DEVIATIONS, Martingale, Plan
from tables.simulator.results import Result
from tables.simulator.running import MOST_THREADS, deal_trips, estimates
from tables.simulator.trips import USUAL_PACE, Trip
from tables.simulator.typed import parse_number, parse_whole

INTERRUPTED = 130
UNITS = wording.Units()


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
        add("--rules", default="strip", help=f"{', '.join(NAMED_RULES)} (default: strip)")
        add_with_option(parser)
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
            type=option_reader(Ramp.parse),
            help="true counts and their bets, such as 0:1,1:3,2:5; the ends extend outward",
        )
        add(
            "--sit-out-below",
            type=option_reader(parse_whole_true_count),
            metavar="COUNT",
            help="bet nothing below this true count",
        )
        add(
            "--deviations",
            type=whole,
            nargs="?",
            const=ALL_DEVIATIONS,
            default=0,
            metavar="N",
            help="play by the indices: all, or the N that gain the most",
        )
        add("--martingale", action="store_true", help="double after a loss, to the table's limit")

        add = parser.add_argument_group("a bankroll and a trip").add_argument
        add("--pace", type=whole, default=USUAL_PACE, help="rounds an hour (default: 100)")
        add("--bankroll", type=number, help="in units; adds the risk of ruin and a suggested ramp")
        add("--hours", type=number, help="the length of the trip (default: 10)")
        add(
            "--risk",
            type=option_reader(lambda text: parse_number(text, "%") / 100),
            metavar="PERCENT",
            help="the lifetime risk of ruin to suggest a ramp for (default: 5)",
        )
        add("--spread", type=whole, help="that ramp's largest bet, in units (default: 12)")

    def handle(self, *args: Any, **options: Any) -> None:
        """Simulate, and print the report. Ctrl-C prints the estimate so far."""
        rounds, threads = options["rounds"], options["threads"]
        threads = min(os.cpu_count() or 1, MOST_THREADS) if threads is None else threads
        try:
            plan, trip = _plan(options), _trip(options)
            run = partial(estimates, plan, rounds, seed=options["seed"], threads=threads)
            result = _last_estimate(run, rounds)
        except RefusalError as refusal:
            raise CommandError(str(refusal)) from refusal
        forecast = None
        if trip:
            forecast = Forecast(result, trip, deal_trips(plan, trip, seed=result.seed))
        if options["json"]:
            figures = forecast_json(forecast) if forecast else result_json(result)
            self.stdout.write(json.dumps(figures))
        else:
            self.stdout.write("\n\n".join(_paragraphs(result, options["pace"], forecast)))
        if result.rounds < rounds:
            sys.exit(INTERRUPTED)


def _plan(options: dict[str, Any]) -> Plan:
    """The game and the player that the flags describe."""
    rules = chosen_rules(options["rules"], options["changes"])
    if options["martingale"] and options["ramp"]:
        raise RefusalError("Give --martingale or --ramp, not both.")
    return Plan(
        rules=rules,
        other_players=options["others"],
        betting=Martingale.at_table(rules) if options["martingale"] else options["ramp"] or FLAT,
        count=options["count"],
        rounding=Rounding(options["rounding"]),
        sit_out_below=options["sit_out_below"],
        deviations=options["deviations"],
    )


def _trip(options: dict[str, Any]) -> Trip | None:
    """The trip that the flags describe, if they give a bankroll."""
    names = ("bankroll", "hours", "risk", "spread")
    given = {name: options[name] for name in names if options[name] is not None}
    if not options["pace"]:
        raise RefusalError("--pace must be at least 1 round an hour.")
    if given and "bankroll" not in given:
        raise RefusalError(f"--{next(iter(given))} needs --bankroll.")
    return Trip(pace=options["pace"], **given) if given else None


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


def _paragraphs(result: Result, pace: int, forecast: Forecast | None) -> Iterator[str]:
    """The report for a person to read."""
    plan, counted = result.plan, wording.counted
    yield fill(wording.verdict(result, pace, UNITS, forecast.dealt if forecast else None), 100)
    yield fill(
        f"{plan.rules.name} rules: {summary(plan.rules)}. {wording.play_in_words(plan, UNITS)}, "
        f"at {counted(pace, 'round')} an hour. {counted(result.rounds, 'round')} "
        f"from seed {result.seed}, at {result.rounds_a_second:,.0f} a second.",
        100,
    )
    yield _figures(wording.figures(result, pace, UNITS))
    if forecast:
        yield f"A trip of {counted(forecast.trip.hours, 'hour')}:"
        yield _figures(wording.risks(forecast, UNITS))
        yield fill(wording.suggestion(forecast, UNITS), 100)
        if forecast.suggested:
            yield f"  --ramp {forecast.suggested.result.plan.betting}"
    heading = f"{plan.system.name + ' true count':<22}{'Frequency':>9}{'Edge':>10}{'±':>8}  Bet"
    lines = (
        f"{label:<22}{share:>9.2%}{wording.percent(sums.edge):>10}{sums.margin:>8.2%}  {bet}"
        for label, share, sums, bet in wording.count_lines(result, UNITS)
    )
    yield "\n".join(map(str.rstrip, [heading, *lines]))
    yield fill(wording.HONESTY, 100)


def _figures(figures: Iterable[wording.Figure]) -> str:
    """A line for each figure."""
    return "\n".join(f"{name:<23}{value} {note}".rstrip() for name, value, note in figures)
