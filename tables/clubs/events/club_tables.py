"""Opening and closing a club's tables."""

from contextlib import suppress

from tables.bank.services import check_can_afford_minimum
from tables.clubs.changes import leading
from tables.clubs.models.clubs import Member
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.play.models.tables import Table, TableKind
from tables.play.services import closing, seating

# Enough to seat the largest club.
MOST_TABLES = 40


def open_table(
    leader: Member, rules: Rules, *, allows_hints: bool = True, allows_bots: bool = False
) -> Table:
    """Open a table and seat the leader, under the club's lock so that archiving can't miss it."""
    check_can_afford_minimum(rules, leader.player)
    with leading(leader) as club:
        if club.tables.filter(closed_at=None).count() >= MOST_TABLES:
            raise RefusalError(
                f"This {club.kind} has {MOST_TABLES} open tables, the limit. Close one first.",
                Cause.TOO_MANY_OPEN,
            )
        return seating.open_table(
            host=leader.player,
            rules=rules,
            kind=TableKind.CLUB,
            allows_hints=allows_hints,
            allows_bots=allows_bots,
            club_id=club.pk,
        )


def close_table(code: str) -> None:
    """Close a table, unless it is closed already."""
    with suppress(RefusalError):
        closing.close_table(code)
