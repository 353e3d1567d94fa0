"""Which tables are open, who sits at them, and where a player left off."""

from typing import NamedTuple

from django.db.models import Count, Q

from tables.accounts.models import Player
from tables.common.models import read_rules
from tables.engine.describe import highlights
from tables.engine.rules import MAX_SEATS, Rules
from tables.play.models.rounds import RoundStatus
from tables.play.models.tables import Table, TableKind
from tables.play.modes import Mode, mode_of
from tables.strategy.my_game import game_of

MOST_LISTED = 100
# Building this query, and grouping by every column, would be a third of the lobby's work.
_LISTED = (
    Table.objects.select_related("host")
    .only("code", "kind", "rules_key", "rules_json", "allows_bots", "host__username")
    .annotate(seated=Count("seats"))
    .order_by("pk")
)


class Listing(NamedTuple):
    """A table in the lobby or in an invitation."""

    code: str
    rules: Rules
    highlights: list[str]
    kind: str
    host: str
    seated: int
    awaits_you: bool = False
    you_are_leaving: bool = False
    allows_bots: bool = False

    @property
    def free_seats(self) -> int:
        """How many more may sit down."""
        return MAX_SEATS - self.seated

    @property
    def mode(self) -> Mode:
        """Where its cards come from, and whose money is staked."""
        return mode_of(self.kind)


class Invitation(NamedTuple):
    """What the link to an open table tells a visitor."""

    table: Listing
    players: list[str]

    @property
    def has_seat(self) -> bool:
        """Whether the visitor could sit down now."""
        return self.table.free_seats > 0 and self.table.mode.seats_others


class LeftOff(NamedTuple):
    """The game that a player was playing, and their table if they still have its seat."""

    rules: Rules
    table: Listing | None


def public_tables() -> list[Listing]:
    """The open public tables, oldest first so that the list holds still."""
    return _listings(Q(kind=TableKind.PUBLIC, closed_at=None))


def tables_of(player: Player) -> list[Listing]:
    """The tables where a player has a seat."""
    table = "table__code", "table__rules_json", "table__kind", "table__host__username"
    seats = player.seats.values_list(*table, "departure", "bet", "round__status")
    counted = seats.annotate(seated=Count("table__seats")).order_by("table_id")
    return [
        Listing(
            code,
            read_rules(rules),
            highlights(read_rules(rules)),
            kind,
            host or "",
            seated,
            awaits_you=bool(bet) or status == RoundStatus.PLAYING,
            you_are_leaving=bool(departure),
        )
        for code, rules, kind, host, departure, bet, status, seated in counted
    ]


def left_off(player: Player, seats: list[Listing], remembered: Rules | None) -> LeftOff | None:
    """An unfinished round, else the remembered rules, with any seat that is held under them.

    With none remembered, it is the last round's table or game, or else the newest seat.
    """
    tables = [t for t in reversed(seats) if t.mode.is_recorded and not t.you_are_leaving]
    tables = [t for t in tables if t.kind != TableKind.PUBLIC or player.may_use_public_tables]
    if remembered:
        tables = [t for t in tables if t.awaits_you or game_of(t.rules) == remembered]
    plays = player.plays.select_related("round__table").order_by("-pk")
    last = plays.first() if tables[1:] or not (tables or remembered) else None
    last_code = last.round.table.code if last else ""
    if tables:
        table = max(tables, key=lambda each: (each.awaits_you, each.code == last_code))
        return LeftOff(table.rules, table)
    rules = game_of(last.round.rules) if last else remembered
    return LeftOff(rules, None) if rules else None


def invitation(code: str) -> Invitation | None:
    """Who is playing what at a table, unless it is closed, unknown or a club's."""
    tables = _listings(Q(code=code, closed_at=None) & ~Q(kind=TableKind.CLUB))
    return Invitation(tables[0], names_beside(code)) if tables else None


def names_beside(code: str, player_id: int | None = None) -> list[str]:
    """The names of those seated at a table, from the left, but for one player's."""
    seated = Player.objects.filter(seats__table__code=code).order_by("seats__number")
    return [name for pk, name in seated.values_list("pk", "username") if pk != player_id]


def _listings(condition: Q) -> list[Listing]:
    """The tables that meet a condition."""
    return [
        Listing(
            t.code,
            t.rules,
            highlights(t.rules),
            t.kind,
            str(t.host or ""),
            t.seated,
            allows_bots=t.allows_bots,
        )
        for t in _LISTED.filter(condition)[:MOST_LISTED]
    ]
