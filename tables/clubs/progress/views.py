"""The progress grid, its CSV, and each member's page."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from tables.clubs.access import for_leaders, for_members, show
from tables.clubs.members.services import why_cannot_lead
from tables.clubs.members.views import find_member
from tables.clubs.models.clubs import Member, MemberStatus
from tables.clubs.progress.grid import csv_lines, read_grid
from tables.clubs.progress.weeks import accuracy_by_week, rating_by_week, weeks_of
from tables.clubs.work.marks import Marks
from tables.clubs.work.weak_spots import weak_spots_of
from tables.common import spreadsheets
from tables.strategy.links import drill_address
from tables.strategy.my_game import my_game

HARDEST_SHOWN = 8


@for_leaders
def grid_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """Members by assignments, and the hands that the club finds hardest."""
    club = reader.club
    grid, hardest = read_grid(club, newest_first=True), weak_spots_of(club, HARDEST_SHOWN)
    homework = (column.assignment for column in grid.columns if column.assignment.tournament_id)
    rules = next((each.rules for each in homework), None) or my_game(request)
    only_behind = "behind" in request.GET
    return show(
        request,
        reader,
        "progress/grid.html",
        grid=grid,
        rows=grid.behind if only_behind else grid.rows,
        only_behind=only_behind,
        hardest=hardest,
        drill=drill_address(rules, [spot.cell for spot in hardest]),
    )


@for_leaders
def grid_csv(request: HttpRequest, reader: Member) -> HttpResponse:
    """The grid, for a spreadsheet."""
    headers = {
        "Content-Disposition": 'attachment; filename="progress.csv"',
        "Cache-Control": "private, no-store",
    }
    text = "".join(csv_lines(reader.club))
    return HttpResponse(text, content_type=spreadsheets.CONTENT_TYPE, headers=headers)


@for_members
def member_page(request: HttpRequest, reader: Member, member_id: int) -> HttpResponse:
    """One member's weeks and work, for the leaders and that member, with the leaders' steps."""
    club = reader.club
    if not (reader.is_leader or reader.pk == member_id):
        raise PermissionDenied(f"Only the {club.kind}'s {club.leader_word}s see others' progress.")
    member = find_member(reader, member_id)
    is_learner = member.status == MemberStatus.MEMBER
    weeks = weeks_of(member) if is_learner else []
    assignments = list(club.assignments.select_related("tournament")) if is_learner else []
    assignments.sort(key=lambda each: (each.due_at, each.pk), reverse=True)
    marks = Marks(assignments, [member])
    return show(
        request,
        reader,
        "progress/member.html",
        member=member,
        weeks=weeks[::-1],
        accuracy_chart=accuracy_by_week(weeks),
        rating_chart=rating_by_week(weeks),
        work=[(assignment, marks.of(assignment, member)) for assignment in assignments],
        may_promote=is_learner and not why_cannot_lead(member),
        may_remove=member.pk != reader.pk and reader.outranks(member),
    )
