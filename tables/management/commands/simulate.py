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

from tables.coach.cells import INSURANCE
from tables.coach.count_range import CountScale
from tables.coach.count_text import (
    parse_system,
    parse_tags,
    parse_whole_true_count,
    with_side_count,
)
from tables.coach.own_system import NO_EDITS, IndexEdits
from tables.coach.ramp_text import parse_bets, parse_spread
from tables.coach.ramps import Ramp
from tables.coach.systems import HI_LO, SYSTEMS, CountSystem, Rounding
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import has_money_sign, parse_money, parse_number, parse_whole, tidy
from tables.engine.shorthand import parse_rules
from tables.management.options import add_rules_options, chosen_rules, option_reader
from tables.simulator import wording
from tables.simulator.export import forecast_json, result_json
from tables.simulator.forecast import Forecast
from tables.simulator.plan import ALL_DEVIATIONS, Martingale, Plan, TableLimits, parse_deviations
from tables.simulator.results import Result
from tables.simulator.running import MOST_THREADS, deal_suggested, deal_trips, estimates, idle_edits
from tables.simulator.trips import USUAL_PACE, Trip, check_confidence

INTERRUPTED = 130


class Command(BaseCommand):
    """Run the simulator. It needs no settings and no database."""

    help = "Deal millions of rounds, and show what a way of playing wins or loses, in units."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Declare the flags."""
        # Otherwise tags, or a ramp that starts at a negative count, would be taken for a flag.
        parser._negative_number_matcher = re.compile(r"-\.?[0-9]")
        whole, number = option_reader(parse_whole), option_reader(parse_number)
        percent = option_reader(lambda text: parse_number(text, "%") / 100)
        add = parser.add_argument
        add_rules_options(parser)
        add("--rounds", type=whole, default=10**7, help="such as 1000000 or 1M (default: 10M)")
        add("--seed", type=whole, help="gives the same result again, on any number of threads")
        add("--threads", type=whole, help="default: one for each core")
        add("--others", type=whole, default=0, help="other players at the table, 0 to 6")
        add("--boxes", type=whole, help="your boxes, 1 to 3, wherever the ramp names none")
        add("--json", action="store_true", help="print the figures as JSON")

        add = parser.add_argument_group("betting and counting (default: flat bets)").add_argument
        add("--count", type=option_reader(parse_system), help=", ".join(SYSTEMS))
        add(
            "--tags",
            type=option_reader(parse_tags),
            help="your own count, from the ace to the ten: --tags=-1,1,1,1,1,1,0,0,0,-1",
        )
        add("--aces", action="store_true", help="bet with a side count of aces")
        add(
            "--rounding",
            type=lambda text: tidy(text).lower(),
            choices=[rounding.value for rounding in Rounding],
            default=Rounding.FLOOR.value,
            help="how the count is made whole (default: floor)",
        )
        add(
            "--ramp",
            help="counts and bets as 0:1,1:3,2:5x2 (x2 is two boxes), bets as 1,2,4,8, "
            "or a spread as 1-12",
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
            help="bet nothing below this count",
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
        add(
            "--indices",
            type=option_reader(IndexEdits.parse),
            default=NO_EDITS,
            help="your own indices, as hard-16-10-stand:1,insurance-0-1-insure:off",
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
            type=percent,
            metavar="PERCENT",
            help="the risk of ruin for the bankrolls and the suggested ramp (default: 5)",
        )
        add("--spread", type=option_reader(parse_spread), help="that ramp's spread (default: 1-12)")
        add("--goal", help="a win to aim for, typed as the bankroll is (default: as much again)")
        add(
            "--confidence",
            type=percent,
            metavar="PERCENT",
            help="the chance with which you want to be ahead, for the hours needed (default: 90)",
        )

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
        if plan.edits and (idle := idle_edits(plan)):
            self.stderr.write(f"Not among this player's indices, so left out: {', '.join(idle)}.")
        forecast = None
        if trip:
            # Only the JSON gives the suggested ramp's trip.
            suggested = deal_suggested(result, trip) if options["json"] else None
            forecast = Forecast(result, trip, deal_trips(plan, trip, seed=result.seed), suggested)
        if options["json"]:
            self.stdout.write(json.dumps(_json(result, forecast, unit, options)))
        else:
            report = _paragraphs(result, forecast, wording.Units(unit), options)
            self.stdout.write("\n\n".join(report))
        if result.rounds < rounds:
            sys.exit(INTERRUPTED)


def _unit(options: dict[str, Any]) -> float | None:
    """What a unit is worth: --unit, or the smallest bet of a ramp that is typed in money."""
    if options["unit"] == 0:
        raise RefusalError("--unit must be above 0.", Cause.INVALID)
    bets = parse_bets(options["ramp"] or "")
    return options["unit"] or (bets.smallest if bets.is_money else None)


def _count(options: dict[str, Any]) -> CountSystem | None:
    """The count that the flags name or spell out, with any side count."""
    if options["count"] and options["tags"]:
        raise RefusalError("Give --count or --tags, not both.", Cause.INVALID)
    count: CountSystem | None = options["count"] or options["tags"]
    if options["aces"] and not count:
        raise RefusalError("--aces needs a count, such as --count hiopt1.", Cause.INVALID)
    return with_side_count(count) if count and options["aces"] else count


def _ramp(options: dict[str, Any], unit: float | None, scale: CountScale, boxes: int) -> Ramp:
    """The ramp that the flags give, or flat bets."""
    if options["ramp"] is None:
        return Ramp.of({0: 1}, {0: boxes})
    if options["martingale"]:
        raise RefusalError("Give --martingale or --ramp, not both.", Cause.INVALID)
    ramp = Ramp.typed(options["ramp"], unit=unit, scale=scale, boxes=boxes)
    if options["boxes"] and all(step.boxes != boxes for step in ramp.steps if step.units):
        raise RefusalError(
            f"Every step of the ramp names other boxes than --boxes {boxes}. Leave one out.",
            Cause.INVALID,
        )
    return ramp


def _plan(options: dict[str, Any], unit: float | None) -> Plan:
    """The game and the player that the flags describe."""
    rules, count = chosen_rules(options["rules"], options["changes"]), _count(options)
    boxes = 1 if options["boxes"] is None else options["boxes"]
    ramp = _ramp(options, unit, CountScale.of(count or HI_LO, rules.decks), boxes)
    plays = [key for key in options["indices"].counts if not key.startswith(INSURANCE.key)]
    if count and plays and not options["deviations"]:
        raise RefusalError(f"The index {plays[0]} needs --deviations.", Cause.INVALID)
    limits = TableLimits.above(rules, ramp.smallest)
    if unit:
        limits = TableLimits.of_money(rules.min_bet, rules.max_bet, unit)
    return Plan(
        rules=rules,
        other_players=options["others"],
        betting=Martingale.within(limits, boxes) if options["martingale"] else ramp,
        count=count,
        rounding=Rounding(options["rounding"]),
        sit_out_below=options["sit_out_below"],
        deviations=options["deviations"],
        limits=limits,
        edits=options["indices"],
    )


def _trip(options: dict[str, Any], unit: float | None) -> Trip | None:
    """The trip that the flags describe, if they give a bankroll."""
    names = ("bankroll", "hours", "risk", "spread", "goal")
    given = {name: options[name] for name in names if options[name] is not None}
    if not options["pace"]:
        raise RefusalError("--pace must be at least 1 round an hour.", Cause.INVALID)
    if given and "bankroll" not in given:
        raise RefusalError(f"--{next(iter(given))} needs --bankroll.", Cause.INVALID)
    if options["confidence"] is not None:
        check_confidence(options["confidence"])
        given["confidence"] = options["confidence"]
    if "bankroll" not in given:
        return None
    for name in ("bankroll", "goal"):
        if name in given:
            given[name] = _units(name, str(given[name]), unit)
    return Trip(pace=options["pace"], **given)


def _units(flag: str, text: str, unit: float | None) -> float:
    """An amount that was typed in units, or in money with its sign."""
    if has_money_sign(text) and not unit:
        raise RefusalError(
            f"A --{flag} in money needs --unit. Without a sign it is in units.", Cause.INVALID
        )
    return parse_money(text) / (unit if unit and has_money_sign(text) else 1)


def _last_estimate(run: partial[Iterator[Result]], rounds: int) -> Result:
    """Follow a run to its end or to Ctrl-C, with a progress bar if a terminal is watching."""
    result = None
    with suppress(KeyboardInterrupt):
        for estimate in _with_bar(run, rounds) if sys.stderr.isatty() else run():
            result = estimate
    return result or sys.exit(INTERRUPTED)


def _with_bar(run: partial[Iterator[Result]], rounds: int) -> Iterator[Result]:
    """A run's estimates, each shown on a progress bar."""
    from tqdm import tqdm

    with tqdm(desc="Preparing", total=rounds, unit=" rounds", unit_scale=True, leave=False) as bar:
        for result in run():
            bar.set_description_str(f"{result.mean:+.5f} ± {result.margin:.5f}", refresh=False)
            bar.update(result.rounds - bar.n)
            yield result


