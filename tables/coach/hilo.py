"""The Hi-Lo count."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.coach.counts import unseen_cards
from tables.engine.cards import DECK
from tables.engine.rules import Rules
from tables.engine.view import RoundView

TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


class HiLo(NamedTuple):
    """The running count, and the true count: the running count for each deck not yet seen."""

    running: int
    true: float

    @staticmethod
    def of(unseen: Sequence[int]) -> "HiLo":
        """The count when these cards are unseen. Between rounds, that is `Shoe.counts()`."""
        # A whole shoe counts to zero, so the seen cards count to the opposite of the unseen.
        running = -sum(tag * count for tag, count in zip(TAGS, unseen, strict=True))
        return HiLo(running, running * len(DECK) / max(sum(unseen), 1))

    @staticmethod
    def in_round(rules: Rules, view: RoundView, before: Sequence[int]) -> "HiLo":
        """The count of face-up cards. `before` is the shoe as the round began."""
        return HiLo.of(unseen_cards(rules, view, before))
