"""Adding grades to the sums that pages read."""

from collections.abc import Iterable

from django.db import connection, transaction

from tables.coach.periods import periods_of
from tables.engine.rules import CUSTOM
from tables.models.additions import Additions
from tables.models.coaching import (
    GRADES_VERSION,
    AccuracySum,
    GradedPlay,
    GradeSum,
    MistakeSum,
    WeakSpot,
)
from tables.models.play_grades import PlayGrades
from tables.models.player import Player
from tables.models.plays import Play
from tables.models.rows import shape_of
from tables.models.summaries import ALL_TIME, week_of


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
    insert = (
        f"INSERT INTO {shape.table} ({', '.join(shape.names)}) "
        f"VALUES ({', '.join(['%s'] * len(shape.names))})"
    )
    owners = {graded.play.pk: graded.play.player_id for graded in batch}
    rows, sums = [shape.values(vars(graded.row())) for graded in batch], Sums(batch)
    with transaction.atomic(), connection.cursor() as cursor:
        lock_players(owners.values())
        claimed = _claim(list(owners))
        if claimed != owners:
            batch = [graded for graded in batch if graded.play.pk in claimed]
            for graded in batch:
                graded.play.player_id = claimed[graded.play.pk]
            rows, sums = [shape.values(vars(graded.row())) for graded in batch], Sums(batch)
        cursor.executemany(insert, rows)
        sums.write()
    return len(batch)


def lock_players(ids: Iterable[int | None]) -> None:
    """Keep out other graders and the deletion of these accounts. SQLite's one lock already does."""
    if connection.features.has_select_for_update:
        players = Player.objects.filter(pk__in=set(ids))
        list(players.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _claim(ids: list[int]) -> dict[int, int | None]:
    """Mark as graded those of these plays that are not, and find whose each is now."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {Play._meta.db_table} SET is_graded = TRUE "
            f"WHERE id IN ({', '.join(['%s'] * len(ids))}) AND NOT is_graded "
            "RETURNING id, player_id",
            ids,
        )
        return dict(cursor.fetchall())
