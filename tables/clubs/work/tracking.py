"""Keeping members' records of the lesson, the chart and the course up with their saved progress."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.accounts.models import lock_players
from tables.clubs import roll
from tables.clubs.models.assignments import Assignment, AssignmentKind, WorkRecord
from tables.clubs.models.clubs import Club, Member, MemberStatus
from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.mastery import Mastery, MasteryTable
from tables.engine.rules import Rules
from tables.history.models.grades import WeakSpot
from tables.learning.models import CourseResult, DrillProgress, LessonProgress
from tables.strategy.charts import CHARTS

TRACKED = (AssignmentKind.LESSON, AssignmentKind.CHART, AssignmentKind.COUNTING)


def blank_table(rules: Rules, chart: Chart, section: str) -> MasteryTable:
    """A part of the chart, with nothing mastered."""
    return next(table for table in Mastery(rules, chart, {}, {}).tables if table.section == section)


class _SavedProgress:
    """Some players' progress. Each part is read when it is first needed, for them all at once."""

    def __init__(self, player_ids: Collection[int]) -> None:
        """Read nothing yet."""
        self._players = player_ids

    def done(self, assignment: Assignment) -> dict[int, int]:
        """How much of an assignment each player has done. Those left out are unchanged."""
        if assignment.kind == AssignmentKind.LESSON:
            return self._lesson_hands
        if assignment.kind == AssignmentKind.COUNTING:
            return {player: won for player, step, won in self._tries if step == assignment.part}
        # Whoever drills these rules has their chart at hand, so nobody need wait for the solver.
        chart = CHARTS.ready(assignment.rules) if self._runs else None
        if chart is None:
            return {}
        table = blank_table(assignment.rules, chart, assignment.part)
        return {
            player: table.mastered_by(runs, self._misses[player])
            for player, runs in self._runs.items()
        }

    @cached_property
    def _lesson_hands(self) -> dict[int, int]:
        """How many hands of the lesson each has finished."""
        rows = LessonProgress.objects.filter(player__in=self._players)
        return {row.pk: row.hands_done + len(row.later_hands) for row in rows}

    @cached_property
    def _tries(self) -> list[tuple[int, str, int]]:
        """Each player's steps in any system, with 1 for a pass. Those come last, and so count."""
        rows = CourseResult.objects.filter(player__in=self._players).order_by("passed")
        found = rows.values_list("player", "step", "passed")
        return [(player, step, int(passed)) for player, step, passed in found]

    @cached_property
    def _runs(self) -> dict[int, dict[str, int]]:
        """Each player's right answers in a row, by square."""
        rows = DrillProgress.objects.filter(player__in=self._players)
        return dict(rows.values_list("player", "runs"))

    @cached_property
    def _misses(self) -> defaultdict[int, dict[Cell, int]]:
        """Each player's weak spots."""
        misses: defaultdict[int, dict[Cell, int]] = defaultdict(dict)
        spots = WeakSpot.objects.filter(player__in=self._players, misses__gt=0)
        for player, key, count in spots.values_list("player", "cell", "misses"):
            misses[player][Cell.from_key(key)] = count
        return misses


def track(assignments: Sequence[Assignment], members: Sequence[Member]) -> None:
    """Bring up to date the records of some members, whose players are locked. Done stays done."""
    records = WorkRecord.objects.filter(assignment__in=assignments, member__in=members)
    held = {(record.assignment_id, record.member_id): record for record in records}
    progress, now = _SavedProgress({member.player_id for member in members}), timezone.now()
    changed = []
    for assignment in assignments:
        done_by = progress.done(assignment)
        for member in (each for each in members if each.club_id == assignment.club_id):
            old = held.get((assignment.pk, member.pk)) or WorkRecord()
            done = min(done_by.get(member.player_id, old.done), assignment.total)
            # A step is all or nothing, so only a failed try shows that it was begun.
            has_begun = assignment.kind == AssignmentKind.COUNTING and member.player_id in done_by
            if (done, has_begun) != (old.done, old.has_begun) and not old.finished_at:
                record = WorkRecord(assignment=assignment, member=member, has_begun=has_begun)
                record.done, record.finished_at = done, now if done == assignment.total else None
                changed.append(record)
    WorkRecord.objects.bulk_create(
        changed,
        update_conflicts=True,
        update_fields=["done", "has_begun", "finished_at"],
        unique_fields=["assignment", "member"],
    )
    roll.tell_players({record.member.player_id for record in changed})
    for club_id in {record.member.club_id for record in changed}:
        roll.tell(club_id, leaders_only=True)


def track_player(player_id: int, kinds: Collection[AssignmentKind] = TRACKED) -> None:
    """Follow a locked player's progress. With no such work left to do, it takes one statement."""
    finished = WorkRecord.objects.filter(
        assignment=OuterRef("pk"), member__player=player_id, finished_at__isnull=False
    )
    unfinished = Assignment.objects.filter(
        ~Exists(finished),
        kind__in=kinds,
        club__archived_at=None,
        club__members__player=player_id,
        club__members__status=MemberStatus.MEMBER,
    )
    if assignments := list(unfinished):
        track(assignments, list(Member.objects.learners().filter(player=player_id)))


def track_members(club: Club, members: Sequence[Member]) -> None:
    """Count what some members of a club did while its work was not following them."""
    with transaction.atomic():
        lock_players(member.player_id for member in members)
        if members and (assignments := list(club.assignments.filter(kind__in=TRACKED))):
            track(assignments, members)
