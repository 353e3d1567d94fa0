"""Add pupils: paste a list, check it, and create the accounts."""

from django.db.models import Max
from django.http import HttpRequest, HttpResponse

from tables.accounts.visitors import network
from tables.clubs.access import for_leaders, show
from tables.clubs.models.clubs import Member
from tables.clubs.pupils import checking, making
from tables.clubs.pupils.forms import ClassListForm
from tables.clubs.pupils.lists.reader import ClassList
from tables.clubs.pupils.views.slips import go_to_sheet
from tables.common.forms import numbers_in
from tables.engine.errors import Cause, RefusalError


@for_leaders
def add_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """The box for the list, and then the names as they were read."""
    try:
        making.check_may_make(reader.club, reader.player)
    except RefusalError as refusal:
        page = show(request, reader, "pupils/add.html", closed=refusal)
        page.status_code = 403 if request.method == "POST" else 200
        return page
    form = ClassListForm(request.POST if request.method == "POST" else None)
    if not form.is_valid() or "edit" in request.POST:
        return show(request, reader, "pupils/add.html", form=form)
    read: ClassList = form.cleaned_data["names"]
    if "checked" in request.POST:
        return _create(request, reader, read)
    return _check_page(request, reader, read, checking.as_read(reader.club, read.lines))


def _create(request: HttpRequest, reader: Member, read: ClassList) -> HttpResponse:
    """Make an account for each ticked name and go on to the slips, or say why none was made."""
    rows = checking.as_edited(reader.club, read.lines, request.POST)
    newest_seen = max(numbers_in(request.POST, "checked"), default=0)
    if any(row.error for row in rows):
        refusal = "No account was made. Mend or untick the names that are marked."
        return _check_page(request, reader, read, rows, refusal, newest_seen)
    names = [row.name for row in rows if row.is_kept]
    try:
        sheet = making.make_accounts(
            reader, names, address=network(request), newest_seen=newest_seen
        )
    except RefusalError as error:
        if error.code is Cause.STALE:
            rows = checking.as_read(reader.club, read.lines)
            return _check_page(request, reader, read, rows, str(error))
        return _check_page(request, reader, read, rows, str(error), newest_seen)
    return go_to_sheet(reader, sheet)


def _check_page(
    request: HttpRequest,
    reader: Member,
    read: ClassList,
    rows: list[checking.CheckedLine],
    refusal: str = "",
    newest_seen: int = 0,
) -> HttpResponse:
    """Each line with its notes, and the ways to read the list otherwise."""
    places = read.layout.places
    # The page sends its columns in the order shown, so those in use come first, as they are used.
    order = [*places, *(column.place for column in read.columns)]
    return show(
        request,
        reader,
        "pupils/check.html",
        pasted=request.POST["names"],
        read=read,
        rows=rows,
        refusal=refusal,
        columns=sorted(read.columns, key=lambda column: order.index(column.place)),
        has_choices=bool(read.question or read.columns[1:] or read.layout.is_swapped),
        kept=sum(row.is_kept for row in rows),
        unticked=sum(not row.is_kept for row in rows),
        doubtful=sum(row.is_kept and row.is_doubtful for row in rows),
        newest_seen=newest_seen or reader.club.members.aggregate(newest=Max("pk"))["newest"],
    )
