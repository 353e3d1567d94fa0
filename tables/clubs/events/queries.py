"""What is on in a player's clubs, and the events on a club's front page."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.urls import reverse

from tables.clubs.events import standings
from tables.clubs.events.daily import DailyBoard, daily_board
from tables.clubs.models.clubs import Club, Member
from tables.engine.rules import MAX_SEATS
from tables.play.models.tables import Seat, Table
from tables.tournaments.models import Entry, Kind, Tournament, TournamentStage

TOP_ROWS = 5


@dataclass(frozen=True, slots=True)
class Happening:
    """A live tournament or an open table, as one member is offered it.

    `action` is where one tap joins it, or nothing if the reader can only open its `address`.
    """

    club: Club
    title: str
    about: str
    address: str
    button: str
    action: str = ""
    table_code: str = ""

    @property
    def urgency(self) -> tuple[bool, bool, bool]:
        """What lists go by: the reader's own, then what they can join, with tournaments first."""
        return self.button != "Return", self.button == "Watch", bool(self.table_code)


class EventsPanel(NamedTuple):
    """What is on now, the top of the season, the last champions, and the daily deal."""

    happenings: list[Happening]
    season: standings.SeasonTable
    top: list[standings.SeasonRow]
    last: standings.PastSeason | None
    daily: DailyBoard | None


def happenings(members: list[Member]) -> list[Happening]:
    """What is on in the clubs of one player, given their row in each, in three statements."""
    own = {member.club_id: member for member in members}
    found = [*_tournaments(own), *_tables(own)] if own else []
    return sorted(found, key=lambda happening: happening.urgency)


def events_panel(reader: Member) -> EventsPanel:
    """The events on a club's front page. An archived club no longer sees its members' deals."""
    club, members = reader.club, list(reader.club.members.belonging())
    past = standings.past_seasons(club)
    season = standings.present_season(club, members, standings.number_after(past))
    top = [row for n, row in enumerate(season.rows) if n < TOP_ROWS or row.member == reader]
    daily = None if club.archived_at else daily_board(reader, members)
    return EventsPanel(happenings([reader]), season, top, next(iter(past), None), daily)


def _tournaments(own: dict[int, Member]) -> list[Happening]:
    """The live tournaments that have not ended, the newest first."""
    player_id = next(iter(own.values())).player_id
    entry = Entry.objects.filter(tournament=OuterRef("pk"), player=player_id)
    running = (
        Tournament.objects.filter(club__in=own, kind=Kind.LIVE)
        .exclude(stage=TournamentStage.ENDED)
        .annotate(is_removed=Subquery(entry.values("is_removed")[:1]))
        .order_by("-pk")
    )
    return [
        _tournament(each, own[each.club_id or 0], has_entry=each.is_removed is not None)
        for each in running
        if not each.is_removed or own[each.club_id or 0].is_leader
    ]


def _tournament(tournament: Tournament, reader: Member, *, has_entry: bool) -> Happening:
    """A tournament's line. A leader is led to its controls, and need not play."""
    address = tournament.get_absolute_url()
    state = "under way" if tournament.hand else "starting soon"
    line = reader.club, tournament.name, f"Live tournament · {state}", address
    if has_entry:
        return Happening(*line, "Return")
    if reader.is_leader:
        return Happening(*line, "Open")
    if tournament.first_open_hand > tournament.hands:
        return Happening(*line, "Watch")
    return Happening(*line, "Join", action=address)


def _tables(own: dict[int, Member]) -> list[Happening]:
    """The open tables, the oldest first so that the list holds still."""
    tables = list(Table.objects.filter(club__in=own, closed_at=None).order_by("pk"))
    member = Member.objects.belonging().filter(
        club=OuterRef("table__club"), player=OuterRef("player")
    )
    seats = Seat.objects.filter(table__in=tables).annotate(name=Subquery(member.values("name")))
    seated: dict[int, dict[int, str | None]] = defaultdict(dict)
    for table_id, player_id, name in seats.order_by("pk").values_list("table", "player", "name"):
        seated[table_id][player_id] = name
    return [_table(table, own[table.club_id or 0], seated[table.pk]) for table in tables]


def _table(table: Table, reader: Member, seated: dict[int, str | None]) -> Happening:
    """A table's line, given the club name of each who sits there."""
    is_seated, is_full = reader.player_id in seated, len(seated) >= MAX_SEATS
    others = [name for pk, name in seated.items() if name and pk != reader.player_id]
    company = "nobody else yet" if is_seated else "nobody yet"
    if others:
        company = f"with {others[0]}" + f" and {len(others) - 1} more" * (len(others) > 1)
    address, rules = table.get_absolute_url(), table.rules
    state = "Full" if is_full else f"From {rules.currency.amount(rules.min_bet)}"
    return Happening(
        reader.club,
        f"{rules.title} table",
        f"{state} · {company}",
        address,
        "Return" if is_seated else "Watch" if is_full else "Sit down",
        action="" if is_seated or is_full else reverse("join_table", args=[table.code]),
        table_code=table.code,
    )
