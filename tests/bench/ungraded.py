"""How many decisions get no verdict, under the two rule sets that deal deep into the shoe.

Run it with `python -m tests.bench.ungraded`. docs/internals/solver.md has the figures.
"""

from collections import Counter
from itertools import islice
from random import Random
from time import process_time

from tables.coach.situation import seat_situation
from tables.coach.solver import advise
from tables.coach.verdicts import decisions, grade_decision
from tables.engine.cards import DECK
from tables.engine.inputs import Bet, Decision, ShoeEvent
from tables.engine.round import Round
from tables.engine.rules import CASINO, CLASSIC, RunOut
from tables.engine.shoe import Shoe
from tables.engine.view import CardNeed
from tests.bench.report import judged
from tests.solved import chart_for

TARGET = 0.03
DECISIONS = 5000
FUNDS = 1000
# The share of moves that are picked at random from those allowed. The rest are the chart's.
PLAYERS = {"one move in five at random": 0.2, "every move at random": 1.0}


def faced_decisions(rules, seats, at_random, seed=1):
    """The decisions at a table that plays on and on, shuffled as its rules say."""
    chance, chart, cards = Random(seed), chart_for(rules), DECK * rules.decks
    bets, shoe = [Bet(seat, 10, FUNDS) for seat in range(seats)], Shoe([])
    while True:
        if not shoe.cards_left or rules.needs_shuffle(shoe.cards_left, seats):
            shoe = Shoe(chance.sample(cards, len(cards)))
        game, before = Round(rules, bets), shoe.counts()
        while need := game.need:
            if not isinstance(need, CardNeed):
                seat = need.seats[0]
                asked = seat_situation(rules, game.view(), before, seat=seat, funds=FUNDS)
                is_random = chance.random() < at_random
                move = chance.choice(asked.moves) if is_random else chart.move(asked)
                game.apply(Decision(seat, move, FUNDS, 5))
            elif shoe.cards_left:
                game.apply(shoe.draw())
            elif rules.run_out is RunOut.RESHUFFLE:
                shoe = Shoe(chance.sample(cards, len(cards)))
                game.apply(ShoeEvent.RESHUFFLE)
            else:
                game.apply(ShoeEvent.RUN_OUT)
        yield from decisions(Round(rules, bets), game.log, before, None)


def sample(rules, seats, at_random, size):
    return list(islice(faced_decisions(rules, seats, at_random), size))


def ungraded_share(rules, faced):
    chart = chart_for(rules)
    found = Counter(grade_decision(each, chart, advise).is_unmarked for each in faced)
    return found[True] / len(faced)


def hint_ms(faced):
    start = process_time()
    advise(faced.situation)
    return 1000 * (process_time() - start)


def main():
    met, times = [], []
    print(f"Ungraded, of {DECISIONS} decisions")
    for rules in (CASINO, CLASSIC):
        for seats in (1, 5):
            for player, at_random in PLAYERS.items():
                faced = sample(rules, seats, at_random, DECISIONS)
                times += [hint_ms(each) for each in faced if each.situation.may_run_out]
                share = ungraded_share(rules, faced)
                figure = f"  {rules.name}, {seats} playing, {player}: {share:.2%}"
                met.append(judged(figure, f"under {TARGET:.0%}", share < TARGET))
    times.sort()
    median, high = times[len(times) // 2], times[len(times) * 99 // 100]
    print(f"Processor time of {len(times)} hints where the shoe may run out")
    print(f"  median {median:.0f} ms, 99th percentile {high:.0f} ms, longest {times[-1]:.0f} ms")
    return all(met)


if __name__ == "__main__":
    raise SystemExit(0 if main() else 1)
