"""The grid of members by assignments, for the page and for a spreadsheet."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from tables.clubs.models.assignments import Assignment
from tables.clubs.models.clubs import Club, Member
from tables.clubs.names import by_name, free_name
from tables.clubs.work.marks import Marks, MarkState, WorkMark
from tables.clubs.work.queries import Turnout
from tables.common.reading import snapshot
from tables.common.spreadsheets import BYTE_ORDER_MARK, as_csv, as_text


class GridRow(NamedTuple):
    """A member, and their mark in each assignment."""

    member: Member
    marks: list[WorkMark]

    @property
    def done(self) -> int:
        """How many assignments they have done."""
        return sum(mark.state.is_done for mark in self.marks)

    @property
    def overdue(self) -> int:
        """How many were not done by their due time, and still are not."""
        return sum(mark.state.is_overdue for mark in self.marks)

    @property
    def cells(self) -> str:
        """The marks as table cells. A template takes too long over thousands."""
        return mark_safe(
            "".join(
                _cell(
                    mark.state,
                    mark.done,
                    mark.total,
                    mark.right,
                    mark.has_more_time,
                    mark.is_by_bot,
                )
                for mark in self.marks
            )
        )


class GridColumn(NamedTuple):
    """An assignment, with how many have done it, of those whom it was set."""

    assignment: Assignment
    done: int
    expected: int


class Grid(NamedTuple):
    """Every member but the leaders, by every assignment."""

    columns: list[GridColumn]
    rows: list[GridRow]

    @property
    def behind(self) -> list[GridRow]:
        """The members with overdue work."""
        return [row for row in self.rows if row.overdue]


def read_grid(club: Club, *, newest_first: bool) -> Grid:
    """A club's grid, in four queries whatever its size."""
    with snapshot():
        order = ("-due_at", "-pk") if newest_first else ("due_at", "pk")
        assignments = list(club.assignments.order_by(*order))
        members = by_name(club.members.learners())
        marks = Marks(assignments, members)
    rows = [GridRow(each, [marks.of(work, each) for work in assignments]) for each in members]
    columns = [
        GridColumn(assignment, *Turnout.of([row.marks[place] for row in rows]))
        for place, assignment in enumerate(assignments)
    ]
    return Grid(columns, rows)


def csv_lines(club: Club) -> Iterator[str]:
    """A row for each member, leaders last. Each assignment has a column of states and of scores."""
    grid = read_grid(club, newest_first=False)
    with_bots = set(club.tournaments.filter(admits_bots=True).values_list("pk", flat=True))
    titles: list[str] = []
    headings = []
    for work, _, _ in grid.columns:
        titles.append(free_name(f"{work.title} ({_day(work.due_at)})", titles, longest=None))
        score = f"{'right' if work.tournament_id else 'done'} of {work.total}"
        columns = ["state", score, *["bot"] * (work.tournament_id in with_bots)]
        headings += [as_text(f"{titles[-1]}: {what}") for what in columns]
    yield BYTE_ORDER_MARK + as_csv([["name", "role", "joined", "done", "overdue", *headings]])
    for row in grid.rows:
        marks = [
            value
            for (work, _, _), mark in zip(grid.columns, row.marks, strict=True)
            for value in _values(work, mark, admits_bots=work.tournament_id in with_bots)
        ]
        yield as_csv([[*_who(row.member), row.done, row.overdue, *marks]])
    for leader in by_name(club.members.leaders()):
        yield as_csv([[*_who(leader), *[None] * (2 + len(headings))]])


def _values(work: Assignment, mark: WorkMark, *, admits_bots: bool) -> list[object]:
    """The columns of one mark."""
    score = mark.right if work.tournament_id else mark.done
    return [mark.state, score, *["yes" if mark.is_by_bot else "no"] * admits_bots]


def _who(member: Member) -> tuple[str, str, str]:
    """The columns that say who a row is about."""
    return as_text(member.name), member.status, _day(member.joined_at) if member.joined_at else ""


def _day(moment: datetime) -> str:
    """A date in the reader's time zone."""
    return timezone.localdate(moment).isoformat()


@lru_cache(maxsize=4096)
def _cell(
    state: MarkState, done: int, total: int, right: int | None, has_more_time: bool, is_by_bot: bool
) -> str:
    """One mark as a table cell. Its words say all that its colour does."""
    if state.is_done:
        figure = "✓" if right is None else f"{right}/{total}"
        note = "late" if state is MarkState.LATE else "done" if right is None else "right"
    elif state in (MarkState.BEGUN, MarkState.UNFINISHED):
        figure, note = f"{done} of {total}", "so far" if state is MarkState.BEGUN else state.value
    else:
        figure, note = "✗" if state is MarkState.MISSING else "–", state.value
    if has_more_time and state in (MarkState.BEGUN, MarkState.NOT_BEGUN):
        note = "more time"
    if is_by_bot:
        note += " (bot)"
    return format_html('<td class="{}"><b>{}</b> {}</td>', state.style, figure, note)
