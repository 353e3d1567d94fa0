"""The Gymnasium environment against Gymnasium's own blackjack, and the time that judging takes.

`python -m tests.bench.agents [environment] [judge]` runs one part, or both.
"""

import subprocess
import sys
from statistics import median
from time import perf_counter, process_time

import gymnasium

from tables.coach import compute_chart
from tables.engine import STRIP
from tests.agents.playing import by_the_chart, make, play_round
from tests.bench.report import judged, run_parts
from tests.server import ROOT

TURNS, ROUNDS = 21, 3000
JUDGE_SECONDS = 10
# Each policy is judged on six decks by a new process, whose whole life is timed.
JUDGING = """
from tables.agents import Action, CountedObservation, evaluate
from tables.coach import compute_chart
from tables.engine import STRIP, Move

def like_the_dealer(situation):
    if situation.is_insurance:
        return Move.DECLINE
    return Move.HIT if situation.total.points < 17 else Move.STAND

def eager(seen):
    liked = [Action.DECLINE, Action.SPLIT, Action.HIT, Action.STAND]
    return next(action for action in liked if action in seen.actions)

print(evaluate({}).value)
"""
JUDGED = {
    "hitting to 17": "like_the_dealer, STRIP",
    "basic strategy, with its chart to solve": "compute_chart(STRIP).move, STRIP",
    "every split and hit, with the cards seen": "eager, STRIP, takes=CountedObservation",
}


def hit_to_17(observation):
    """The same policy for both games, which number these two actions alike."""
    return int(observation[0] < 17)


def rounds_a_second(env, policy):
    """By CPU time, so that other work on the machine counts for little."""
    began = process_time()
    for _ in range(ROUNDS):
        play_round(env, policy)
    return ROUNDS / (process_time() - began)


async def environment():
    games = {
        "Blackjack-v1": (gymnasium.make("Blackjack-v1"), hit_to_17),
        "a fresh shoe": (make(), hit_to_17),
        "a lasting shoe": (make(shoe="lasting"), hit_to_17),
        "a lasting shoe and the cards seen": (
            make(shoe="lasting", cards_seen=True),
            lambda observation: hit_to_17(observation.hand),
        ),
        "a fresh shoe and basic strategy": (make(), by_the_chart(compute_chart(STRIP))),
    }
    for env, _ in games.values():
        env.reset(seed=1)
    turns = [[rounds_a_second(*game) for game in games.values()] for _ in range(TURNS)]
    print(f"Gymnasium's Blackjack-v1: {median(turn[0] for turn in turns):,.0f} rounds a second")
    met = []
    for place, name in list(enumerate(games))[1:]:
        speed = median(turn[place] for turn in turns)
        ratio = median(turn[place] / turn[0] for turn in turns)
        figure = f"  ours, with {name}: {speed:,.0f}, so {ratio:.2f} times"
        met.append(judged(figure, "at least 1", ratio >= 1))
    return all(met)


async def judge():
    met = []
    for name, arguments in JUDGED.items():
        program = JUDGING.format(arguments)
        began = perf_counter()
        value = float(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT))
        seconds = perf_counter() - began
        figure = f"Judging {name}: {value:+.5f} in {seconds:.1f} s"
        met.append(judged(figure, f"under {JUDGE_SECONDS}", seconds < JUDGE_SECONDS))
    return all(met)


if __name__ == "__main__":
    run_parts(environment, judge)
