"""Array types and counting helpers that the solver's modules share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


def ordered_ways(held: Ints, most: int) -> Floats:
    """For each number of cards held, the ways to draw 0 to `most` of them in order."""
    ways = np.ones((*held.shape, most + 1))
    ways[..., 1:] = np.maximum(held[..., None] - np.arange(most), 0)
    return ways.cumprod(axis=-1)


def one_in(ways: Floats) -> Floats:
    """The chance of one way among so many, and zero where there are none."""
    return np.asarray((ways > 0) / np.maximum(ways, 1))


def shares(counts: Ints) -> Floats:
    """Each count as a share of its row, and zero in a row of no cards."""
    return np.asarray(counts * one_in(counts.sum(axis=-1, keepdims=True)))
