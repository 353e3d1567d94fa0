"""Which tables are open."""

from typing import NamedTuple

from django.db.models import Count, Q

from tables.engine.describe import highlights
from tables.engine.rules import MAX_SEATS, Rules
from tables.models import Player, RoundStatus, Table, TableKind

MOST_LISTED = 100


class Listing(NamedTuple):
    """A table in the lobby."""

    code: str
    rules: Rules
    highlights: list[str]
    kind: str
    host: str
    seated: int
    awaits_you: bool = False

    @property
    def free_seats(self) -> int:
        """How many more may sit down."""
        return MAX_SEATS - self.seated


class TableVersion(NamedTuple):
    """The numbers of a table's latest picture and chat."""

    code: str
    version: int
    chat_version: int


def public_tables() -> list[Listing]:
    """The open public tables, oldest first so that the list holds still."""
    return _listings(Q(kind=TableKind.PUBLIC, closed_at=None))


def tables_of(player: Player) -> list[Listing]:
    """The tables where a player has a seat."""
    seats = player.seats.all()
    staked = seats.filter(Q(bet__gt=0) | Q(round__status=RoundStatus.PLAYING))
    unfinished = set(staked.values_list("table__code", flat=True))
    listings = _listings(Q(pk__in=seats.values("table")))
    return [listing._replace(awaits_you=listing.code in unfinished) for listing in listings]


def table_versions(codes: list[str]) -> list[TableVersion]:
    """Where each of some tables stands."""
    rows = Table.objects.filter(code__in=codes).values_list(*TableVersion._fields)
    return [TableVersion(*row) for row in rows]


def _listings(condition: Q) -> list[Listing]:
    """The tables that meet a condition."""
    tables = Table.objects.filter(condition).select_related("host").annotate(seated=Count("seats"))
    return [
        Listing(t.code, t.rules, highlights(t.rules), t.kind, str(t.host or ""), t.seated)
        for t in tables.order_by("pk")[:MOST_LISTED]
    ]
