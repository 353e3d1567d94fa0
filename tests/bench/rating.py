"""Where four scripted players' ratings settle in the drill. See docs/internals/rating.md."""

from itertools import pairwise
from statistics import mean

from tests.bench.report import judged, run_parts
from tests.learning.scripted import PLAYERS, drilled

LEARNERS, QUESTIONS, APART = 100, (20, 50, 100, 200), 200


async def skill():
    after_100 = []
    for player in PLAYERS:
        runs = [
            [state.rating.value for state in drilled(player, seed, QUESTIONS[-1])]
            for seed in range(LEARNERS)
        ]
        columns = {asked: [run[asked - 1] for run in runs] for asked in QUESTIONS}
        cells = (f"{mean(each):.0f} ({min(each)} to {max(each)})" for each in columns.values())
        print(player.__name__, *cells, sep=" | ")
        after_100.append(columns[100])
    gap = min(min(stronger) - max(weaker) for weaker, stronger in pairwise(after_100))
    return judged(f"Least gap after 100 questions: {gap}", f"over {APART}", gap > APART)


if __name__ == "__main__":
    run_parts(skill)
