"""The solver against plain memoised recursion, on the hardest hand: A-A against 2, six decks.

Run it with `python -m tests.bench.solver`. The solver keeps no result between calls. It does keep
its lists of possible hands, which hold for any shoe, so the first call is reported apart.
"""

from dataclasses import replace
from functools import cache
from statistics import median
from time import perf_counter

from tables.coach.chart_builder import compute_chart
from tables.coach.exact.dealer import dealer_hands
from tables.coach.exact.draws import draws_within
from tables.coach.solver import advise
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import CLASSIC, STRIP
from tests.bench.report import judged

TARGET_RATIO = 50
TARGET_SPLIT_MS = 250
REPEATS = 15


def plain_recursion(hand, up, unseen):
    """Stand, hit and double, card by card, with every state remembered. The up card is 2 to 9."""

    def total(hard, ace):
        return hard + 10 if ace and hard <= 11 else hard

    def draws(shoe):
        cards = sum(shoe)
        for index, count in enumerate(shoe):
            if count:
                yield index + 1, count / cards, (*shoe[:index], count - 1, *shoe[index + 1 :])

    @cache
    def dealer(hard, ace, shoe):
        """The chances of 17, 18, 19, 20, 21 and a bust."""
        ends = [0.0] * 6
        for card, chance, rest in draws(shoe):
            points = total(hard + card, ace or card == 1)
            if points >= 17:
                ends[min(points, 22) - 17] += chance
            else:
                for end, later in enumerate(dealer(hard + card, ace or card == 1, rest)):
                    ends[end] += chance * later
        return ends

    @cache
    def stand(hard, ace, shoe):
        if hard > 21:
            return -1.0
        mine = total(hard, ace)
        *ends, bust = dealer(up, False, shoe)
        return bust + sum(p * ((mine > end) - (mine < end)) for end, p in enumerate(ends, 17))

    @cache
    def best(hard, ace, shoe):
        if total(hard, ace) >= 21:
            return stand(hard, ace, shoe)
        return max(stand(hard, ace, shoe), after_card(best, hard, ace, shoe))

    def after_card(then, hard, ace, shoe):
        return sum(p * then(hard + card, ace or card == 1, rest) for card, p, rest in draws(shoe))

    start = (sum(hand), 1 in hand, unseen)
    return {
        Move.STAND: stand(*start),
        Move.HIT: after_card(best, *start),
        Move.DOUBLE: 2 * after_card(stand, *start),
    }


def timed(work, repeats=REPEATS):
    """The median time in milliseconds, and the result."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        result = work()
        times.append(1000 * (perf_counter() - start))
    return median(times), result


def main():
    whole = typed_situation(STRIP, hand="A A", dealer="2")
    unsplit = replace(whole, moves=(Move.STAND, Move.HIT, Move.DOUBLE))
    resplit = typed_situation(CLASSIC.with_decks(6), hand="A A", dealer="2")
    dealer_hands.cache_clear()
    draws_within.cache_clear()
    first, _ = timed(lambda: advise(unsplit), 1)
    plain, expected = timed(lambda: plain_recursion(whole.hand, whole.up, whole.unseen), 3)
    fast, advice = timed(lambda: advise(unsplit))
    if any(abs(advice.values[move] - value) > 1e-10 for move, value in expected.items()):
        raise SystemExit(f"The solver gives {advice.values}, but recursion gives {expected}.")
    ratio = plain / fast
    print("Solver, A-A against 2, six decks")
    print(f"  stand, hit and double by plain memoised recursion: {plain:.0f} ms")
    print(f"  by the solver: {fast:.1f} ms ({first:.0f} ms on a process's first call)")
    met = [judged(f"  {ratio:.0f} times as fast", TARGET_RATIO, ratio >= TARGET_RATIO)]
    for situation in (whole, resplit):
        took, _ = timed(lambda situation=situation: advise(situation))
        figure = f"  with the split, {situation.rules.name} rules: {took:.0f} ms"
        met.append(judged(figure, f"{TARGET_SPLIT_MS} ms", took <= TARGET_SPLIT_MS))
    print(f"  Strip's chart and house edge: {timed(lambda: compute_chart(STRIP), 3)[0]:.0f} ms")
    return all(met)


if __name__ == "__main__":
    raise SystemExit(0 if main() else 1)
