"""Adding and removing computer players. `dealer` plays their hands.

A computer player is only a seat number on the table and on each round that it is dealt into. With
no account, bankroll or result of its own, no statistic can count it.
"""

from collections.abc import Collection

from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import MAX_SEATS
from tables.services.change import changing, hosting


def add(*, code: str, player_id: int, seats: Collection[int] | None = None) -> None:
    """Have the host put computer players in these seats from the next deal, or in all free ones."""
    with changing(code) as live:
        hosting(live, player_id, "add computer players")
        table, free = live.table, live.free_seats
        wanted = set(free if seats is None else seats) - set(table.computers)
        for seat in wanted - set(free):
            _check_number(seat)
            raise RefusalError(f"Seat {seat + 1} is taken.", Cause.SEAT_TAKEN)
        table.computers = (*table.computers, *wanted)


def add_one(*, code: str, player_id: int) -> None:
    """Have the host put a computer player in the leftmost free seat."""
    with changing(code) as live:
        hosting(live, player_id, "add computer players")
        if not live.free_seats:
            raise RefusalError(f"All {MAX_SEATS} seats are taken.", Cause.FULL)
        live.table.computers = (*live.table.computers, live.free_seats[0])


def remove(*, code: str, player_id: int, seat: int | None = None) -> None:
    """Have the host take away one computer player, or all. Any hands of theirs are played out."""
    with changing(code) as live:
        hosting(live, player_id, "remove computer players")
        if seat is not None:
            _check_number(seat)
        live.table.computers = tuple(n for n in live.table.computers if seat not in (None, n))


def _check_number(seat: int) -> None:
    """Refuse a seat that no table has."""
    if seat not in range(MAX_SEATS):
        raise RefusalError(f"Seats are numbered from 0 to {MAX_SEATS - 1}.", Cause.BAD_MESSAGE)
