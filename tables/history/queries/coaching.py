"""What the coach has to say about a player's rounds, read from the sums of their grades."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet, Sum

from tables.accounts.models import Player
from tables.coach.cells import Cell
from tables.coach.grade import Grade
from tables.engine.inputs import Move
from tables.engine.money import Currency
from tables.engine.rules import Rules
from tables.history.models.grades import GradedPlay, GradeSum, MistakeSum
from tables.history.models.periods import (
    QUARTER_SECONDS,
    SPANS,
    TOP_LEVEL,
    cover,
    cover_active,
    quarters_between,
)
from tables.history.models.plays import Play
from tables.history.queries.ends import range_of
from tables.history.queries.selection import Selection
from tables.play.models.rounds import RoundRecord

MOST_HABITS = 5
MOST_BLUNDERS = 5
MOST_PERIODS = 300
# Up to here each round is read by itself, since a first sitting may all fall in one period.
MOST_ROUNDS_READ = 500
MOST_POINTS = 16
FEWEST_DECISIONS_A_POINT = 10
MOST_WAITING_COUNTED = 1000
ALL_PERIODS = cover(range(SPANS[TOP_LEVEL]))


class Habit(NamedTuple):
    """A mistake made more than once, with the latest round that shows it and that round's rules."""

    cell: Cell
    move: Move
    chart_move: Move
    times: int
    cost: float
    round_id: int
    rules: Rules


class Blunder(NamedTuple):
    """One costly mistake, with its round and what it cost in first bets."""

    grade: Grade
    round_id: int
    cost_in_bets: float

    @property
    def cell(self) -> Cell:
        """Where on the chart it was made."""
        return self.grade.cell


def habits(mistakes: QuerySet[MistakeSum]) -> list[Habit]:
    """The recurring mistakes that cost most."""
    rows = list(
        mistakes.values_list("cell", "move", "chart_move")
        .annotate(all_times=Sum("times"), all_cost=Sum("cost"), latest=Max("last_round"))
        .filter(all_times__gt=1)
        .order_by("-all_cost", "cell", "move")[:MOST_HABITS]
    )
    rounds = RoundRecord.objects.only("rules_json").in_bulk([row[-1] for row in rows])
    return [
        Habit(Cell.from_key(cell), Move(move), Move(better), times, cost, pk, rounds[pk].rules)
        for cell, move, better, times, cost, pk in rows
    ]


def blunders(play_ids: Iterable[int]) -> list[Blunder]:
    """The costliest mistakes in some plays, the worst in bets first."""
    rows = GradedPlay.objects.filter(pk__in=list(play_ids)).select_related("play")
    found = [
        Blunder(grade, row.play.round_id, grade.cost / row.play.bet)
        for row in rows
        for grade in row.grades
        if grade.is_charged
    ]
    return sorted(found, key=lambda each: (-each.cost_in_bets, -each.round_id))[:MOST_BLUNDERS]


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some graded plays, added up. The fields are those of `GradeSum`."""

    last_second: int = 0
    rounds: int = 0
    damaged: int = 0
    decisions: int = 0
    hinted: int = 0
    mistakes: int = 0
    net: int = 0
    expected: float = 0.0
    cost: float = 0.0
    unmarked: int = 0
    side_staked: int = 0
    side_net: int = 0
    side_cost: float = 0.0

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
    """A result in parts, each to a hundredth, that add up to it exactly."""

    good_play: Decimal
    mistakes: Decimal
    luck: Decimal
    side_edge: Decimal = Decimal(0)
    side_luck: Decimal = Decimal(0)

    @staticmethod
    def of(total: Stretch) -> "Parts":
        """Luck is whatever the house edge and the mistakes don't explain. Side bets' is apart."""
        good_play, mistakes = Decimal(f"{total.expected:z.2f}"), Decimal(f"{-total.cost:z.2f}")
        luck = total.net - total.side_net - good_play - mistakes
        side_edge = Decimal(f"{-total.side_cost:z.2f}")
        return Parts(good_play, mistakes, luck, side_edge, total.side_net - side_edge)


class CoachReport(NamedTuple):
    """The graded rounds as a whole and in stretches over time, and how many are still waiting."""

    total: Stretch
    trend: list[Stretch]
    habits: list[Habit]
    waiting: int
    blunders: Sequence[Blunder] = ()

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
    chosen = Selection(rules_key=rules_key, currency=Currency(currency), start=start, end=end)
    whose, quarters = _whose(player, chosen), quarters_between(start, end)
    active = _active_quarters(GradeSum.objects.filter(whose), quarters)
    rows = _period_rows(whose, quarters, active)
    total = Stretch.of(rows)
    first, stop = (
        datetime.fromtimestamp(quarter * QUARTER_SECONDS, UTC)
        for quarter in (active.start, active.stop)
    )
    if total.rounds <= MOST_ROUNDS_READ:
        plays = Play.objects.filter(whose, ended_at__gte=first, ended_at__lt=stop)
        rounds, worst = _single_rounds(plays)
        # Grades of an earlier version, or stored since the sums were read, would not add up.
        rows = rounds if Stretch.of(rounds).decisions == total.decisions else rows
    else:
        worst = _worst_plays(player, replace(chosen, start=first, end=stop))
    mistakes = MistakeSum.objects.filter(whose, period__in=cover_active(quarters, active))
    waiting = _waiting(whose, start, end)
    return CoachReport(total, _trend(rows, total), habits(mistakes), waiting, blunders(worst))


def graded_at_tables(player: Player) -> Stretch:
    """All of a player's graded plays. They are in any currency, so only the counts add up."""
    sums = GradeSum.objects.filter(
        player=player, currency__in=list(Currency), period__in=ALL_PERIODS
    )
    return Stretch.of(sums.values_list(*(field.name for field in fields(Stretch))))


