"""How each member stands with each assignment, read in two queries however many there are."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models.functions import Coalesce
from django.utils import timezone

from tables.clubs.models.assignments import Assignment, WorkRecord
from tables.clubs.models.clubs import Member
from tables.tournaments.models import Entry


class MarkState(StrEnum):
    """Where a piece of work stands. The value is what pages and `progress.csv` call it."""

    NOT_BEGUN = "not begun"
    BEGUN = "begun"
    DONE = "done"
    LATE = "done late"
    MISSING = "missing"
    UNFINISHED = "unfinished"
    EXCUSED = "excused"

    @property
    def style(self) -> str:
        """The classes that colour it on a page."""
        return f"work-mark {self.name.lower().replace('_', '-')}"

    @property
    def is_done(self) -> bool:
        """Whether nothing is left to do."""
        return self in (MarkState.DONE, MarkState.LATE)

    @property
    def is_overdue(self) -> bool:
        """Whether the due time came before the work was done."""
        return self in (MarkState.MISSING, MarkState.UNFINISHED)


class WorkMark(NamedTuple):
    """One member's part in one assignment. `right` is homework's score, once it is graded."""

    state: MarkState
    done: int
    total: int
    due_at: datetime
    has_more_time: bool
    finished_at: datetime | None
    right: int | None
    entry_id: int | None
    is_by_bot: bool


class _Work(NamedTuple):
    """What a member has done, from their record or entry. A leader's try is no attempt."""

    done: int = 0
    finished_at: datetime | None = None
    right: int | None = None
    entry_id: int | None = None
    was_tried: bool = False
    has_begun: bool = False
    is_by_bot: bool = False


class Marks:
    """The marks of some members in some assignments, at one moment."""

    def __init__(self, assignments: Sequence[Assignment], members: Sequence[Member]) -> None:
        """Read their records, and their entries in homework."""
        self.now = timezone.now()
        records = WorkRecord.objects.filter(assignment__in=assignments, member__in=members)
        columns = ("assignment", "member", "due_at", "done", "finished_at", "has_begun")
        self._extensions: dict[tuple[int, int], datetime | None] = {}
        self._records: dict[tuple[int, int], _Work] = {}
        for assignment, member, due_at, done, finished_at, begun in records.values_list(*columns):
            self._extensions[assignment, member] = due_at
            self._records[assignment, member] = _Work(done, finished_at, has_begun=begun)
        entries = Entry.objects.answered_for_by(*(member.player_id for member in members)).filter(
            tournament__in=[each.tournament_id for each in assignments if each.tournament_id]
        )
        # The last of a member's rows stands: their own attempt, or else their first bot's.
        rows = entries.order_by("-is_bot", "-pk").values_list(
            "tournament",
            Coalesce("owner", "player"),
            "hands_played",
            "finished_at",
            "hands_right",
            "pk",
            "is_practice",
            "is_bot",
        )
        self._entries = {
            (tournament, player): _Work(was_tried=True)
            if is_practice
            else _Work(done, finished_at, right if finished_at else None, pk, is_by_bot=is_bot)
            for tournament, player, done, finished_at, right, pk, is_practice, is_bot in rows
        }

    def of(self, assignment: Assignment, member: Member) -> WorkMark:
        """One member's mark in one assignment."""
        key = assignment.pk, member.pk
        if assignment.tournament_id:
            work = self._entries.get((assignment.tournament_id, member.player_id), _Work())
        else:
            work = self._records.get(key, _Work())
        due_at = max(self._extensions.get(key) or assignment.due_at, assignment.due_at)
        return WorkMark(
            state=self._state(assignment, member, work, due_at),
            done=work.done,
            total=assignment.total,
            due_at=due_at,
            has_more_time=due_at > assignment.due_at,
            finished_at=work.finished_at,
            right=work.right,
            entry_id=work.entry_id,
            is_by_bot=work.is_by_bot,
        )

    def _state(
        self, assignment: Assignment, member: Member, work: _Work, due_at: datetime
    ) -> MarkState:
        """Where the work stands. Homework can't be played late, though its grades may come late."""
        joined_later = member.joined_at is not None and member.joined_at > due_at
        if work.was_tried:
            return MarkState.EXCUSED
        if work.entry_id and work.done >= assignment.total:
            return MarkState.DONE
        if work.finished_at:
            is_late = work.finished_at > due_at and not joined_later
            return MarkState.LATE if is_late else MarkState.DONE
        has_begun = bool(work.done or work.entry_id or work.has_begun)
        if self.now < due_at:
            return MarkState.BEGUN if has_begun else MarkState.NOT_BEGUN
        if joined_later:
            return MarkState.EXCUSED
        return MarkState.UNFINISHED if has_begun else MarkState.MISSING
