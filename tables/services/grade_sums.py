"""Adding grades to the sums that pages read.

Sums only grow, by upserts, so the order of grading doesn't matter and nothing is read back while
the write lock is held.
"""

from collections.abc import Iterable
from operator import add
from typing import Any, NamedTuple

from django.db import connection

from tables.coach.grade import Grade
from tables.coach.periods import periods_of
from tables.engine.rules import RULE_SETS
from tables.models import Play
from tables.models.coaching import (
    AccuracySum,
    GradeSum,
    MistakeSum,
    PlayerSum,
    WeakSpot,
)
from tables.models.summaries import ALL_TIME, week_of

# These columns keep the greatest value. Every other one adds up.
LATEST = ("last_second", "last_round")


class Marked(NamedTuple):
    """A play with its grades, and what the house edge gives on its bet."""

    play: Play
    grades: tuple[Grade, ...] = ()
    expected: float = 0.0
    is_damaged: bool = False

    @property
    def mistakes(self) -> list[Grade]:
        """The mistakes that count against the player."""
        return [grade for grade in self.grades if grade.is_charged]

    @property
    def cost(self) -> float:
        """What those mistakes cost."""
        return sum(grade.cost for grade in self.mistakes)


class Additions:
    """What is to be added to one table of sums, with one entry for each row."""

    def __init__(self, model: type[PlayerSum]) -> None:
        """Begin with nothing to add."""
        unique: Any = model._meta.constraints[0]
        columns = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
        self._table = model._meta.db_table
        self._keys = ["player_id", *unique.fields[1:]]
        self._figures = [name for name in columns if name not in self._keys]
        self._rows: dict[tuple[Any, ...], list[Any]] = {}

    def add(self, **columns: Any) -> None:
        """Add figures to the row with this key. Every column must be given."""
        key = tuple(columns[name] for name in self._keys)
        held = self._rows.get(key) or [0] * len(self._figures)
        self._rows[key] = [
            (max if name in LATEST else add)(old, columns[name])
            for name, old in zip(self._figures, held, strict=True)
        ]

    def write(self) -> None:
        """Make the rows that are new, and add to the rest."""
        columns = [*self._keys, *self._figures]
        sql = (
            f"INSERT INTO {self._table} ({', '.join(columns)}) "
            f"VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT ({', '.join(self._keys)}) "
            f"DO UPDATE SET {', '.join(map(self._merge, self._figures))}"
        )
        with connection.cursor() as cursor:
            cursor.executemany(sql, [(*key, *figures) for key, figures in self._rows.items()])

    def _merge(self, name: str) -> str:
        """The SQL that merges a new figure into a stored one."""
        old, new = f"{self._table}.{name}", f"excluded.{name}"
        if name in LATEST:
            return f"{name} = CASE WHEN {new} > {old} THEN {new} ELSE {old} END"
        return f"{name} = {old} + {new}"


class Sums:
    """All that some marked plays add to their players' sums."""

    def __init__(self, batch: Iterable[Marked]) -> None:
        """Add them up in memory. A play whose account was deleted adds to nothing."""
        self._grades = Additions(GradeSum)
        self._mistakes = Additions(MistakeSum)
        self._accuracy = Additions(AccuracySum)
        self._weak_spots = Additions(WeakSpot)
        for marked in batch:
            if marked.play.player_id:
                self._add_to_periods(marked)
                self._add_to_boards(marked)
                self._add_to_weak_spots(marked)

    def write(self) -> None:
        """Store them, in the transaction that marks the plays as graded."""
        for additions in (self._grades, self._mistakes, self._accuracy, self._weak_spots):
            additions.write()

    def _add_to_periods(self, marked: Marked) -> None:
        """Count a play in each period that holds it."""
        play, mistakes = marked.play, marked.mistakes
        counted = [grade for grade in marked.grades if grade.counts]
        whose = {
            "player_id": play.player_id,
            "currency": play.currency,
            "rules_key": play.rules_key,
        }
        for period in periods_of(play.ended_at):
            self._grades.add(
                **whose,
                period=period,
                rounds=1,
                damaged=int(marked.is_damaged),
                decisions=len(counted),
                hinted=sum(grade.hinted for grade in counted),
                mistakes=len(mistakes),
                net=play.net,
                expected=marked.expected,
                cost=marked.cost,
                last_second=int(play.ended_at.timestamp()),
            )
            for grade in mistakes:
                self._mistakes.add(
                    **whose,
                    period=period,
                    cell=grade.cell.key,
                    move=grade.move.value,
                    chart_move=grade.chart_move.value,
                    times=1,
                    cost=grade.cost,
                    last_round=play.round_id,
                )

    def _add_to_boards(self, marked: Marked) -> None:
        """Count unhinted decisions under a built-in rule set, for their week and for all time."""
        play = marked.play
        unhinted = [grade for grade in marked.grades if grade.counts and not grade.hinted]
        if not unhinted or play.rules_key not in RULE_SETS:
            return
        for week in (week_of(play.ended_at), ALL_TIME):
            self._accuracy.add(
                player_id=play.player_id,
                rules_key=play.rules_key,
                week=week.isoformat(),
                decisions=len(unhinted),
                mistakes=sum(grade.is_charged for grade in unhinted),
            )

    def _add_to_weak_spots(self, marked: Marked) -> None:
        """Have drills return to each mistake."""
        for grade in marked.mistakes:
            self._weak_spots.add(player_id=marked.play.player_id, cell=grade.cell.key, misses=1)