def _json(
    result: Result, forecast: Forecast | None, unit: float | None, options: dict[str, Any]
) -> dict[str, Any]:
    """The figures for a program to read."""
    figures = forecast_json(forecast) if forecast else result_json(result)
    if options["confidence"] and not forecast:
        rounds = result.rounds_to_be_ahead(options["confidence"])
        figures["hours_to_be_ahead"] = rounds and rounds / options["pace"]
    return figures | ({"unit": unit} if unit else {})


def _paragraphs(
    result: Result, forecast: Forecast | None, units: wording.Units, options: dict[str, Any]
) -> Iterator[str]:
    """The report for a person to read. Rules that were typed or varied are given in full."""
    plan, rules, counted = result.plan, result.plan.rules, wording.counted
    pace = options["pace"]
    is_typed = bool(options["changes"] or parse_rules(options["rules"]).changes)
    limits = f" The table takes {rules.limits}." * is_typed
    yield fill(wording.verdict(result, pace, units, forecast.ending if forecast else None), 100)
    yield fill(
        f"{wording.game_words(rules, in_full=is_typed)}{limits} "
        f"{wording.play_in_words(plan, units)}, "
        f"at {counted(pace, 'round')} an hour. {counted(result.rounds, 'round')} "
        f"from seed {result.seed}, at {result.rounds_a_second:,.0f} a second.",
        100,
    )
    if plan.count:
        ramp = f"Your ramp, by {plan.system.count_name}. {wording.ramp_in_words(plan, units)}."
        yield fill(f"{ramp} {wording.ramp_note(plan, units)}", 100)
    figures = list(wording.figures(result, pace, units))
    if options["confidence"] and not forecast:
        figures.append(wording.time_to_be_ahead(result, pace, options["confidence"]))
    yield _figures(figures)
    if forecast:
        trip = forecast.trip
        bankroll = dict.fromkeys(each.amount(trip.bankroll) for each in (wording.Units(), units))
        yield f"A trip of {counted(trip.hours, 'hour')}, with {', or '.join(bankroll)}:"
        yield _figures(wording.risks(forecast, units))
        yield "If you never stop:"
        yield _figures(wording.lifetime(forecast, units))
        yield fill(wording.suggestion(forecast, units), 100)
        if forecast.suggested:
            yield f"  --ramp {forecast.suggested.result.plan.betting}"
    width = max(len(count := wording.count_heading(plan)) + 2, 22)
    heading = f"{count:<{width}}{'Frequency':>9}{'Edge':>10}{'±':>8}  Bet"
    lines = (
        f"{label:<{width}}{share:>9.2%}{wording.percent(sums.edge):>10}{sums.margin:>8.2%}  {bet}"
        for label, share, sums, bet in wording.count_lines(result, units)
    )
    yield "\n".join(map(str.rstrip, [heading, *lines]))
    yield fill(wording.HONESTY, 100)


def _figures(figures: Iterable[wording.Figure]) -> str:
    """A line for each figure."""
    return "\n".join(f"{name:<23}{value} {note}".rstrip() for name, value, note in figures)
