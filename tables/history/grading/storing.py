"""Storing grades, and adding them to the sums that pages read.

Sums only grow, by upserts, so the order of grading doesn't matter and nothing is read back while
the write lock is held.
"""

import json
from collections.abc import Collection, Iterable
from math import isclose
from operator import add
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet

from tables.accounts.models import lock_players
from tables.coach.grade import Grade
from tables.common.rows import Rows, marks, shape_of, unsaved
from tables.engine.rules import CUSTOM
from tables.history.models.grades import (
    GRADES_VERSION,
    AccuracySum,
    GradedPlay,
    GradeSum,
    MistakeSum,
    PlayerSum,
    WeakSpot,
)
from tables.history.models.periods import periods_of
from tables.history.models.plays import Play
from tables.history.models.summaries import ALL_TIME, week_of
from tables.strategy.grade_rounds import SeatGrades

# These columns keep the greatest value, and a row's version the least. Every other one adds up.
LATEST = ("last_second", "last_round")
_MERGES: dict[str, Any] = dict.fromkeys(LATEST, max) | {"version": min}
Key = tuple[Any, ...]


class Additions:
    """What is to be added to one table of sums, with one entry for each row."""

    def __init__(self, model: type[PlayerSum]) -> None:
        """Begin with nothing to add."""
        columns = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
        self.model = model
        self._figures = [name for name in columns if name not in model.KEY]
        self._merges = [_MERGES.get(name, add) for name in self._figures]
        self._rows: dict[Key, list[Any]] = {}

    def add(self, **columns: Any) -> None:
        """Add figures to the row with this key. Every column must be given."""
        self.add_to_each([tuple(columns[name] for name in self.model.KEY)], **columns)

    def add_to_each(self, keys: Iterable[Key], **columns: Any) -> None:
        """Add the same figures to several rows, each given by the values of the model's `KEY`."""
        figures = [columns[name] for name in self._figures]
        for key in keys:
            held = self._rows.get(key)
            self._rows[key] = (
                [merge(*pair) for merge, *pair in zip(self._merges, held, figures, strict=True)]
                if held
                else figures
            )

    def write(self) -> None:
        """Make the rows that are new, and add to the rest."""
        self._upsert(self._rows)

    def stored_rows(self) -> QuerySet[Any, Any]:
        """Every player's stored rows, each as its key and then its figures."""
        return self.model._default_manager.values_list(*self.model.KEY, *self._figures, named=True)

    def differences(self, player_id: int) -> list[Key]:
        """The keys at which a player's stored rows are not these: missing, extra or unequal."""
        return self.differences_from(self.stored_rows().filter(player_id=player_id))

    def differences_from(self, rows: Iterable[Key], ignoring: Collection[str] = ()) -> list[Key]:
        """The same, for those of `stored_rows` that the caller has read."""
        width = len(self.model.KEY)
        found = {
            # A week is a date in the ORM and text in a key.
            tuple(part if isinstance(part, int) else str(part) for part in row[:width]): row[width:]
            for row in rows
        }
        unequal = {
            key
            for key in found.keys() & self._rows.keys()
            for name, kept, due in zip(self._figures, found[key], self._rows[key], strict=True)
            if name not in ignoring and not _is_same(kept, due)
        }
        return sorted(unequal | (found.keys() ^ self._rows.keys()))

    def overwrite(self, keys: Collection[Key]) -> None:
        """Make the stored rows with these keys hold exactly these figures, in a transaction."""
        match = " AND ".join(f"{name} = %s" for name in self.model.KEY)
        with connection.cursor() as cursor:
            cursor.executemany(f"DELETE FROM {self.model._meta.db_table} WHERE {match}", list(keys))
        self._upsert([key for key in keys if key in self._rows])

    def _upsert(self, keys: Collection[Key]) -> None:
        """Add the entries with these keys to the table."""
        Rows().insert(
            self.model._meta.db_table,
            [*self.model.KEY, *self._figures],
            [(*key, *self._rows[key]) for key in keys],
            f"ON CONFLICT ({', '.join(self.model.KEY)}) "
            f"DO UPDATE SET {', '.join(map(_merge_sql, self._figures))}",
        )


def _merge_sql(name: str) -> str:
    """The SQL that merges a new figure into a stored one."""
    old, new = f"stored.{name}", f"excluded.{name}"
    if name not in _MERGES:
        return f"{name} = {old} + {new}"
    wins = ">" if _MERGES[name] is max else "<"
    return f"{name} = CASE WHEN {new} {wins} {old} THEN {new} ELSE {old} END"


def _is_same(kept: float, due: float) -> bool:
    """Whether two figures agree. Sums of floats differ a little with the order of adding."""
    return isclose(kept, due, abs_tol=1e-6) if isinstance(kept, float) else kept == due


