"""Keeping the books of settled rounds, a batch at a time.

One transaction takes plays off the queue and writes all that follows from them. So each counts
once, however many bookkeepers run and whenever one is killed.
"""

import logging
import time
from collections import defaultdict, deque
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError, transaction
from django.dispatch import Signal

from tables.accounts.models import lock_players
from tables.bank.models import Bankroll
from tables.common.job_threads import JobThread
from tables.common.rows import Rows, marks
from tables.play.bookkeeping.results import LateGrades, PendingBatch, SeatResult, read_batch
from tables.play.bookkeeping.sittings import add_to_sittings
from tables.play.models.pending import PendingPlay
from tables.strategy.my_game import remember_played

# On SQLite a batch holds up every table while it is written.
BATCH = 40
# A line that needs the solver takes two batches, and is due within a second.
PAUSE_SECONDS = 0.25
RETRY_SECONDS = 60
# Sent inside a batch's transaction, with its `rows`, `results` and `late` grades. Their players
# and bankrolls are locked.
keeping_books = Signal()
# Any that are lost, in a crash or past this limit, are worked out again.
LATE_GRADES: deque[LateGrades] = deque(maxlen=2000)

_QUEUE = PendingPlay._meta.db_table
# When each player whose books failed may be tried again.
_put_off: dict[int, float] = {}
log = logging.getLogger(__name__)


def keep_books(late: Sequence[LateGrades] = ()) -> bool:
    """Do one batch, with these grades too, and say whether there may be more."""
    batch = read_batch(BATCH, late, leaving_out=_put_off_players())
    if batch.player_ids:
        _write_what_can_be(batch)
    return len(batch.pending) == BATCH


def catch_up(player_id: int | None = None) -> bool:
    """Keep the books of this player's finished rounds, or anyone's, and say whether any waited."""
    own = f" WHERE round_id IN (SELECT round_id FROM {_QUEUE} WHERE player_id = %s)"
    rows, owner = Rows(), [player_id] if player_id else []
    [(last,)] = rows.query(f"SELECT MAX(id) FROM {_QUEUE}{own if owner else ''}", owner)
    waiting = f"SELECT DISTINCT player_id FROM {_QUEUE} WHERE id <= %s"
    while last and {pk for (pk,) in rows.query(waiting, [last])} - _put_off_players():
        keep_books()
    return bool(last)


def keep_books_with_late_grades() -> bool:
    """Do a server's own batch. Grades leave their queue only once they are stored."""
    late = list(LATE_GRADES)[:BATCH]
    has_more = keep_books(late)
    for _ in late:
        LATE_GRADES.popleft()
    return has_more or len(late) == BATCH


BOOKKEEPER = JobThread("Bookkeeping", keep_books_with_late_grades)


async def wake_bookkeeper() -> None:
    """Have this server's bookkeeper look for work."""
    BOOKKEEPER.wake()


def _put_off_players() -> set[int]:
    """Those whose books failed a moment ago."""
    return {pk for pk, until in _put_off.copy().items() if until > time.monotonic()}


def _write_what_can_be(batch: PendingBatch) -> None:
    """Write a batch. A player with a damaged row keeps their plays queued, and holds up nobody."""
    try:
        _write(batch)
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        first, *others = batch.player_ids
        if others:
            for player_id in batch.player_ids:
                _write_what_can_be(batch.part_of(player_id))
        else:
            log.exception("The history of player %s waits. Run `manage.py rebuild`.", first)
            _put_off[first] = time.monotonic() + RETRY_SECONDS


@transaction.atomic
def _write(batch: PendingBatch) -> None:
    """Write a batch, but for the plays that another bookkeeper has taken meanwhile."""
    rows, ids, late = Rows(), [pending.pk for pending in batch.pending], batch.late
    lock_players(batch.player_ids)
    bankrolls = _lock_bankrolls(rows, batch)
    claim = f"DELETE FROM {_QUEUE} WHERE id IN ({marks(len(ids))}) RETURNING id"
    claimed = {pk for (pk,) in rows.query(claim, ids)}
    results = [result for result in batch.results if result.pending.pk in claimed]
    for result in results:
        if bankroll := bankrolls.get(result.pending.bankroll_id):
            for box in result.boxes:
                bankroll.tally = bankroll.tally.plus(result.game.view().tally(box.seat))
    add_to_sittings(rows, results, late)
    _remember_rules(rows, results)
    keeping_books.send(None, rows=rows, results=results, late=late)
    rows.flush()


def _remember_rules(rows: Rows, results: list[SeatResult]) -> None:
    """Have each player's pages open on the rules of their latest round at a real table.

    One that the table finished for them is left out, as they may have chosen others since.
    """
    latest = {
        result.pending.player_id: result.record.rules
        for result in results
        if result.is_recorded and result.was_attended
    }
    players = defaultdict(list)
    for player_id, rules in latest.items():
        players[rules].append(player_id)
    for rules, player_ids in players.items():
        remember_played(rows, player_ids, rules)


def _lock_bankrolls(rows: Rows, batch: PendingBatch) -> dict[int, Bankroll]:
    """A batch's bankrolls, by id. Where rows have locks, all of its players' are locked too.

    A table locks its bankrolls in the same order before any sitting, so the two can't deadlock.
    """
    ids = {pending.bankroll_id for pending in batch.pending}
    owners = batch.player_ids if rows.lock_clause(Bankroll) else ()
    where = f"id IN ({marks(len(ids))}) OR player_id IN ({marks(len(owners))}) ORDER BY id"
    return {row.pk: row for row in rows.select(Bankroll, where, [*ids, *owners], lock=True)}
