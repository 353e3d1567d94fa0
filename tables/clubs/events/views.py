"""A club's seasons, and opening and closing its tables."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import get_text_list

from tables.clubs.access import Confirmation, for_leaders, for_members, show, telling_refusal
from tables.clubs.changes import need_open
from tables.clubs.events import club_tables, seasons, standings
from tables.clubs.models.clubs import Member
from tables.engine.errors import RefusalError
from tables.play.admission.views import sent_to_wait
from tables.play.forms import TableRulesForm
from tables.strategy.my_game import my_game

EVENTS_A_PAGE = 20


@for_members
def season_page(request: HttpRequest, reader: Member, number: int | None = None) -> HttpResponse:
    """The standings and the events of the open season, or of a closed one."""
    club = reader.club
    past = standings.past_seasons(club)
    present = standings.number_after(past)
    if number == present:
        return redirect("club_season", club.code)
    if number is None:
        table = standings.present_season(club, list(club.members.belonging()), present)
    else:
        table = standings.closed_season(get_object_or_404(club.seasons, number=number))
    page = Paginator(table.fixtures, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    columns = [fixture for fixture in page if fixture.counts]
    return show(
        request,
        reader,
        "events/season.html",
        season=table,
        past=past,
        page=page,
        columns=columns,
        rows=[(row, _cells(row, columns)) for row in table.rows],
        listed=[(fixture, table.winners_of(fixture)) for fixture in page],
        may_change=reader.is_leader and not (table.closed_at or club.archived_at),
    )


@for_leaders
def close_season(request: HttpRequest, reader: Member, number: int) -> HttpResponse:
    """Ask, and then close a season and begin the next."""
    club = reader.club
    present = reverse("club_season", args=[club.code])
    closed = reverse("club_past_season", args=[club.code, number])
    with telling_refusal(request):
        if request.method == "POST":
            seasons.close(reader, number)
            messages.success(request, f"Season {number} is closed, and the next has begun.")
            return redirect(closed)
        if number != club.seasons.count() + 1:
            return redirect(closed)
        need_open(club)
        table = standings.present_season(club, list(club.members.belonging()), number)
        seasons.check_may_close(table)
        first = get_text_list(list(table.first), "and")
        text = (
            f"As it stands, {first} will have won it. Its standings are kept for good, and "
            f"season {number + 1} begins with no points. A tournament that is still running will "
            "count in the new season."
        )
        asked = Confirmation(f"Close season {number}?", text, "Close the season", present, False)
        return show(request, reader, "confirm.html", asked=asked)
    return redirect(present)


@for_leaders
def count_event(request: HttpRequest, reader: Member, event: str, counts: bool) -> HttpResponse:
    """Leave an event out of the season, or count it again."""
    if request.method == "POST":
        with telling_refusal(request):
            seasons.set_left_out(reader, event, is_left_out=not counts)
    query = {"page": request.POST["page"]} if "page" in request.POST else None
    return redirect(reverse("club_season", args=[reader.club.code], query=query))


@for_leaders
def new_table(request: HttpRequest, reader: Member) -> HttpResponse:
    """Let a leader choose the rules and open a table for the club."""
    club, opening = reader.club, request.method == "POST"
    if opening:
        form = TableRulesForm(request.POST)
    else:
        form = TableRulesForm({"allows_hints": "on", **request.GET.dict()}, my_game(request))
    try:
        need_open(club)
        if opening and form.is_valid():
            return sent_to_wait(request, reader.player) or redirect(
                club_tables.open_table(reader, form.chosen, **form.switches)
            )
    except RefusalError as refusal:
        form.add_error(None, str(refusal))
    return render(request, "play/new_table.html", {"form": form, "club": club})


@for_leaders
def close_table(request: HttpRequest, reader: Member, table_code: str) -> HttpResponse:
    """Ask, and then close one of the club's tables, whoever its host is."""
    club = reader.club
    table = get_object_or_404(club.tables, code=table_code)
    if request.method == "POST" or table.closed_at:
        club_tables.close_table(table.code)
        messages.success(request, "The table is closed.")
        return redirect(club)
    asked = Confirmation(
        f"Close the {table.rules.title} table?",
        "Everyone leaves it. Open hands stand and are paid, and bets on the next round go back.",
        "Close the table",
        club.get_absolute_url(),
    )
    return show(request, reader, "confirm.html", asked=asked)


def _cells(row: standings.SeasonRow, columns: list[standings.Fixture]) -> str:
    """A member's place in each event. There may be thousands, too many for a template's loop."""
    places = (row.places.get(fixture.pk, "") for fixture in columns)
    return format_html_join("", '<td data-place="{0}">{0}</td>', ([place] for place in places))
