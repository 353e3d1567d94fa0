"""Keeping each player's sitting at a locked table: its rounds, and how it ends."""

from collections.abc import Collection
from datetime import timedelta

from tables.coach.remarks import RoundGrades
from tables.coach.sitting import SittingFigures, Ungraded
from tables.engine.inputs import Decider, Decision
from tables.engine.round import Round
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.sittings import Sitting, load_sittings

# A player alone keeps their seat for a day, but after this long away they begin a new sitting.
LONGEST_BREAK = timedelta(hours=2)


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


def add_round(live: LiveTable, game: Round, sitters: list[Sitter]) -> None:
    """Count a settled round. Play by the chart is graded here, and other play by the solver."""
    sittings, view = edit(live, [sitter.seat.player_id for sitter in sitters]), game.view()
    decisions = [entry for entry in game.log if type(entry) is Decision]
    for seat in (sitter.seat for sitter in sitters):
        sitting = sittings[seat.player_id]
        figures = SittingFigures() if is_resting(sitting, live) else sitting.figures
        played = Ungraded(live.table.round_id or 0, seat.number, view.seat(seat.number).net)
        figures.add_round(played)
        if seat.follows_chart:
            deciders = [decision.by for decision in decisions if decision.seat == seat.number]
            own = deciders.count(Decider.PLAYER)
            grades = RoundGrades(own, was_decided_for=own < len(deciders))
            figures.add_grades(played, grades)
        sitting.figures, sitting.version, sitting.played_at = figures, live.table.version, live.now
