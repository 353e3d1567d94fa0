"""Closing tables, voiding rounds, and clearing what a closed table leaves."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, Sum
from django.utils import timezone

from tables.bank.models import EntryKind, LedgerEntry
from tables.engine.errors import Cause, RefusalError
from tables.engine.notices import Notice
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.rounds import RoundRecord, RoundStatus
from tables.play.models.shoes import ShoeRecord
from tables.play.models.sittings import Sitting
from tables.play.models.tables import Departure, Table
from tables.play.services import dealer
from tables.play.services.change import changing
from tables.play.shoes import services as shoes

TABLES_AT_ONCE = 50
CLOSED_TABLES_WAIT = timedelta(hours=1)


def close_table(code: str) -> None:
    """Close a table now. Open hands stand and are paid, and a damaged round is voided."""
    with changing(code, even_if_stopped=True) as live:
        if live.table.closed_at:
            raise RefusalError("This table is already closed.", Cause.CLOSED)
        close(live)


def void_round(code: str) -> None:
    """Call off the round in play at a table, with its side bets, and refund every stake."""
    with changing(code, even_if_stopped=True) as live:
        if not (live.record and live.in_play):
            raise RefusalError("No round is in play at this table.", Cause.NOT_NOW)
        _void(live, live.record)


def close(live: LiveTable) -> None:
    """Send everyone away from a locked table, pay what is owed, and retire its shoes."""
    table = live.table
    for sitter in live.sitters:
        dealer.refund_bet(live, sitter)
        sitter.seat.departure = Departure.LEFT
    if live.record and live.is_damaged:
        _void(live, live.record)
    dealer.advance(live)
    untouched = RoundRecord.objects.filter(pk=table.next_round_id or 0)
    untouched.update(status=RoundStatus.VOID, ended_at=live.now)
    shoes.retire(live, live.shoe)
    shoes.retire(live, live.next_shoe)
    table.closed_at, table.next_round_id = live.now, None
    table.announce(None)


def _void(live: LiveTable, record: RoundRecord) -> None:
    """Refund a round from the ledger, which holds even when the round's own log does not."""
    for sitter in filter(live.has_hand, live.sitters):
        staked, paid = _moved(live, record, sitter)
        live.move_stake(sitter, EntryKind.REFUND, staked, record.pk)
        # A side bet's winnings may have been lost at another table meanwhile.
        live.move_stake(sitter, EntryKind.REVERSAL, -min(paid, sitter.bankroll.balance), record.pk)
        sitter.seat.turn = live.table.version
    record.status, record.ended_at = RoundStatus.VOID, live.now
    shoes.reveal_retired(live)
    # Nobody saw the face-down cards, so nobody could count what is left: start a new shoe.
    shoes.shuffle(live, Notice.VOIDED)
    live.table.round_id = live.record = live.game = None


def _moved(live: LiveTable, record: RoundRecord, sitter: Sitter) -> tuple[int, int]:
    """What a player has staked in a round in play, and what their side bets have been paid."""
    if live.game and sitter.bankroll.is_pretend:
        boxes = live.game.view().boxes(sitter.seat.number)
        return sum(box.staked for box in boxes), sum(box.side_returned for box in boxes)
    sums = LedgerEntry.objects.filter(round=record, bankroll=sitter.bankroll).aggregate(
        total=Sum("amount", default=0),
        paid=Sum("amount", default=0, filter=Q(kind=EntryKind.SIDE_PAYOUT)),
    )
    return sums["paid"] - sums["total"], sums["paid"]


def clear_closed_tables() -> None:
    """Delete the shoes that some closed tables never dealt from, and their sittings."""
    due = Table.objects.filter(
        closed_at__lt=timezone.now() - CLOSED_TABLES_WAIT, next_shoe__isnull=False
    )
    if ids := list(due.values_list("pk", flat=True)[:TABLES_AT_ONCE]):
        with transaction.atomic():
            tables = Table.objects.filter(pk__in=ids)
            tables.update(next_shoe=None, version=F("version") + 1)
            tables.filter(shoe__order="").update(shoe=None)
            # `delete` would search every table for each shoe, through columns with no index.
            ShoeRecord.objects.filter(table_id__in=ids, order="")._raw_delete(tables.db)
            Sitting.objects.filter(table_id__in=ids).delete()
