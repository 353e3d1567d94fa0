"""What the coach has to say about a player's rounds, read from the sums of their grades."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet, Sum

from tables.coach.cells import Cell
from tables.coach.periods import SPANS, TOP_LEVEL, cover_active, quarters_between
from tables.engine.inputs import Move
from tables.engine.rules import Rules
from tables.models import Play, Player, RoundRecord
from tables.models.coaching import GradeSum, MistakeSum

MOST_PERIODS = 300
MOST_POINTS = 16
FEWEST_DECISIONS_A_POINT = 20
MOST_HABITS = 5
MOST_WAITING_COUNTED = 1000


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some graded rounds, added up. The fields are those of `GradeSum`."""

    last_second: int = 0
    rounds: int = 0
    damaged: int = 0
    decisions: int = 0
    hinted: int = 0
    mistakes: int = 0
    net: int = 0
    expected: float = 0.0
    cost: float = 0.0

    @staticmethod
    def of(rows: Iterable[tuple[Any, ...]]) -> "Stretch":
        """Add up rows that hold these fields in this order."""
        seconds, *figures = list(zip(*rows, strict=True)) or [(0,)]
        return Stretch(max(seconds), *map(sum, figures))

    @property
    def ended_at(self) -> datetime:
        """When the last of the rounds ended."""
        return datetime.fromtimestamp(self.last_second, UTC)

    @property
    def accuracy(self) -> float:
        """The share of decisions that were right, from 0 to 1."""
        return 1 - self.mistakes / max(self.decisions, 1)


class Parts(NamedTuple):
    """A result in three parts, each to a hundredth, that add up to it exactly."""

    good_play: Decimal
    mistakes: Decimal
    luck: Decimal

    @staticmethod
    def of(total: Stretch) -> "Parts":
        """Luck is whatever the house edge and the mistakes don't explain."""
        good_play, mistakes = Decimal(f"{total.expected:z.2f}"), Decimal(f"{-total.cost:z.2f}")
        return Parts(good_play, mistakes, total.net - good_play - mistakes)


class Habit(NamedTuple):
    """A mistake made more than once, with the latest round that shows it and that round's rules."""

    cell: Cell
    move: Move
    chart_move: Move
    times: int
    cost: float
    round_id: int
    rules: Rules


class CoachReport(NamedTuple):
    """The graded rounds as a whole and in stretches over time, and how many are still waiting."""

    total: Stretch
    trend: list[Stretch]
    habits: list[Habit]
    waiting: int

    @property
    def parts(self) -> Parts:
        """Where the result came from."""
        return Parts.of(self.total)


def coach_report(
    *, player: Player, rules_key: str, currency: str, start: datetime | None, end: datetime | None
) -> CoachReport:
    """Report on the rounds in one currency that ended from `start` up to `end`.

    An empty `rules_key` takes every rule set. The range is widened to whole quarters of an hour.
    """
    whose = Q(player=player, currency=currency) & (Q(rules_key=rules_key) if rules_key else Q())
    quarters = quarters_between(start, end)
    sums = GradeSum.objects.filter(whose)
    active = _active_quarters(sums, quarters)
    fitting = (level for level, span in enumerate(SPANS) if len(active) <= span * MOST_PERIODS)
    periods = cover_active(quarters, active, next(fitting, TOP_LEVEL))
    names = [field.name for field in fields(Stretch)]
    rows = sorted(sums.filter(period__in=periods).values_list(*names))
    total = Stretch.of(rows)
    mistakes = MistakeSum.objects.filter(whose, period__in=cover_active(quarters, active))
    return CoachReport(total, _trend(rows, total), _habits(mistakes), _waiting(whose, start, end))


def _active_quarters(sums: QuerySet[GradeSum], quarters: range) -> range:
    """The quarters from the first with a graded round to the last."""
    within = sums.filter(period__gte=quarters.start, period__lt=quarters.stop)
    periods = within.order_by("period").values_list("period", flat=True)
    first, last = periods.first(), periods.last()
    return range(0) if first is None or last is None else range(first, last + 1)


def _trend(rows: list[tuple[Any, ...]], total: Stretch) -> list[Stretch]:
    """Join periods, in order of time, into stretches of about equally many decisions."""
    enough = max(total.decisions / MOST_POINTS, FEWEST_DECISIONS_A_POINT)
    groups: list[list[tuple[Any, ...]]] = []
    held, left = enough, total.decisions
    for row in rows:
        # A few last decisions join the stretch before them, and make no wild point of their own.
        if held >= enough and (left >= enough / 2 or not groups):
            groups.append([])
            held = 0
        groups[-1].append(row)
        decisions = Stretch(*row).decisions
        held, left = held + decisions, left - decisions
    return [Stretch.of(group) for group in groups] if total.decisions else []


def _habits(mistakes: QuerySet[MistakeSum]) -> list[Habit]:
    """The recurring mistakes that cost most."""
    rows = list(
        mistakes.values_list("cell", "move", "chart_move")
        .annotate(all_times=Sum("times"), all_cost=Sum("cost"), latest=Max("last_round"))
        .filter(all_times__gt=1)
        .order_by("-all_cost", "cell", "move")[:MOST_HABITS]
    )
    # The 0 matches no round. It keeps the page's count of queries the same when there is no habit.
    rounds = RoundRecord.objects.only("rules_json").in_bulk([0, *(row[-1] for row in rows)])
    return [
        Habit(Cell.from_key(cell), Move(move), Move(better), times, cost, pk, rounds[pk].rules)
        for cell, move, better, times, cost, pk in rows
    ]


def _waiting(whose: Q, start: datetime | None, end: datetime | None) -> int:
    """How many rounds wait to be graded, counting no further than a limit."""
    plays = Play.objects.filter(whose, is_graded=False)
    if start:
        plays = plays.filter(ended_at__gte=start)
    if end:
        plays = plays.filter(ended_at__lt=end)
    return plays[:MOST_WAITING_COUNTED].count()
