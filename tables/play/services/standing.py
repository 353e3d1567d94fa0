"""Keeping a table's seats in step with its club's roll, and with what teachers and hosts allow.

The first two change outside the table's lock. So every change to a table checks them again, and
a signal that came too early, or was lost with its server, leaves nobody seated who may not be.
"""

from tables.play.live_table import LiveTable
from tables.play.models.tables import Departure, News, TableKind
from tables.play.services.dealer import refund_bet, send_off


def enforce(live: LiveTable) -> None:
    """Send off those who may no longer sit here, and return bets that are no longer allowed."""
    is_public = live.table.kind == TableKind.PUBLIC
    for sitter in [each for each in live.sitters if not each.seat.is_absent]:
        seat, allowed = sitter.seat, sitter.allowed
        if sitter.is_outsider:
            send_off(live, sitter, Departure.LEFT_CLUB)
        elif is_public and not allowed.public_tables:
            send_off(live, sitter, Departure.NOT_PUBLIC)
        elif not allowed.side_bets and any(box.sides for box in seat.boxes.values()):
            refund_bet(live, sitter)
            seat.news, seat.turn = News.SIDE_BETS_OFF, live.table.version
    for sitter in live.sitters:
        if sitter.is_bot and not (sitter.seat.is_absent or live.seats_bots):
            send_off(live, sitter, Departure.NO_BOTS)
