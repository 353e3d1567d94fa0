"""One command, one transaction: locking, saving and announcing a change to a table."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from tables.accounts.memberships import roll
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import MAX_SEATS
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.sittings import CLOSED
from tables.play.models.tables import Departure, News, Table, TableKind
from tables.play.rooms import LOBBY, table_saved
from tables.play.services import dealer, sittings, standing
from tables.play.services.deadlines import RoundPosition, set_clock
from tables.realtime.hub import announce
from tables.realtime.messages import StaleError

DAMAGED = (
    "This table has stopped, because its round is damaged. "
    "Ask an administrator to void the round, which refunds every stake."
)
log = logging.getLogger(__name__)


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
        if table.closed_at and not even_if_stopped:
            raise RefusalError("This table is closed.", Cause.CLOSED)
        if live.is_damaged and not even_if_stopped:
            raise RefusalError(DAMAGED, Cause.DAMAGED)
        before, listing = RoundPosition(live), _listing(live)
        table.version += 1
        yield live
        standing.enforce(live)
        _clear_seats(live)
        dealer.advance(live)
        _clear_seats(live)
        set_clock(live, before)
        live.save()
        table_saved.send(None, live=live)
        if listing != _listing(live):
            tell_listers(table)


def tell_listers(table: Table) -> None:
    """Have the pages that list a table draw it again, once this change commits."""
    if table.kind == TableKind.PUBLIC:
        announce(LOBBY, "lobby")
    elif table.club_id:
        roll().tell(table.club_id)


def redraw(codes: Iterable[str]) -> None:
    """Have some tables catch up with what changed elsewhere. Call it outside a transaction."""
    for code in list(codes):
        with changing(code, even_if_stopped=True):
            pass


@contextmanager
def unannounced(code: str) -> Iterator[LiveTable]:
    """Lock a table for a change that shows in no frame, and save it."""
    with transaction.atomic():
        live = LiveTable.load(code, lock=True)
        yield live
        live.save()


def seated(live: LiveTable, player_id: int) -> Sitter:
    """This player's seat at the table. Raise `RefusalError` if they have none."""
    sitter = live.sitter(player_id)
    if sitter is None:
        raise RefusalError("You have no seat at this table. Sit down first.", Cause.NOT_SEATED)
    return sitter


def require_host(live: LiveTable, player_id: int, refusal: str) -> None:
    """Refuse in these words, unless this player is the seated host."""
    if live.table.host_id != player_id or live.sitter(player_id) is None:
        raise RefusalError(refusal, Cause.NOT_HOST)


def require_person_as_host(live: LiveTable, player_id: int, refusal: str) -> None:
    """As `require_host`, for a say over who may stay, which a bot never has."""
    require_host(live, player_id, refusal)
    if seated(live, player_id).is_bot:
        raise RefusalError("A bot has no say in who may sit at a table.", Cause.NOT_ALLOWED)


@contextmanager
def answering(code: str, player_id: int, turn: int) -> Iterator[tuple[LiveTable, Sitter]]:
    """A change by a seated player that names their turn, and so can happen only once."""
    with changing(code) as live:
        sitter = seated(live, player_id)
        if turn != sitter.seat.turn:
            raise StaleError
        yield live, sitter
        sitter.seat.turn = live.table.version


def _listing(live: LiveTable) -> tuple[int, bool, bool]:
    """What lists must show at once. A whole club reads its page again, so not for each seat."""
    table, seated = live.table, len(live.sitters)
    shown = seated == MAX_SEATS if table.is_for_club else seated
    return shown, bool(table.closed_at), table.allows_bots


def _clear_seats(live: LiveTable) -> None:
    """Give up the seats of those departing who have no hand, and pass on the host's role."""
    for sitter in [s for s in live.sitters if s.seat.departure and not live.has_hand(s)]:
        live.sitters.remove(sitter)
        live.gone.append(sitter)
        _end_sitting(live, sitter)
        sitter.seat.delete()
        if sitter.bankroll.is_pretend:
            sitter.bankroll.delete()
    staying = [sitter for sitter in live.sitters if not sitter.seat.departure]
    leaders, people = [s for s in staying if s.is_leader], [s for s in staying if not s.is_bot]
    able = [sitter.seat for sitter in leaders or people or staying]
    if able and all(seat.player_id != live.table.host_id for seat in able):
        heir = min(able, key=lambda seat: seat.pk)
        heir.news = _why_host_went(live)
        live.table.host_id = heir.player_id


def _end_sitting(live: LiveTable, sitter: Sitter) -> None:
    """Leave word of why a player has gone, for them to find after a reload too."""
    seat = sitter.seat
    is_closing = live.table.closed_at and seat.parting is not Departure.REMOVED
    sittings.end(live, seat.player_id, CLOSED if is_closing else seat.parting, seat.removal_reason)


def _why_host_went(live: LiveTable) -> News:
    """What became of the host."""
    if (host := live.sitter(live.table.host_id)) and not host.seat.departure:
        return News.HOST_BOT if host.is_bot else News.HOST_LEADS
    seats = (sitter.seat for sitter in live.sitters + live.gone)
    departure = next((seat.departure for seat in seats if seat.player_id == live.table.host_id), "")
    if departure in (Departure.TIMED_OUT, Departure.MISSED_BETS):
        return News.HOST_SILENT
    return News.HOST_LEFT
