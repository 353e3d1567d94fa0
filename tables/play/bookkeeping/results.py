"""What the bookkeeper works from: pending plays with their rounds replayed, and late grades."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from tables.coach.sitting import Ungraded
from tables.common.rows import Rows, shape_of
from tables.engine.errors import RefusalError
from tables.engine.inputs import Decider, Decision
from tables.engine.round import Round
from tables.engine.view import SeatView
from tables.play.models.pending import PendingPlay
from tables.play.models.rounds import DamagedRoundError, RoundRecord
from tables.play.models.tables import Table
from tables.play.modes import mode_of
from tables.strategy.grade_rounds import SeatGrades, grade_seats

log = logging.getLogger(__name__)


class SeatResult(NamedTuple):
    """A pending play and its round. It has each box's `grades`, if the chart gave them all."""

    pending: PendingPlay
    record: RoundRecord
    game: Round
    grades: Mapping[int, SeatGrades]
    is_recorded: bool
    side_cost: float

    @property
    def boxes(self) -> list[SeatView]:
        """The player's boxes, from the left."""
        return self.game.view().boxes(self.pending.seat)

    @property
    def was_attended(self) -> bool:
        """Whether the player made all of their own decisions."""
        return all(
            entry.by == Decider.PLAYER
            for entry in self.game.log
            if isinstance(entry, Decision) and self.game.bets[entry.seat].owner == self.pending.seat
        )


class LateGrades(NamedTuple):
    """The solver's grades, by box, for a round that a sitting has already counted."""

    table_id: int
    player_id: int
    played: Ungraded
    grades: Mapping[int, SeatGrades]


class PendingBatch(NamedTuple):
    """Some pending plays in order, the results of those whose rounds replay, and late grades."""

    pending: list[PendingPlay]
    results: list[SeatResult]
    late: Sequence[LateGrades]

    @property
    def player_ids(self) -> set[int]:
        """Whose they are."""
        return {one.player_id for one in self.pending} | {one.player_id for one in self.late}

    def part_of(self, player_id: int) -> "PendingBatch":
        """One player's share."""
        return PendingBatch(
            [one for one in self.pending if one.player_id == player_id],
            [one for one in self.results if one.pending.player_id == player_id],
            [one for one in self.late if one.player_id == player_id],
        )


def read_batch(
    size: int, late: Sequence[LateGrades], *, leaving_out: Collection[int]
) -> PendingBatch:
    """The oldest pending plays, but for those of some players, with these grades."""
    rows, queue, rounds = Rows(), shape_of(PendingPlay), shape_of(RoundRecord)
    tables, width = Table._meta.db_table, len(queue.names)
    found = rows.query(
        f"SELECT {queue.columns}, {rounds.columns}, kind FROM {queue.table}"
        f" JOIN {rounds.table} ON {rounds.table}.id = {queue.table}.round_id"
        f" JOIN {tables} ON {tables}.id = table_id"
        f" WHERE player_id NOT IN (0{', %s' * len(leaving_out)})"
        f" ORDER BY {queue.table}.id LIMIT %s",
        [*leaving_out, size],
    )
    pending, by_round = [rows.instance(PendingPlay, row) for row in found], defaultdict(list)
    for play, row in zip(pending, found, strict=True):
        by_round[row[width:]].append(play)
    results = [
        result
        for row, plays in by_round.items()
        for result in _results(rows.instance(RoundRecord, row), row[-1], plays)
    ]
    return PendingBatch(pending, sorted(results, key=lambda result: result.pending.pk), late)


def _results(record: RoundRecord, kind: str, plays: list[PendingPlay]) -> Iterator[SeatResult]:
    """Some players' results in a round. One that is damaged has none, and holds up no other."""
    owners = {play.seat for play in plays}
    try:
        game = Round(record.rules, record.bets)
        seats = [seat for seat, bet in game.bets.items() if bet.owner in owners]
        graded = grade_seats(record, seats, solver=None, game=game)
        # Grading has played it out, unless it had no chart or could not read the round.
        game = record.replay() if game.need or any(g.is_damaged for g in graded.values()) else game
        if game.need or not (record.ended_at and set(seats) >= owners):
            raise DamagedRoundError
        # Priced now, so that a damaged count of the shoe is found before anything is written.
        costs = {seat: record.side_cost(game.view(), seat) for seat in seats}
    except (DamagedRoundError, KeyError, RefusalError, TypeError, ValueError):
        log.error("%s is damaged, so it is left out of the history.", record)
        return
    for play in plays:
        boxes = [seat for seat in seats if game.bets[seat].owner == play.seat]
        grades = {box: graded[box] for box in boxes} if graded.keys() >= set(boxes) else {}
        cost = sum(costs[box] for box in boxes)
        yield SeatResult(play, record, game, grades, mode_of(kind).is_recorded, cost)
