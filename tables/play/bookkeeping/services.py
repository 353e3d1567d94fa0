"""Keeping the books of settled rounds, a batch at a time.

One transaction takes plays off the queue and writes all that follows from them. So each counts
once, however many bookkeepers run and whenever one is killed.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.dispatch import Signal

from tables.accounts.models import lock_players
from tables.bank.models import Bankroll
from tables.coach.remarks import RoundGrades
from tables.coach.sitting import SittingFigures, Ungraded
from tables.common.job_threads import JobThread
from tables.common.rows import Rows, marks
from tables.play.bookkeeping.results import LateGrades, SeatResult, read_results
from tables.play.coach.notes import Addressee, load_addressees, notes_to
from tables.play.models.pending import PendingPlay
from tables.play.models.sittings import Sitting
from tables.play.rooms import table_room
from tables.realtime.hub import Message, announce

# On SQLite a batch holds up every table while it is written.
BATCH = 40
# A line that needs the solver takes two batches, and is due within a second.
PAUSE_SECONDS = 0.25
# Sent inside a batch's transaction, with its `rows`, `results` and `late` grades. Their players
# and bankrolls are locked.
keeping_books = Signal()
# Any that are lost, in a crash or past this limit, are worked out again.
LATE_GRADES: deque[LateGrades] = deque(maxlen=2000)

_QUEUE = PendingPlay._meta.db_table


def keep_books(late: Sequence[LateGrades] = ()) -> bool:
    """Do one batch, with these grades too, and say whether there may be more."""
    ids, results = read_results(BATCH)
    if ids or late:
        _write(ids, results, late)
    return len(ids) == BATCH


def catch_up(player_id: int | None = None) -> None:
    """Keep the books of every round that this player, or anyone, has finished so far."""
    own = f" WHERE round_id IN (SELECT round_id FROM {_QUEUE} WHERE player_id = %s)"
    rows, owner = Rows(), [player_id] if player_id else []
    [(last,)] = rows.query(f"SELECT MAX(id) FROM {_QUEUE}{own if owner else ''}", owner)
    while last and rows.query(f"SELECT 1 FROM {_QUEUE} WHERE id <= %s LIMIT 1", [last]):
        keep_books()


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


@transaction.atomic
def _write(ids: list[int], results: list[SeatResult], late: Sequence[LateGrades]) -> None:
    """Write a batch, but for the plays that another bookkeeper has taken meanwhile."""
    rows = Rows()
    players = {result.pending.player_id for result in results} | {one.player_id for one in late}
    lock_players(players)
    bankrolls = _lock_bankrolls(rows, players, {result.pending.bankroll_id for result in results})
    claim = f"DELETE FROM {_QUEUE} WHERE id IN ({marks(len(ids))}) RETURNING id"
    claimed = {pk for (pk,) in rows.query(claim, ids)} if ids else set()
    results = [result for result in results if result.pending.pk in claimed]
    for pending, _, game, *_ in results:
        if bankroll := bankrolls.get(pending.bankroll_id):
            bankroll.tally = bankroll.tally.plus(game.view().tally(pending.seat))
    _add_to_sittings(rows, results, late)
    keeping_books.send(None, rows=rows, results=results, late=late)
    rows.flush()


def _lock_bankrolls(rows: Rows, player_ids: set[int], ids: set[int]) -> dict[int, Bankroll]:
    """Some bankrolls, by id. Where rows have locks, all of these players' are locked too.

    A table locks its bankrolls in the same order before any sitting, so the two can't deadlock.
    """
    owners = player_ids if rows.lock_clause(Bankroll) else ()
    where = f"id IN ({marks(len(ids))}) OR player_id IN ({marks(len(owners))}) ORDER BY id"
    return {row.pk: row for row in rows.select(Bankroll, where, [*ids, *owners], lock=True)}


def _add_to_sittings(rows: Rows, results: list[SeatResult], late: Sequence[LateGrades]) -> None:
    """Count rounds and grades in their sittings, and send each player their note."""
    rounds, grades = defaultdict(list), defaultdict(list)
    for result in results:
        rounds[result.record.table_id, result.pending.player_id].append(result)
    for one in late:
        grades[one.table_id, one.player_id].append(one)
    changed: dict[str, list[tuple[Addressee, SittingFigures]]] = defaultdict(list)
    for addressee in load_addressees(rows, rounds.keys() | grades.keys(), lock=True):
        sitting = addressee.sitting
        key, figures = (sitting.table_id, sitting.player_id), sitting.figures
        for one in grades[key]:
            figures.add_grades(one.played, RoundGrades.of(one.grades.grades))
        for result in rounds[key]:
            figures = _with_round(sitting, figures, result)
        sitting.figures = figures
        sitting.revision += 1
        changed[addressee.code].append((addressee, figures))
    for code, at_table in changed.items():
        announce(table_room(code), "notes", partial(_notes_message, at_table))


def _notes_message(at_table: list[tuple[Addressee, SittingFigures]]) -> Message:
    """The notes on some sittings at one table."""
    return {"notes": notes_to(at_table)}


def _with_round(sitting: Sitting, figures: SittingFigures, result: SeatResult) -> SittingFigures:
    """A sitting's figures with one more round, unless that was played before the sitting began."""
    pending, record = result.pending, result.record
    assert record.ended_at is not None
    if pending.version > sitting.version:
        figures = SittingFigures() if sitting.has_lapsed(record.ended_at) else figures
        played = Ungraded(record.pk, pending.seat, result.game.view().seat(pending.seat).net)
        figures.add_round(played)
        if result.grades:
            figures.add_grades(played, RoundGrades.of(result.grades.grades))
        sitting.version, sitting.played_at = pending.version, record.ended_at
    return figures
