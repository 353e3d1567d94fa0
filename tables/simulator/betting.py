"""Compiled loops that place bets on rounds which the kernel has dealt."""

import numpy as np
from numpy.typing import NDArray

from tables.simulator.compiling import compiled


@compiled
def tally_losses(results: NDArray[np.int16], sums: NDArray[np.int64]) -> None:
    """Add up rounds as the kernel does, but by the losses in a row before each."""
    losses = 0
    for result in results:
        sums[losses, 0] += 1
        sums[losses, 1] += result
        sums[losses, 2] += result * result
        losses = min(losses + (result < 0), len(sums) - 1) * (result <= 0)


@compiled
def follow_bankrolls(
    counts: NDArray[np.uint8],
    results: NDArray[np.int16],
    bets: NDArray[np.float64],
    bankroll: float,
    smallest: float,
    courses: NDArray[np.float64],
) -> None:
    """Fill each row of `courses` with a trip's bankroll at even steps. The trips share the rounds.

    `bets` has a row for each true count, and a column for each run of losses. Nobody bets or loses
    more than they have, and a player with less than the `smallest` bet stops.
    """
    trips, steps = len(courses), courses.shape[1] - 1
    rounds = len(results) // trips
    for trip in range(trips):
        left, losses = bankroll, 0
        courses[trip, 0] = left
        for step in range(steps):
            first, last = rounds * step // steps, rounds * (step + 1) // steps
            for at in range(trip * rounds + first, trip * rounds + last):
                result = results[at]
                bet = min(bets[counts[at], losses], left) * (left >= smallest)
                left = max(left + bet * result / 10, 0.0)
                losses = min(losses + (result < 0), bets.shape[1] - 1) * (result <= 0)
            courses[trip, step + 1] = left
