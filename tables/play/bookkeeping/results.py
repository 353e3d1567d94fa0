"""What the bookkeeper works from: pending plays with their rounds replayed, and late grades."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tables.coach.sitting import Ungraded
from tables.common.rows import Rows, shape_of
from tables.engine.round import Round
from tables.play.models.pending import PendingPlay
from tables.play.models.rounds import DamagedRoundError, RoundRecord
from tables.play.models.tables import Table
from tables.play.modes import mode_of
from tables.strategy.grade_rounds import SeatGrades, grade_seats

log = logging.getLogger(__name__)


class SeatResult(NamedTuple):
    """A pending play and its round. It has `grades` if the chart alone could give them."""

    pending: PendingPlay
    record: RoundRecord
    game: Round
    grades: SeatGrades | None
    is_recorded: bool


class LateGrades(NamedTuple):
    """The solver's grades for a round that a sitting has already counted."""

    table_id: int
    player_id: int
    played: Ungraded
    grades: SeatGrades


def read_results(limit: int) -> tuple[list[int], list[SeatResult]]:
    """The ids of the oldest pending plays, and the results of those whose rounds replay."""
    rows, pending, rounds = Rows(), shape_of(PendingPlay), shape_of(RoundRecord)
    tables, width = Table._meta.db_table, len(pending.names)
    found = rows.query(
        f"SELECT {pending.columns}, {rounds.columns}, kind FROM {pending.table}"
        f" JOIN {rounds.table} ON {rounds.table}.id = {pending.table}.round_id"
        f" JOIN {tables} ON {tables}.id = table_id ORDER BY {pending.table}.id LIMIT %s",
        [limit],
    )
    by_round = defaultdict(list)
    for row in found:
        by_round[row[width:]].append(rows.instance(PendingPlay, row))
    results = [
        result
        for row, plays in by_round.items()
        for result in _results(rows.instance(RoundRecord, row), row[-1], plays)
    ]
    return [row[0] for row in found], sorted(results, key=lambda result: result.pending.pk)


def _results(record: RoundRecord, kind: str, plays: list[PendingPlay]) -> Iterator[SeatResult]:
    """The results of some seats in a round. One that is damaged has none, and holds up no other."""
    seats = [play.seat for play in plays]
    try:
        game = record.replay()
        if game.need or not (record.ended_at and game.bets.keys() >= set(seats)):
            raise DamagedRoundError
    except DamagedRoundError:
        log.error("%s is damaged, so it is left out of the history.", record)
        return
    graded = grade_seats(record, seats, solver=None)
    for play in plays:
        yield SeatResult(play, record, game, graded.get(play.seat), mode_of(kind).is_recorded)
