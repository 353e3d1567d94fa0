"""Dealing a plan's rounds with the kernel, in batches that threads can share."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tables.coach.ramps import Ramp
from tables.engine.cards import DECK, Card
from tables.simulator import betting, kernel
from tables.simulator.lookup_tables import build_game
from tables.simulator.plan import EVERY_COUNT, Martingale, Plan
from tables.simulator.results import Result, RoundSums
from tables.simulator.trips import DealtTrips, Trip

# Each batch is shuffled from the seed and its own number, so any thread may deal it.
BATCH_ROUNDS = 500_000
ESTIMATE_SECONDS = 0.1
TRIP_STEPS = 100
SAMPLE_TRIPS = 8
# These keep the shuffles of a run apart from those of its trips.
_RUN, _TRIPS = 1, 2


class Batch(NamedTuple):
    """Rounds in a row from a new shoe. `kernel.deal` says what each array holds."""

    counts: NDArray[np.uint8]
    results: NDArray[np.int16]
    sums: NDArray[np.int64]


class KernelRunner:
    """Deals one plan's game."""

    def __init__(self, plan: Plan) -> None:
        """Solve the strategy, which may take some seconds."""
        self.plan = plan
        self._game = build_game(plan)
        self._deal = kernel.deal_boxes if plan.most_boxes > 1 else kernel.deal
        self._new_shoe = np.array([card.points for card in DECK] * plan.rules.decks, np.uint8)

    def deal(self, rounds: int, seed: Sequence[int], shoes: Sequence[Sequence[Card]] = ()) -> Batch:
        """Play rounds from shoes that the seed shuffles, or from these shoes in turn."""
        size = len(self._new_shoe)
        given = np.array([[card.points for card in shoe] for shoe in shoes], np.uint8)
        tables = np.zeros(1, kernel.TABLE)
        tables["random"] = np.random.SeedSequence(seed).generate_state(1, np.uint64)
        tables["cards"][0, kernel.START : kernel.START + size] = self._new_shoe
        sums = np.zeros((kernel.COUNTS, 3), np.int64)
        batch = Batch(np.empty(rounds, np.uint8), np.empty(rounds, np.int16), sums)
        self._deal(self._game, tables, given.reshape(len(shoes), size), *batch)
        return batch

    def estimates(self, rounds: int, seed: int, threads: int) -> Iterator[Result]:
        """The result so far, several times a second, and last the result of all the rounds."""
        # One round compiles the kernel, before the clock starts.
        sums = np.zeros_like(self._tally(1, [0]))
        began = reported = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            batches = (
                pool.submit(self._tally, min(BATCH_ROUNDS, rounds - start), [_RUN, number, seed])
                for number, start in enumerate(range(0, rounds, BATCH_ROUNDS))
            )
            waiting = deque(islice(batches, 3 * threads))
            while waiting:
                sums += waiting.popleft().result()
                waiting.extend(islice(batches, 1))
                if (now := time.perf_counter()) > reported + ESTIMATE_SECONDS or not waiting:
                    by_count = _groups(sums[: kernel.COUNTS], -kernel.ZERO, self.plan.boxes_at)
                    by_losses = _groups(sums[kernel.COUNTS :], 0, lambda _: self.plan.most_boxes)
                    yield Result(self.plan, seed, by_count, by_losses, now - began)
                    reported = now

    def trips(self, trip: Trip, how_many: int, seed: int) -> DealtTrips:
        """Play a trip many times over, each with the whole bankroll."""
        bets, bankroll = self._bets(), float(trip.bankroll)
        smallest = float(bets[bets > 0].min())
        stakes = betting.Stakes(bets, 1 / self._game["boxes"][0], smallest)
        courses = np.empty((how_many, min(TRIP_STEPS, trip.rounds) + 1))
        # The trip's bankroll is what the trip at this rank needs, counted from the neediest.
        needs, rank = np.ones(how_many, np.int64), int(trip.risk * how_many) + 1
        at_once = max(BATCH_ROUNDS // trip.rounds, 1)
        for first in range(0, how_many, at_once):
            some = courses[first : first + at_once]
            counts, results, _ = self.deal(len(some) * trip.rounds, [_TRIPS, first, seed])
            betting.follow_bankrolls(counts, results, stakes, bankroll, some)
            # A trip that needs less than the one at that rank so far can't change the answer.
            known = int(np.sort(needs)[-rank])
            betting.find_needs(counts, results, stakes, known, needs[first : first + at_once])
        wins = np.round(courses - bankroll, 3)
        low, middle, high = np.quantile(wins, [0.05, 0.5, 0.95], axis=0).round(3).tolist()
        return DealtTrips(
            trips=how_many,
            ahead=float(np.mean(wins[:, -1] > 0)),
            behind=float(np.mean(wins[:, -1] < 0)),
            ruined=float(np.mean(courses[:, -1] < smallest)),
            low=low,
            middle=middle,
            high=high,
            samples=wins[:SAMPLE_TRIPS].tolist(),
            bankroll_needed=float(np.sort(needs)[-rank] * smallest),
        )

    def _tally(self, rounds: int, seed: Sequence[int]) -> NDArray[np.int64]:
        """A batch's sums by count, and below them the Martingale's by losses in a row."""
        batch = self.deal(rounds, seed)
        if isinstance(self.plan.betting, Ramp):
            return batch.sums
        by_losses = np.zeros((len(self.plan.betting.bets), 3), np.int64)
        betting.tally_losses(batch.results, by_losses)
        return np.concatenate([batch.sums, by_losses])

    def _bets(self) -> NDArray[np.float64]:
        """Each box's bet at each count, after each run of losses."""
        if isinstance(self.plan.betting, Martingale):
            return np.array([self.plan.betting.bets] * kernel.COUNTS, np.float64)
        return np.array([[self.plan.bet_at(count)] for count in EVERY_COUNT], np.float64)


def _groups(
    sums: NDArray[np.int64], first: int, boxes_at: Callable[[int], int]
) -> dict[int, RoundSums]:
    """The rows that hold any rounds, numbered from `first`, with the boxes that each was dealt."""
    return {
        key: RoundSums(rounds, tenths, squares, rounds * (boxes_at(key) - 1))
        for key, (rounds, tenths, squares) in enumerate(sums.tolist(), first)
        if rounds
    }
