"""What a host decides: who is removed or let back, and whether bots and computer players sit.

A computer player is only a seat number on the table and on each round that it is dealt into. With
no account, bankroll or result of its own, no statistic can count it.
"""

from collections.abc import Collection

from tables.accounts.bots import check_bots_allowed
from tables.accounts.models import Player
from tables.common.case_folding import name_key
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import MAX_SEATS
from tables.play.access import leads_its_club, members_among
from tables.play.chat.services import tidy_line
from tables.play.live_table import LiveTable
from tables.play.models.sittings import LET_BACK
from tables.play.models.tables import Departure, News, Table
from tables.play.pupils import allowed_to
from tables.play.services import sittings
from tables.play.services.change import changing, require_host, require_person_as_host, seated
from tables.play.services.dealer import send_off

REASON_LENGTH = 200


def remove_player(*, code: str, player_id: int, name: str, reason: str = "") -> None:
    """Bar someone from seat and chat, once their hands are settled. A repeat does nothing."""
    reason = tidy_line(reason)
    if len(reason) > REASON_LENGTH:
        raise RefusalError(
            f"A reason holds {REASON_LENGTH} characters, and that is {len(reason)}.", Cause.TOO_LONG
        )
    with changing(code) as live:
        require_person_as_host(live, player_id, "Only the host may remove a player.")
        unwanted = _id_of(live.table, name)
        if unwanted == player_id:
            raise RefusalError("To give up your own seat, press Leave.", Cause.NOT_ALLOWED)
        if leads_its_club(live.table, unwanted):
            raise RefusalError(
                "A leader or a teacher can't be removed from their own table.", Cause.NOT_ALLOWED
            )
        if not live.table.barred.filter(pk=unwanted).exists():
            _bar(live, unwanted, _reason_to_pass(live, player_id, unwanted, reason))


def let_back(*, code: str, player_id: int, name: str) -> None:
    """Let someone who was removed sit and chat again. A repeat does nothing."""
    with changing(code) as live:
        require_person_as_host(live, player_id, "Only the host may let a player back.")
        welcome = _id_of(live.table, name)
        if not live.table.barred.filter(pk=welcome).exists():
            return
        live.table.barred.remove(welcome)
        sitter = live.sitter(welcome)
        if sitter is None:
            sittings.end(live, welcome, LET_BACK)
        else:
            sitter.seat.news = sitter.seat.removal_reason = ""
            if sitter.seat.departure == Departure.REMOVED:
                sitter.seat.departure = ""


def allow_bots(*, code: str, player_id: int, allowed: bool) -> None:
    """Have the host let bots sit down, or send them off."""
    with changing(code) as live:
        require_person_as_host(live, player_id, "Only the host may allow bots.")
        if allowed:
            check_bots_allowed()
        live.table.allows_bots = allowed


def barred_names(*, code: str, player_id: int) -> list[str]:
    """The names of those removed from a table, which only its host may read."""
    live = LiveTable.load(code)
    require_host(live, player_id, "Only the host may see who was removed.")
    return names_barred_from(live.table)


def names_barred_from(table: Table) -> list[str]:
    """The names of those removed from a table, in order."""
    barred = dict(table.barred.order_by("name_key").values_list("pk", "username"))
    if not table.is_for_club:
        return list(barred.values())
    members = members_among(table, barred).values()
    return sorted((member.name for member in members if not member.is_leader), key=name_key)


def _id_of(table: Table, name: str) -> int:
    """The id of the player who goes by this name at a table, or 0."""
    if not table.is_for_club:
        return Player.objects.named(name).values_list("pk", flat=True).first() or 0
    known = {*table.barred.values_list("pk", flat=True)}
    for rows in (table.seats, table.chat_lines):
        known.update(rows.values_list("player", flat=True))
    members = members_among(table, known).items()
    return next((pk for pk, member in members if name_key(member.name) == name_key(name)), 0)


def _reason_to_pass(live: LiveTable, host_id: int, player_id: int, reason: str) -> str:
    """A host's reason, unless it would be chat to or from a pupil who has none. A leader's goes."""
    may_chat = all(allowed.chat for allowed in allowed_to([host_id, player_id]).values())
    return reason if may_chat or leads_its_club(live.table, host_id) else ""


def _bar(live: LiveTable, player_id: int, reason: str) -> None:
    """Bar someone who is seated or has spoken, with their bots, and leave them word of why."""
    sitter = live.sitter(player_id)
    if sitter is None and not live.table.chat_lines.filter(player_id=player_id).exists():
        raise RefusalError(
            "Nobody of that name is seated here, or has spoken here.", Cause.NO_SUCH_PLAYER
        )
    live.table.barred.add(player_id)
    for bot in live.table.seats.filter(player__owner=player_id, departure="").values("player"):
        send_off(live, seated(live, bot["player"]), Departure.REMOVED)
    if sitter is None:
        sittings.end(live, player_id, Departure.REMOVED, reason)
    else:
        sitter.seat.news, sitter.seat.removal_reason = News.REMOVED, reason
        if not sitter.seat.departure:
            send_off(live, sitter, Departure.REMOVED)


def add_computers(*, code: str, player_id: int, seats: Collection[int] | None = None) -> None:
    """Have the host put computer players in these seats from the next deal, or in all free ones."""
    with changing(code) as live:
        require_host(live, player_id, "Only the host may add computer players.")
        table, free = live.table, live.free_seats
        wanted = set(free if seats is None else seats) - set(table.computers)
        for seat in wanted - set(free):
            _check_number(seat)
            raise RefusalError(f"Seat {seat + 1} is taken.", Cause.SEAT_TAKEN)
        table.computers = (*table.computers, *wanted)


def add_computer(*, code: str, player_id: int) -> None:
    """Have the host put a computer player in the leftmost free seat."""
    with changing(code) as live:
        require_host(live, player_id, "Only the host may add computer players.")
        if not live.free_seats:
            raise RefusalError(f"All {MAX_SEATS} seats are taken.", Cause.FULL)
        live.table.computers = (*live.table.computers, live.free_seats[0])


def remove_computers(*, code: str, player_id: int, seat: int | None = None) -> None:
    """Have the host take away one computer player, or all. Any hands of theirs are played out."""
    with changing(code) as live:
        require_host(live, player_id, "Only the host may remove computer players.")
        if seat is not None:
            _check_number(seat)
        live.table.computers = tuple(n for n in live.table.computers if seat not in (None, n))


def _check_number(seat: int) -> None:
    """Refuse a seat that no table has."""
    if seat not in range(MAX_SEATS):
        raise RefusalError(f"Seats are numbered from 0 to {MAX_SEATS - 1}.", Cause.BAD_MESSAGE)
