"""Compiled loops that place bets on rounds which the kernel has dealt."""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from tables.simulator.compiling import compiled


class Stakes(NamedTuple):
    """Each box's `bets`, with a row for each count and a column for each run of losses.

    `shares` is 1 over the boxes at each count. A player with less than the `smallest` bet stops.
    """

    bets: NDArray[np.float64]
    shares: NDArray[np.float64]
    smallest: float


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
    stakes: Stakes,
    bankroll: float,
    courses: NDArray[np.float64],
) -> None:
    """Fill each row of `courses` with a trip's bankroll at even steps. The trips share the rounds.

    Nobody bets or loses more than they have: what is left is spread evenly over the boxes.
    """
    trips, steps = len(courses), courses.shape[1] - 1
    rounds = len(results) // trips
    for trip in range(trips):
        left, losses = bankroll, 0
        courses[trip, 0] = left
        for step in range(steps):
            first, last = rounds * step // steps, rounds * (step + 1) // steps
            for at in range(trip * rounds + first, trip * rounds + last):
                left, losses = _bet(counts[at], results[at], stakes, left, losses)
            courses[trip, step + 1] = left


@compiled
def find_needs(
    counts: NDArray[np.uint8],
    results: NDArray[np.int16],
    stakes: Stakes,
    known: int,
    needs: NDArray[np.int64],
) -> None:
    """Fill `needs` with the fewest smallest bets that last each trip, or `known` if that is more.

    More money never ruins a trip that less would have lasted, so bisection finds the fewest.
    """
    rounds = len(results) // len(needs)
    for trip in range(len(needs)):
        mine = slice(trip * rounds, (trip + 1) * rounds)
        short, enough = known - 1, known
        while not _lasts(counts[mine], results[mine], stakes, enough):
            short, enough = enough, 2 * enough
        while enough - short > 1:
            middle = (short + enough) // 2
            if _lasts(counts[mine], results[mine], stakes, middle):
                enough = middle
            else:
                short = middle
        needs[trip] = enough


@register_jitable
def _lasts(
    counts: NDArray[np.uint8], results: NDArray[np.int16], stakes: Stakes, held: int
) -> bool:
    """Whether a bankroll of so many smallest bets can still make one after these rounds."""
    left, losses, at = held * stakes.smallest, 0, 0
    while at < len(results) and left >= stakes.smallest:
        left, losses = _bet(counts[at], results[at], stakes, left, losses)
        at += 1
    return left >= stakes.smallest


@register_jitable(forceinline=True)
def _bet(count: int, result: int, stakes: Stakes, left: float, losses: int) -> tuple[float, int]:
    """The bankroll, and the losses in a row, after one more round."""
    bet = min(stakes.bets[count, losses], left * stakes.shares[count]) * (left >= stakes.smallest)
    losses = min(losses + (result < 0), stakes.bets.shape[1] - 1) * (result <= 0)
    return max(left + bet * result / 10, 0.0), losses
