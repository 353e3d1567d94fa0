"""Counting a batch in its players' sittings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from tables.coach.remarks import RoundGrades
from tables.coach.sitting import SideFigures, SittingFigures, Ungraded
from tables.common.rows import Rows
from tables.play.bookkeeping.notes import Addressee, load_addressees, notes_to
from tables.play.bookkeeping.results import LateGrades, SeatResult
from tables.play.models.sittings import Sitting
from tables.play.rooms import table_room
from tables.realtime.hub import Message, announce
from tables.strategy.grade_rounds import SeatGrades


def add_to_sittings(rows: Rows, results: list[SeatResult], late: Sequence[LateGrades]) -> None:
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
            figures.add_grades(one.played, _over_boxes(one.grades))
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


def _over_boxes(grades: Mapping[int, SeatGrades]) -> RoundGrades:
    """How a player played a round, on all of their boxes."""
    return RoundGrades.of([grade for box in grades.values() for grade in box.grades])


def _with_round(sitting: Sitting, figures: SittingFigures, result: SeatResult) -> SittingFigures:
    """A sitting's figures with one more round, unless that was played before the sitting began."""
    pending, record = result.pending, result.record
    assert record.ended_at is not None
    if pending.version > sitting.version:
        figures = SittingFigures() if sitting.has_lapsed(record.ended_at) else figures
        boxes = result.boxes
        sides = SideFigures(
            sum(box.side_staked for box in boxes),
            sum(box.side_net for box in boxes),
            result.side_cost,
        )
        played = Ungraded(record.pk, pending.seat, sum(box.net for box in boxes) - sides.net)
        figures.add_round(played, sides)
        if result.grades:
            figures.add_grades(played, _over_boxes(result.grades))
        sitting.version, sitting.played_at = pending.version, record.ended_at
    return figures
