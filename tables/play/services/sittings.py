"""How a sitting begins and ends, at a locked table. The bookkeeper adds its rounds."""

from tables.play.live_table import LiveTable
from tables.play.models.sittings import Sitting


def edit(live: LiveTable, player_id: int) -> Sitting:
    """This player's sitting, to be changed, saved with the table and announced."""
    if player_id not in live.sittings:
        owner = [live.table.pk, player_id]
        found = live.rows.select(Sitting, "table_id = %s AND player_id = %s", owner, lock=True)
        found = found or [live.rows.create(Sitting(table_id=live.table.pk, player_id=player_id))]
        found[0].revision += 1
        live.sittings[player_id] = found[0]
    return live.sittings[player_id]


def begin(live: LiveTable, player_id: int) -> None:
    """Start a new sitting for someone who has just sat down. No earlier round will count in it."""
    sitting = edit(live, player_id)
    sitting.figures_json = sitting.ending = sitting.removal_reason = ""
    sitting.played_at, sitting.version = None, live.table.version


def end(live: LiveTable, player_id: int, ending: str, removal_reason: str = "") -> None:
    """Note how a sitting ends."""
    sitting = edit(live, player_id)
    sitting.ending, sitting.removal_reason = str(ending), removal_reason
