"""The leaderboards of play at tables, by bets won and by accuracy, and which have players."""

from collections.abc import Collection
from datetime import date
from enum import StrEnum, auto
from typing import Any, NamedTuple

from django.db.models import F, FloatField, Q, QuerySet, Value, Window
from django.db.models.functions import Cast, Rank

from tables.accounts.models import Player
from tables.engine.rules import NAMED_RULES
from tables.history.models.figures import ONE_BET
from tables.history.models.grades import AccuracySum
from tables.history.models.summaries import ALL_TIME, Standing

FEWEST_ROUNDS = 50
PLACES = 50
FEWEST_DECISIONS = 100
IS_LISTED = Q(
    player__is_private=False, player__is_active=True, player__is_guest=False, player__owner=None
)


def is_listed(player: Player) -> bool:
    """Whether a player may be on a board: `IS_LISTED`, for one who is loaded."""
    return player.is_active and not (player.is_private or player.is_guest or player.is_bot)


class RankedBy(StrEnum):
    """What a board ranks by."""

    RATING = auto()
    BETS = auto()
    ACCURACY = auto()

    @property
    def label(self) -> str:
        """What the page calls it."""
        return "Bets won" if self is RankedBy.BETS else self.title()


class BoardKey(NamedTuple):
    """Which leaderboard. That of the rating has no rule set and no week."""

    by: RankedBy
    rules_key: str = ""
    week: date = ALL_TIME


def boards_with_players(weeks: Collection[date]) -> list[BoardKey]:
    """The boards of tables on which somebody is ranked, in these weeks or in `ALL_TIME`."""
    bets, accuracy = (
        _qualified(by)
        .filter(week__in=weeks, rules_key__in=list(NAMED_RULES))
        .values_list(Value(by.value), "rules_key", "week")
        for by in (RankedBy.BETS, RankedBy.ACCURACY)
    )
    return [BoardKey(RankedBy(by), key, week) for by, key, week in bets.union(accuracy)]


def next_with_players(board: BoardKey, *, is_later: bool) -> BoardKey | None:
    """The same board in the nearest earlier or later week in which somebody is ranked."""
    beyond = Q(week__gt=board.week) if is_later else Q(week__gt=ALL_TIME, week__lt=board.week)
    rows = _qualified(board.by).filter(beyond, rules_key=board.rules_key)
    week = rows.order_by("week" if is_later else "-week").values_list("week", flat=True).first()
    return board._replace(week=week) if week else None


def _qualified(by: RankedBy) -> QuerySet[Any]:
    """The rows that earn a place, on any board of tables that ranks this way."""
    if by is RankedBy.BETS:
        return Standing.objects.filter(IS_LISTED, rounds__gte=FEWEST_ROUNDS)
    return AccuracySum.objects.filter(IS_LISTED, decisions__gte=FEWEST_DECISIONS)


class BoardRow(NamedTuple):
    """A player's place. Equal results share a rank, and one who is not on the board has none."""

    rank: int | None
    name: str
    rounds: int
    bets: int

    @property
    def bets_won(self) -> float:
        """The result in first bets."""
        return self.bets / ONE_BET

    @property
    def per_hundred(self) -> float:
        """The bets won in a hundred rounds, on average."""
        return 100 * self.bets_won / self.rounds

    @property
    def rounds_needed(self) -> int:
        """How many more rounds it takes to be ranked."""
        return max(0, FEWEST_ROUNDS - self.rounds)


def leaderboard(*, rules_key: str, week: date | None) -> list[BoardRow]:
    """The best results under a rule set, in the week from a Monday or of all time."""
    rows = (
        _ranked_by_bets(rules_key, week)
        .annotate(rank=Window(Rank(), order_by=F("bets").desc()))
        .order_by("rank", "-rounds", "player_id")
        .values_list("rank", "player__username", "rounds", "bets")
    )
    return [BoardRow(*row) for row in rows[:PLACES]]


def place_of(player: Player, *, rules_key: str, week: date | None) -> BoardRow:
    """Where a player stands, however far down."""
    standings = Standing.objects.filter(player=player, rules_key=rules_key, week=week or ALL_TIME)
    rounds, bets = standings.values_list("rounds", "bets").first() or (0, 0)
    ahead = _ranked_by_bets(rules_key, week).filter(bets__gt=bets).count()
    is_ranked = rounds >= FEWEST_ROUNDS and is_listed(player)
    return BoardRow(ahead + 1 if is_ranked else None, player.username, rounds, bets)


def _ranked_by_bets(rules_key: str, week: date | None) -> QuerySet[Standing]:
    """The standings that take part in a board."""
    return _qualified(RankedBy.BETS).filter(rules_key=rules_key, week=week or ALL_TIME)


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
        _ranked_by_accuracy(rules_key, week)
        .annotate(rank=Window(Rank(), order_by=error_rate.asc()))
        .order_by("rank", "-decisions", "player_id")
        .values_list("rank", "player__username", "decisions", "mistakes")
    )
    return [AccuracyRow(*row) for row in rows[:PLACES]]


def accuracy_place(player: Player, *, rules_key: str, week: date | None) -> AccuracyRow:
    """Where a player stands, however far down."""
    sums = AccuracySum.objects.filter(player=player, rules_key=rules_key, week=week or ALL_TIME)
    decisions, mistakes = sums.values_list("decisions", "mistakes").first() or (0, 0)
    if decisions < FEWEST_DECISIONS or not is_listed(player):
        return AccuracyRow(None, player.username, decisions, mistakes)
    others = _ranked_by_accuracy(rules_key, week).alias(scaled=F("mistakes") * decisions)
    ahead = others.filter(scaled__lt=F("decisions") * mistakes).count()
    return AccuracyRow(ahead + 1, player.username, decisions, mistakes)


def _ranked_by_accuracy(rules_key: str, week: date | None) -> QuerySet[AccuracySum]:
    """The sums that take part in a board."""
    return _qualified(RankedBy.ACCURACY).filter(rules_key=rules_key, week=week or ALL_TIME)
