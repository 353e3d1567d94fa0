"""Giving stored plays their grades, a batch at a time.

Any number of graders may run, and any may be killed. Each server has one, for the plays that the
bookkeeper has left without grades.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from filelock import FileLock, Timeout

from tables.common.job_threads import JobThread, rest
from tables.history.grading.rebuild import OUTDATED, rebuild_grade_sums, upgrade
from tables.history.grading.storing import PlayGrades, store_grades
from tables.history.models.grades import GRADES_VERSION, GradeSum
from tables.history.models.plays import Play
from tables.strategy.grade_rounds import grade_seats
from tables.strategy.solver_client import BULK, TABLES, Solver

BATCH = 100
# For this long a play is left to the server of its player, which may have solved it for a hint.
HEAD_START = timedelta(seconds=3)


class Grader:
    """Grades waiting plays, and in between brings the grades of an earlier version up to date."""

    def __init__(self, solver: Solver = BULK, head_start: timedelta | None = None) -> None:
        """Leave the search for outdated sums to the first batch, which may be tried again."""
        self.stored = 0
        self._solver, self._head_start = solver, head_start
        self._last_player = self._last_upgraded = 0
        self._outdated: list[int] | None = None

    def work(self) -> bool:
        """Do a batch of each kind, and say whether there may be more."""
        self._upgrade_batch()
        plays = self._next_batch()
        self.stored += store_grades(grade_plays(plays, self._solver))
        return len(plays) == BATCH or bool(self._outdated)

    def take_turn(self) -> bool:
        """Work, unless a grader with the same data folder is computing that very batch."""
        with suppress(Timeout), FileLock(settings.DATA_DIR / "grader.lock", timeout=0):
            return self.work()
        return False

    def _next_batch(self) -> list[Play]:
        """The next batch. Players take turns, so that one long backlog holds up nobody else."""
        waiting = Play.objects.filter(is_graded=False).order_by("player_id", "id")
        if self._head_start:
            now = timezone.now()
            waiting = waiting.exclude(ended_at__range=(now - self._head_start, now))
        waiting = waiting.select_related("round")
        plays = list(waiting.filter(player_id__gt=self._last_player)[:BATCH])
        plays += waiting.exclude(player_id__gt=self._last_player)[: BATCH - len(plays)]
        self._last_player = (plays[-1].player_id or 0) if len(plays) == BATCH else 0
        return plays

    def _upgrade_batch(self) -> None:
        """Upgrade some of one player's grades, or else their sums. No verdict is taken back."""
        if self._outdated is None:
            sums = GradeSum.objects.filter(version__lt=GRADES_VERSION)
            self._outdated = list(sums.values_list("player_id", flat=True).distinct())
        if not self._outdated:
            return
        player_id = self._outdated[-1]
        ahead = Play.objects.filter(OUTDATED, player_id=player_id, pk__gt=self._last_upgraded)
        if plays := list(ahead.order_by("pk").select_related("round", "graded")[:BATCH]):
            upgrade(grade_plays(plays, self._solver))
            self._last_upgraded = plays[-1].pk
        else:
            rebuild_grade_sums(player_id, lambda _: rest())
            self._outdated, self._last_upgraded = self._outdated[:-1], 0


def grade_plays(plays: list[Play], solver: Solver = BULK) -> list[PlayGrades]:
    """Work out the grades of some plays, outside any transaction. Each round replays once."""
    by_round = defaultdict(list)
    for play in plays:
        by_round[play.round].append(play.seat)
    found = {record: grade_seats(record, seats, solver) for record, seats in by_round.items()}
    return [PlayGrades.of(play, found[play.round][play.seat]) for play in plays]


_thread = JobThread("Grading", Grader(TABLES, HEAD_START).take_turn)


def wake() -> None:
    """Have this server's grader look for work."""
    _thread.wake()
