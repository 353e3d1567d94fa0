"""The leaderboard by accuracy."""

from datetime import date
from typing import NamedTuple

from django.db.models import F, FloatField, QuerySet, Window
from django.db.models.functions import Cast, Rank

from tables.models import Player
from tables.models.coaching import AccuracySum
from tables.models.summaries import ALL_TIME

FEWEST_DECISIONS = 100
PLACES = 50


class AccuracyRow(NamedTuple):
    """A player's place. Equal accuracy shares a rank, and one not on the board has none."""

    rank: int | None
    name: str
    decisions: int
    mistakes: int

    @property
    def accuracy(self) -> float:
        """The share of decisions that were right, from 0 to 1."""
        return 1 - self.mistakes / self.decisions

    @property
    def decisions_needed(self) -> int:
        """How many more unhinted decisions it takes to be ranked."""
        return max(0, FEWEST_DECISIONS - self.decisions)


def accuracy_board(*, rules_key: str, week: date | None) -> list[AccuracyRow]:
    """The most accurate players on unhinted decisions, in the week from a Monday or of all time."""
    error_rate = Cast("mistakes", FloatField()) / F("decisions")
    rows = (
        _ranked(rules_key, week)
        .annotate(rank=Window(Rank(), order_by=error_rate.asc()))
        .order_by("rank", "-decisions", "player_id")
        .values_list("rank", "player__username", "decisions", "mistakes")
    )
    return [AccuracyRow(*row) for row in rows[:PLACES]]


def accuracy_place(player: Player, *, rules_key: str, week: date | None) -> AccuracyRow:
    """Where a player stands, however far down."""
    sums = AccuracySum.objects.filter(player=player, rules_key=rules_key, week=week or ALL_TIME)
    decisions, mistakes = sums.values_list("decisions", "mistakes").first() or (0, 0)
    if decisions < FEWEST_DECISIONS or player.is_private or player.is_guest:
        return AccuracyRow(None, player.username, decisions, mistakes)
    others = _ranked(rules_key, week).alias(scaled=F("mistakes") * decisions)
    ahead = others.filter(scaled__lt=F("decisions") * mistakes).count()
    return AccuracyRow(ahead + 1, player.username, decisions, mistakes)


def _ranked(rules_key: str, week: date | None) -> QuerySet[AccuracySum]:
    """The sums that take part in a board."""
    return AccuracySum.objects.filter(
        rules_key=rules_key,
        week=week or ALL_TIME,
        decisions__gte=FEWEST_DECISIONS,
        player__is_private=False,
        player__is_active=True,
        player__is_guest=False,
    )
