"""The Gymnasium spaces of the observations."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tables.agents.observations import Asked
from tables.coach.counts import TEN, Counts, full_shoe
from tables.engine.cards import TWENTY_ONE


# Gymnasium 1.1 takes no type arguments here, and mypy needs them to accept two functions below.
class CountsSpace(spaces.Tuple):  # type: ignore[type-arg]
    """Ten counts of cards. They flatten to ten numbers, where a plain tuple would be one-hot."""

    def __init__(self, most: Counts) -> None:
        """Allow each count from 0 up to its most."""
        super().__init__(spaces.Discrete(count + 1) for count in most)
        self.box = spaces.Box(0, np.array(most), dtype=np.int64)


@spaces.flatten_space.register
def _flat_space(space: CountsSpace) -> spaces.Box:
    """The space of the counts as an array."""
    return space.box


@spaces.flatdim.register
def _flat_length(space: CountsSpace) -> int:
    """The length of the counts as an array."""
    return len(space)


@spaces.flatten.register
def _flat_counts(space: CountsSpace, counts: Counts) -> NDArray[Any]:  # type: ignore[misc]
    """The counts as an array."""
    return np.array(counts, dtype=np.int64)


@spaces.unflatten.register
def _counts(space: CountsSpace, flat: NDArray[Any]) -> Counts:  # type: ignore[misc]
    """The counts that an array holds."""
    return tuple(map(int, flat))


def observation_space(decks: int, *, cards_seen: bool) -> spaces.Space[Any]:
    """The space of an `Observation`, or of a `CountedObservation` from so many decks."""
    # Some rules let a hand of 21 take a ten.
    totals, cards, flag = TWENTY_ONE + TEN + 1, TEN + 1, 2
    sizes = (totals, cards, flag, cards, flag, len(Asked), flag, flag, flag, flag)
    hand = spaces.Tuple(map(spaces.Discrete, sizes))
    return spaces.Tuple((hand, CountsSpace(full_shoe(decks)))) if cards_seen else hand
