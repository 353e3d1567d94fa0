"""The simulator's speed, against FreeBJ if FREEBJ names its program, and on two threads.

Both play Strip rules with three quarters of the shoe dealt. They take turns, and each figure is
the median of the turns. Without FreeBJ, the baseline is the engine playing by the chart.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from random import Random
from statistics import median
from typing import NamedTuple

from tables.simulator import Plan, simulate
from tables.simulator.lookup_tables import cached_chart, deviations_of
from tests.bench.report import judged
from tests.server import ROOT
from tests.simulator.engine_table import engine_rounds, shuffled_shoes

TIMES_THE_PEER = 3
TIMES_ONE_THREAD = 1.8
STRIP = "-j 1 -d 6 -p 75% --ahc --s17 --das --lsurr --db-any2 --max-splits 4 --no-playAA"
# The ramp has no cap, since FreeBJ 1.1.3 takes --bet-max-tc for --bet-neg-tc.
RAMP = ",".join(f"{true}:{1 + 2 * true}" for true in range(51))
OUR_COUNT = f"--count hilo --rounding nearest --ramp {RAMP}"
THEIR_COUNT = "--hilo --bet 1 --bet-per-tc 2 --bet-neg-tc 1"
GAMES = {
    "flat": ("", ""),
    "counting": (OUR_COUNT, THEIR_COUNT),
    "each with its own deviations": (f"{OUR_COUNT} --deviations", f"{THEIR_COUNT} --deviations"),
}


class Timing(NamedTuple):
    speed: float
    deviation: float
    start_up: float = 0


def timed(*command):
    began = time.perf_counter()
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed: {done.stderr}")
    return json.loads(done.stdout), time.perf_counter() - began


def ours(flags, rounds, threads=1):
    line = f"simulate --rules strip --rounds {rounds} --threads {threads} --json {flags}"
    found, seconds = timed(sys.executable, "manage.py", *line.split())
    speed = found["rounds_a_second"]
    return Timing(speed, found["standard_deviation"], seconds - rounds / speed)


def theirs(program, flags, rounds):
    found, seconds = timed(program, *f"-n {rounds} {STRIP} {flags}".split())
    return Timing(rounds / seconds, found["stddev"])


def in_turns(turns, *runs):
    """The median of each run's timings."""
    timings = zip(*([run() for run in runs] for _ in range(turns)), strict=True)
    return [Timing(*map(median, zip(*each, strict=True))) for each in timings]


def against_the_peer(program, name, turns, rounds):
    our_flags, their_flags = GAMES[name]
    mine, peer = in_turns(
        turns, lambda: ours(our_flags, rounds), lambda: theirs(program, their_flags, rounds // 4)
    )
    # Ours has far more deviations than FreeBJ, and so swings more with them.
    if "--deviations" not in our_flags and abs(mine.deviation / peer.deviation - 1) > 0.03:
        sys.exit(f"Not the same game: standard deviations of {mine.deviation} and {peer.deviation}")
    ratio = mine.speed / peer.speed
    figure = (
        f"simulator, {name}: {mine.speed / 1e6:.1f} million rounds a second after "
        f"{mine.start_up:.1f} s of start-up, {ratio:.1f} times FreeBJ's {peer.speed / 1e6:.1f}"
    )
    return judged(figure, TIMES_THE_PEER, ratio >= TIMES_THE_PEER)


def against_the_engine(rounds):
    plan = Plan()
    shoes = shuffled_shoes(plan.rules, Random(1), 100, clumps=False)
    cached_chart(plan.rules)
    began = time.perf_counter()
    played = sum(1 for _ in engine_rounds(plan, deviations_of(plan), shoes, 5000))
    engine = played / (time.perf_counter() - began)
    print(f"FREEBJ is not set, so the baseline is the engine, at {engine:,.0f} rounds a second.")
    for name, (flags, _) in GAMES.items():
        speed = ours(flags, rounds).speed
        times = f"{speed / engine:,.0f} times the engine"
        print(f"simulator, {name}: {speed / 1e6:.1f} million rounds a second, {times}")


def on_two_threads(turns, rounds):
    """A shared machine's speed drifts from second to second, so each turn gives its own ratio."""

    def speed(threads):
        return simulate(Plan(), threads * rounds, threads=threads).rounds_a_second

    ratios = sorted(speed(2) / speed(1) for _ in range(turns))
    ratio = median(ratios)
    figure = (
        f"simulator, two threads: {ratio:.2f} times one, "
        f"and {ratios[0]:.2f} to {ratios[-1]:.2f} in {turns} turns"
    )
    return judged(figure, TIMES_ONE_THREAD, ratio >= TIMES_ONE_THREAD)


def main(quick=False):
    """Print the figures, and return whether every target was met."""
    turns, rounds = (1, 20_000_000) if quick else (3, 30_000_000)
    met = []
    if named := os.environ.get("FREEBJ"):
        program = shutil.which(os.path.expanduser(named)) or sys.exit(f"No program is at {named}")
        met += [against_the_peer(os.path.abspath(program), name, turns, rounds) for name in GAMES]
    else:
        against_the_engine(rounds)
    return all([*met, on_two_threads(3 * turns, rounds)])


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(0 if main("--quick" in sys.argv) else 1)
