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
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

from tables.coach.count_range import CountScale
from tables.coach.ramps import starter_ramp
from tables.simulator import SYSTEMS, Plan, parse_system, simulate
from tables.simulator.lookup_tables import cached_chart, deviations_of
from tests.bench.report import judged
from tests.server import ROOT
from tests.simulator.engine_table import engine_rounds, shuffled_shoes

TIMES_THE_PEER = 5
WHOLE_ROUNDS, WHOLE_TIMES_THE_PEER = 50_000_000, 4.5
TIMES_ONE_THREAD = 1.8
STRIP = "-j 1 -d 6 -p 75% --ahc --s17 --das --lsurr --db-any2 --max-splits 4 --no-playAA"
# The ramp has no cap, since FreeBJ 1.1.3 takes --bet-max-tc for --bet-neg-tc.
RAMP = ",".join(f"{true}:{1 + 2 * true}" for true in range(51))
OUR_COUNT = f"--count hilo --rounding nearest --ramp {RAMP}"
THEIR_COUNT = "--hilo --bet 1 --bet-per-tc 2 --bet-neg-tc 1"
OWN_TAGS = "-1,0.5,1,1,2,1,1,0,-0.5,-1"


def with_starter_ramp(count):
    ramp = starter_ramp(CountScale.of(parse_system(count), 6))
    return f"--count={count} --ramp={ramp}"


# FreeBJ counts by Hi-Lo alone, so that is the peer of every count.
OTHER_COUNTS = [*(key for key in SYSTEMS if key != "hilo"), OWN_TAGS, "hiopt2+aces"]
GAMES = {
    "": {"flat": ""},
    THEIR_COUNT: {"hilo": OUR_COUNT} | {count: with_starter_ramp(count) for count in OTHER_COUNTS},
    f"{THEIR_COUNT} --deviations": {"each with its own deviations": f"{OUR_COUNT} --deviations"},
}
# These are the same games as FreeBJ's. Ours has far more deviations, and swings more with them.
SAME_GAMES = {"flat": ("", ""), "hilo": (OUR_COUNT, THEIR_COUNT)}
BOXES = {
    "two boxes": "--boxes 2",
    "three boxes": "--boxes 3",
    "boxes by count": "--count hilo --ramp 1:1,2:3x2,4:6x3",
}


class Timing(NamedTuple):
    speed: float
    deviation: float
    seconds: float


def timed(*command):
    began = time.perf_counter()
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed: {done.stderr}")
    return json.loads(done.stdout), time.perf_counter() - began


def ours(flags, rounds, threads=1):
    line = f"simulate --rules strip --rounds {rounds} --threads {threads} --json {flags}"
    found, seconds = timed(sys.executable, "manage.py", *line.split())
    return Timing(found["rounds_a_second"], found["standard_deviation"], seconds)


def theirs(program, flags, rounds):
    found, seconds = timed(program, *f"-n {rounds} {STRIP} {flags}".split())
    return Timing(rounds / seconds, found["stddev"], seconds)


def in_turns(turns, *runs):
    """The median of each run's timings."""
    timings = zip(*([run() for run in runs] for _ in range(turns)), strict=True)
    return [Timing(*map(median, zip(*each, strict=True))) for each in timings]


def against_the_peer(program, their_flags, turns, rounds):
    games = GAMES[their_flags]
    runs = [partial(ours, flags, rounds) for flags in games.values()]
    # The peer runs beside each of ours, since the machine's speed drifts.
    peer = partial(theirs, program, their_flags, rounds // 6)
    timings = in_turns(turns, *(each for run in runs for each in (run, peer)))
    for name, mine, other in zip(games, timings[::2], timings[1::2], strict=True):
        if name in SAME_GAMES and abs(mine.deviation / other.deviation - 1) > 0.03:
            sys.exit(f"Not the same game: deviations of {mine.deviation} and {other.deviation}")
        ratio = mine.speed / other.speed
        figure = (
            f"simulator, {name}: {mine.speed / 1e6:.1f} million rounds a second, "
            f"{ratio:.1f} times FreeBJ's {other.speed / 1e6:.1f}"
        )
        yield judged(figure, TIMES_THE_PEER, ratio >= TIMES_THE_PEER)


def whole_command(program, name, turns):
    our_flags, their_flags = SAME_GAMES[name]
    # This compiles the kernel and solves the chart, unless an earlier run has.
    ours(our_flags, 1)
    mine, peer = in_turns(
        turns,
        partial(ours, our_flags, WHOLE_ROUNDS),
        partial(theirs, program, their_flags, WHOLE_ROUNDS),
    )
    ratio, start_up = peer.seconds / mine.seconds, mine.seconds - WHOLE_ROUNDS / mine.speed
    figure = (
        f"simulator, the whole command, {name}: {mine.seconds:.2f} s with {start_up:.2f} s of "
        f"start-up, {ratio:.1f} times as fast as FreeBJ's {peer.seconds:.1f} s"
    )
    return judged(figure, WHOLE_TIMES_THE_PEER, ratio >= WHOLE_TIMES_THE_PEER)


def on_boxes(turns, rounds):
    """FreeBJ plays one box, so these have no peer and no target."""
    timings = in_turns(turns, *(partial(ours, flags, rounds // 2) for flags in BOXES.values()))
    for name, timing in zip(BOXES, timings, strict=True):
        print(f"simulator, {name}: {timing.speed / 1e6:.1f} million rounds a second")


def against_the_engine(rounds):
    plan = Plan()
    shoes = shuffled_shoes(plan.rules, Random(1), 100, clumps=False)
    cached_chart(plan.rules)
    began = time.perf_counter()
    played = sum(1 for _ in engine_rounds(plan, deviations_of(plan), shoes, 5000))
    engine = played / (time.perf_counter() - began)
    print(f"FREEBJ is not set, so the baseline is the engine, at {engine:,.0f} rounds a second.")
    for name, flags in (game for games in GAMES.values() for game in games.items()):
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
        program = os.path.abspath(program)
        for their_flags in GAMES:
            met += against_the_peer(program, their_flags, turns, rounds)
        met += [whole_command(program, name, turns) for name in SAME_GAMES]
    else:
        against_the_engine(rounds)
    on_boxes(turns, rounds)
    return all([*met, on_two_threads(3 * turns, rounds)])


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(0 if main("--quick" in sys.argv) else 1)
