"""Adding the bookkeeper's batch to its players' history, in prepared SQL.

Every row written here belongs to a player or bankroll that is locked, so none needs a lock.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from tables.common.rows import Rows, marks
from tables.engine.round import Round
from tables.history.grading.storing import PlayGrades, add_grades, claim
from tables.history.models.plays import Play, PlayKind
from tables.history.models.summaries import BLOCK_SIZES, Block, Standing
from tables.history.recount import Boards
from tables.play.bookkeeping.results import LateGrades, SeatResult
from tables.play.bookkeeping.services import keeping_books
from tables.play.models.pending import PendingPlay
from tables.play.models.rounds import RoundRecord

_NEXT_NUMBER = (
    f"(SELECT COALESCE(MAX(number) + 1, 0) FROM {Play._meta.db_table}"
    " WHERE player_id = %s AND currency = %s)"
)
_STANDING_KEY = ("player_id", "rules_key", "week", "currency")
_STANDING_SUMS = ("rounds", "staked", "net", "bets")
_ADD_TO_STANDING = f"ON CONFLICT ({', '.join(_STANDING_KEY)}) DO UPDATE SET " + ", ".join(
    f"{name} = stored.{name} + excluded.{name}" for name in _STANDING_SUMS
)


@receiver(keeping_books)
def record_plays(rows: Rows, results: list[SeatResult], late: list[LateGrades], **_: Any) -> None:
    """Store each box's result and all the grades that are known, with their summaries."""
    plays, graded = [], []
    for result in (result for result in results if result.is_recorded):
        for play in plays_of(result.pending, result.record, result.game):
            plays.append(play)
            if result.grades:
                play.is_graded = True
                graded.append(PlayGrades.of(play, result.grades[play.seat]))
    if plays:
        _add_plays(rows, plays)
    add_grades(graded + _claim_late(rows, late))


def plays_of(pending: PendingPlay, record: RoundRecord, game: Round) -> list[Play]:
    """The results of a player's boxes as the history stores them, but for their numbers."""
    view = game.view()
    plays = [Play.of(record, view, game.log, box.seat) for box in view.boxes(pending.seat)]
    for play in plays:
        play.player_id, play.balance = pending.player_id, pending.balance
    return plays


def _add_plays(rows: Rows, plays: list[Play]) -> None:
    """Store some plays, which are in order, and count them in every summary."""
    _number(rows, plays)
    stored = rows.insert_instances(plays, "RETURNING round_id, seat, id")
    ids = {(round_id, seat): pk for round_id, seat, pk in stored}
    for play in plays:
        play.pk = ids[play.round_id, play.seat]
        _close_blocks(rows, play)
    kinds = list({(play.player_id, play.rules_key, play.marks) for play in plays})
    columns = "player_id", "rules_key", "marks"
    rows.insert(PlayKind._meta.db_table, columns, kinds, "ON CONFLICT DO NOTHING")
    _add_to_standings(rows, plays)


def _number(rows: Rows, plays: list[Play]) -> None:
    """Give each play the next number of its player and currency."""
    owners = list({(play.player_id, play.currency) for play in plays})
    sql = f"SELECT {', '.join([_NEXT_NUMBER] * len(owners))}"
    [found] = rows.query(sql, [value for owner in owners for value in owner])
    numbers = dict(zip(owners, found, strict=True))
    for play in plays:
        play.number = numbers[play.player_id, play.currency]
        numbers[play.player_id, play.currency] += 1


def _add_to_standings(rows: Rows, plays: list[Play]) -> None:
    """Count some plays in their week's and in the all-time standings."""
    boards: dict[int | None, Boards] = defaultdict(Boards)
    for play in plays:
        boards[play.player_id].add(play)
    additions = [
        (player_id, key, week.isoformat(), currency, sums.played, sums.staked, sums.net, sums.bets)
        for player_id, own in boards.items()
        for (key, currency, week), sums in own.totals.items()
    ]
    columns = *_STANDING_KEY, *_STANDING_SUMS
    rows.insert(Standing._meta.db_table, columns, additions, _ADD_TO_STANDING)


def _claim_late(rows: Rows, late: list[LateGrades]) -> list[PlayGrades]:
    """Mark as graded the plays that late grades are for, unless a grader has come first."""
    if not late:
        return []
    grades = {(one.played.round_id, seat): own for one in late for seat, own in one.grades.items()}
    where = f"round_id IN ({marks(len(grades))})"
    found = rows.select(Play, where, [round_id for round_id, _ in grades])
    plays = {play.pk: play for play in found if (play.round_id, play.seat) in grades}
    claimed = [plays[pk] for pk in claim(list(plays))]
    return [PlayGrades.of(play, grades[play.round_id, play.seat]) for play in claimed]


def _close_blocks(rows: Rows, play: Play) -> None:
    """Summarise each block that this stored play completes."""
    end, owner = play.number + 1, "player_id = %s AND currency = %s"
    smaller = 0
    for size in [size for size in BLOCK_SIZES if end % size == 0]:
        span = [play.player_id, play.currency, end - size, play.number]
        parts: Sequence[Play] | Sequence[Block]
        if smaller:
            where = f'{owner} AND "first" BETWEEN %s AND %s AND size = %s ORDER BY "first"'
            parts = rows.select(Block, where, [*span, smaller])
        else:
            parts = rows.select(Play, f"{owner} AND number BETWEEN %s AND %s ORDER BY number", span)
        rows.insert_instances([Block.of(parts)])
        smaller = size
