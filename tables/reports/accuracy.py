"""The leaderboard by accuracy."""

from datetime import date
from typing import NamedTuple

from django.db.models import F, FloatField, Window
from django.db.models.functions import Cast, Rank

from tables.models.coaching import AccuracySum
from tables.models.summaries import ALL_TIME

FEWEST_DECISIONS = 100
PLACES = 50


class AccuracyRow(NamedTuple):
    """A player's place on the board. Players with equal accuracy share a rank."""

    rank: int
    name: str
    decisions: int
    mistakes: int

    @property
    def accuracy(self) -> float:
        """The share of decisions that were right, from 0 to 1."""
        return 1 - self.mistakes / self.decisions


def accuracy_board(*, rules_key: str, week: date | None) -> list[AccuracyRow]:
    """The most accurate players on unhinted decisions, in the week from a Monday or of all time."""
    error_rate = Cast("mistakes", FloatField()) / F("decisions")
    rows = (
        AccuracySum.objects.filter(
            rules_key=rules_key,
            week=week or ALL_TIME,
            decisions__gte=FEWEST_DECISIONS,
            player__is_private=False,
            player__is_active=True,
        )
        .annotate(rank=Window(Rank(), order_by=error_rate.asc()))
        .order_by("rank", "-decisions", "player_id")
        .values_list("rank", "player__username", "decisions", "mistakes")
    )
    return [AccuracyRow(*row) for row in rows[:PLACES]]
