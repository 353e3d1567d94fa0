"""Keeping each player's sitting at a locked table: its rounds, and how it ends."""

from collections import deque
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction

from tables.coach.remarks import RoundGrades
from tables.coach.sitting import SittingFigures, Ungraded
from tables.engine.view import RoundView
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.rounds import RoundRecord
from tables.play.models.sittings import Sitting, load_sittings
from tables.strategy.grade_rounds import SeatGrades, grade_seats

# A player alone keeps their seat for a day, but after this long away they begin a new sitting.
LONGEST_BREAK = timedelta(hours=2)
# Grades by round and seat, which the history's grader takes each second. Any that are lost, in a
# crash or past this limit, it works out again.
FOR_HISTORY: deque[tuple[int, int, SeatGrades]] = deque(maxlen=2000)


def edit(live: LiveTable, player_ids: Collection[int]) -> dict[int, Sitting]:
    """These players' sittings, to be changed, saved with the table and announced."""
    if new := [player_id for player_id in player_ids if player_id not in live.sittings]:
        stored = load_sittings(live.rows, live.table.pk, new)
        for player_id in new:
            sitting = stored.get(player_id) or live.rows.create(
                Sitting(table_id=live.table.pk, player_id=player_id)
            )
            sitting.revision += 1
            live.sittings[player_id] = sitting
    return live.sittings


def begin(live: LiveTable, player_id: int) -> None:
    """Start a new sitting for someone who has just sat down."""
    sitting = edit(live, [player_id])[player_id]
    sitting.figures_json = sitting.ending = sitting.removal_reason = ""
    sitting.played_at = None


def end(live: LiveTable, player_id: int, ending: str, removal_reason: str = "") -> None:
    """Note how a sitting ends."""
    sitting = edit(live, [player_id])[player_id]
    sitting.ending, sitting.removal_reason = str(ending), removal_reason


def is_resting(sitting: Sitting, live: LiveTable) -> bool:
    """Whether a player has been away for so long that their next round begins a new sitting."""
    return sitting.played_at is not None and live.now - sitting.played_at > LONGEST_BREAK


def add_round(live: LiveTable, record: RoundRecord, view: RoundView, sitters: list[Sitter]) -> None:
    """Count a settled round. Play by the chart is graded at once, and other play soon after."""
    sittings = edit(live, [sitter.seat.player_id for sitter in sitters])
    graded = grade_seats(record, [sitter.seat.number for sitter in sitters], solver=None)
    for seat in (sitter.seat for sitter in sitters):
        sitting = sittings[seat.player_id]
        figures = SittingFigures() if is_resting(sitting, live) else sitting.figures
        played = Ungraded(record.pk, seat.number, view.seat(seat.number).net)
        figures.add_round(played)
        if seat.number in graded:
            add_grades(live, figures, played, graded[seat.number])
        sitting.figures, sitting.version, sitting.played_at = figures, live.table.version, live.now


def add_grades(
    live: LiveTable, figures: SittingFigures, played: Ungraded, seat: SeatGrades
) -> None:
    """Add a round's grades to a sitting's figures, and once that is committed, to the history."""
    figures.add_grades(played, RoundGrades.of(seat.grades))
    if live.table.mode.is_recorded:
        transaction.on_commit(lambda: FOR_HISTORY.append((played.round_id, played.seat, seat)))
