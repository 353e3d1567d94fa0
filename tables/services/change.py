"""One command, one transaction: the frame around every change to a table."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from tables.engine.errors import RefusalError
from tables.models import TableKind
from tables.models.live_table import LiveTable, Sitter
from tables.services import dealer
from tables.services.announce import announce, lobby_changed, table_changed
from tables.services.deadlines import Progress, wind_clock

DAMAGED = (
    "This table has stopped, because its round is damaged. "
    "Ask an administrator to void the round, which refunds every stake."
)
log = logging.getLogger(__name__)


class StaleError(Exception):
    """A command answered a question that has since been answered. It changed nothing."""


@contextmanager
def changing(code: str, *, even_if_stopped: bool = False) -> Iterator[LiveTable]:
    """Lock a table for a change; then let the dealer act, save it all, and announce it.

    An exception undoes everything. A closed or damaged table refuses unless `even_if_stopped`.
    """
    with transaction.atomic():
        live = LiveTable.load(code, lock=True)
        table = live.table
        if live.is_damaged:
            log.error("Round %s is damaged, so its table has stopped.", table.round_id)
        if not even_if_stopped and (table.closed_at or live.is_damaged):
            raise RefusalError("This table is closed." if table.closed_at else DAMAGED)
        before, listing = Progress(live), (len(live.sitters), table.closed_at)
        table.version += 1
        yield live
        _clear_seats(live)
        dealer.advance(live)
        _clear_seats(live)
        wind_clock(live, before)
        live.rows.flush()
        announce(table_changed, live=live)
        if table.kind == TableKind.PUBLIC and listing != (len(live.sitters), table.closed_at):
            announce(lobby_changed)


def seated(live: LiveTable, player_id: int) -> Sitter:
    """The place of a player who needs one for what they asked."""
    sitter = live.sitter(player_id)
    if sitter is None:
        raise RefusalError("You have no seat at this table. Sit down first.")
    return sitter


def hosting(live: LiveTable, player_id: int, deed: str) -> None:
    """Refuse a deed to anyone but the seated host."""
    if live.table.host_id != player_id or live.sitter(player_id) is None:
        raise RefusalError(f"Only the host may {deed}.")


@contextmanager
def answering(code: str, player_id: int, turn: int) -> Iterator[tuple[LiveTable, Sitter]]:
    """A change by a seated player that names their turn, and so can happen only once."""
    with changing(code) as live:
        sitter = seated(live, player_id)
        if turn != sitter.seat.turn:
            raise StaleError
        yield live, sitter
        sitter.seat.turn = live.table.version


def _clear_seats(live: LiveTable) -> None:
    """Give up the seats of those departing who have no hand, and pass on the host's role."""
    for sitter in [s for s in live.sitters if s.seat.departure and not live.has_hand(s)]:
        live.sitters.remove(sitter)
        live.gone.append(sitter)
        sitter.seat.delete()
        if sitter.bankroll.is_pretend:
            sitter.bankroll.delete()
    staying = [sitter.seat for sitter in live.sitters if not sitter.seat.departure]
    if staying and all(seat.player_id != live.table.host_id for seat in staying):
        live.table.host_id = min(staying, key=lambda seat: seat.pk).player_id