class PlayGrades(NamedTuple):
    """A play with its grades, and what the house edge gives on its bet."""

    play: Play
    grades: tuple[Grade, ...] = ()
    expected: float = 0.0
    is_damaged: bool = False

    @staticmethod
    def of(play: Play, seat: SeatGrades) -> "PlayGrades":
        """A seat's grades, as those of its play."""
        return PlayGrades(play, seat.grades, -seat.house_edge * play.bet, seat.is_damaged)

    @staticmethod
    def stored(play: Play) -> "PlayGrades":
        """Read back the row of a graded play."""
        row = play.graded
        return PlayGrades(play, tuple(row.grades), row.expected, row.is_damaged)

    @property
    def mistakes(self) -> list[Grade]:
        """The mistakes that count against the player."""
        return [grade for grade in self.grades if grade.is_charged]

    @property
    def cost(self) -> float:
        """What those mistakes cost."""
        return sum(grade.cost for grade in self.mistakes)

    def row(self) -> GradedPlay:
        """The row to store."""
        costs = [grade.cost for grade in self.mistakes]
        in_bets = [cost / self.play.bet for cost in costs]
        text = json.dumps([grade.to_stored() for grade in self.grades], separators=(",", ":"))
        return unsaved(
            GradedPlay,
            play_id=self.play.pk,
            player_id=self.play.player_id if costs else None,
            decisions=sum(grade.counts for grade in self.grades),
            mistakes=len(costs),
            unmarked=sum(grade.is_unmarked for grade in self.grades),
            cost=sum(costs),
            cost_in_bets=sum(in_bets),
            worst=max(in_bets, default=0),
            expected=self.expected,
            is_damaged=self.is_damaged,
            grades_json=text,
        )


class Sums:
    """All that some graded plays add to their players' sums."""

    def __init__(self, batch: Iterable[PlayGrades]) -> None:
        """Add them up in memory."""
        self._grades = Additions(GradeSum)
        self._mistakes = Additions(MistakeSum)
        self._accuracy = Additions(AccuracySum)
        self._weak_spots = Additions(WeakSpot)
        for graded in batch:
            self.add(graded)

    @property
    def recountable(self) -> list[Additions]:
        """The sums that follow from grades alone, ending with the one that holds the version."""
        return [self._mistakes, self._accuracy, self._grades]

    def add(self, graded: PlayGrades, *, is_new: bool = True) -> None:
        """Count one more play, or more grades of one. A deleted account's adds to nothing."""
        if graded.play.player_id:
            self._add_to_periods(graded, int(is_new))
            self._add_to_boards(graded)
            for grade in graded.mistakes:
                self._weak_spots.add(player_id=graded.play.player_id, cell=grade.cell.key, misses=1)

    def write(self) -> None:
        """Store them, in the transaction that marks the plays as graded."""
        for additions in (*self.recountable, self._weak_spots):
            additions.write()

    def _add_to_periods(self, graded: PlayGrades, rounds: int) -> None:
        """Count a play's grades in each period that holds it, and its round 1 or 0 times."""
        play, mistakes = graded.play, graded.mistakes
        counted = [grade for grade in graded.grades if grade.counts]
        keys = [
            (play.player_id, play.currency, period, play.rules_key)
            for period in periods_of(play.ended_at)
        ]
        self._grades.add_to_each(
            keys,
            rounds=rounds,
            damaged=int(graded.is_damaged),
            decisions=len(counted),
            hinted=sum(grade.hinted for grade in counted),
            mistakes=len(mistakes),
            unmarked=sum(grade.is_unmarked for grade in graded.grades),
            net=play.net * rounds,
            side_staked=play.side_staked * rounds,
            side_net=play.side_net * rounds,
            side_cost=play.side_cost * rounds,
            expected=graded.expected,
            cost=graded.cost,
            last_second=int(play.ended_at.timestamp()),
            version=GRADES_VERSION,
        )
        for grade in mistakes:
            self._mistakes.add_to_each(
                [(*key, grade.cell.key, grade.move.value, grade.chart_move.value) for key in keys],
                times=1,
                cost=grade.cost,
                last_round=play.round_id,
            )

    def _add_to_boards(self, graded: PlayGrades) -> None:
        """Count unhinted decisions under a named rule set, for their week and for all time."""
        play = graded.play
        unhinted = [grade for grade in graded.grades if grade.counts and not grade.hinted]
        if unhinted and play.rules_key != CUSTOM:
            weeks = week_of(play.ended_at), ALL_TIME
            self._accuracy.add_to_each(
                [(play.player_id, play.rules_key, week.isoformat()) for week in weeks],
                decisions=len(unhinted),
                mistakes=sum(grade.is_charged for grade in unhinted),
            )


def store_grades(batch: list[PlayGrades]) -> int:
    """Store in one transaction the plays that no other grader has, and say how many they are."""
    if not batch:
        return 0
    # All that can be is prepared first, since on SQLite the transaction holds up every table.
    shape = shape_of(GradedPlay)
    owners = {graded.play.pk: graded.play.player_id for graded in batch}
    rows, sums = [shape.values(vars(graded.row())) for graded in batch], Sums(batch)
    with transaction.atomic():
        lock_players(owners.values())
        claimed = claim(list(owners))
        if claimed != owners:
            batch = [graded for graded in batch if graded.play.pk in claimed]
            for graded in batch:
                graded.play.player_id = claimed[graded.play.pk]
            rows, sums = [shape.values(vars(graded.row())) for graded in batch], Sums(batch)
        Rows().insert(shape.table, shape.names, rows)
        sums.write()
    return len(batch)


def add_grades(batch: list[PlayGrades]) -> None:
    """Store the grades of plays that this transaction has marked as graded."""
    shape = shape_of(GradedPlay)
    Rows().insert(shape.table, shape.names, [shape.values(vars(one.row())) for one in batch])
    Sums(batch).write()


def claim(ids: list[int]) -> dict[int, int | None]:
    """Mark as graded those of these plays that are not, and find whose each is now."""
    found = Rows().query(
        f"UPDATE {Play._meta.db_table} SET is_graded = TRUE "
        f"WHERE id IN ({marks(len(ids))}) AND NOT is_graded RETURNING id, player_id",
        ids,
    )
    return dict(found)