def graded_periods(player: Player, selection: Selection) -> list[Stretch]:
    """The graded rounds of a selection in a few hundred periods at most, in order of time."""
    whose, quarters = _whose(player, selection), quarters_between(selection.start, selection.end)
    active = _active_quarters(GradeSum.objects.filter(whose), quarters)
    return [Stretch(*row) for row in _period_rows(whose, quarters, active)]


def _whose(player: Player, selection: Selection) -> Q:
    """The condition on plays or sums for a player, a currency and perhaps a rule set."""
    rules = Q(rules_key=selection.rules_key) if selection.rules_key else Q()
    return Q(player=player, currency=selection.currency) & rules


def _period_rows(whose: Q, quarters: range, active: range) -> list[tuple[Any, ...]]:
    """The fields of a `Stretch` for each period, at the finest level that has few enough."""
    fitting = (level for level, span in enumerate(SPANS) if len(active) <= span * MOST_PERIODS)
    periods = cover_active(quarters, active, next(fitting, TOP_LEVEL))
    sums = GradeSum.objects.filter(whose, period__in=periods)
    return sorted(sums.values_list(*(field.name for field in fields(Stretch))))


def _single_rounds(plays: QuerySet[Play]) -> tuple[list[tuple[Any, ...]], list[int]]:
    """The first fields of a `Stretch` for each graded play, and the ids of the worst plays."""
    graded = plays.filter(graded__isnull=False).order_by("ended_at", "id")
    found = list(
        graded.values_list(
            "ended_at", "graded__decisions", "graded__mistakes", "graded__worst", "id"
        )
    )
    rows = [(int(at.timestamp()), 1, 0, made, 0, wrong) for at, made, wrong, *_ in found]
    worst = sorted(((cost, pk) for *_, cost, pk in found if cost), reverse=True)
    return rows, [pk for _, pk in worst[:MOST_BLUNDERS]]


def _worst_plays(player: Player, selection: Selection) -> list[int]:
    """The ids of the plays that hold the costliest single mistakes."""
    graded = GradedPlay.objects.filter(
        selection.during("play__ended_at"), player=player, play__currency=selection.currency
    )
    if selection.rules_key:
        graded = graded.filter(play__rules_key=selection.rules_key)
    return list(graded.order_by("-worst", "-play_id").values_list("pk", flat=True)[:MOST_BLUNDERS])


def _active_quarters(sums: QuerySet[GradeSum], quarters: range) -> range:
    """The quarters from the first with a graded round to the last."""
    within = sums.filter(period__gte=quarters.start, period__lt=quarters.stop)
    return range_of(within.order_by("period"), "period")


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


def _waiting(whose: Q, start: datetime | None, end: datetime | None) -> int:
    """How many rounds wait to be graded, counting no further than a limit."""
    plays = Play.objects.filter(whose, is_graded=False)
    if start:
        plays = plays.filter(ended_at__gte=start)
    if end:
        plays = plays.filter(ended_at__lt=end)
    return plays[:MOST_WAITING_COUNTED].count()
