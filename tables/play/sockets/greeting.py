"""What a table's socket is sent when it opens, or has fallen behind."""

from collections.abc import Collection
from typing import NamedTuple

from tables.play.chat.services import Chat, read_chat
from tables.play.coach import sockets as coach
from tables.play.coach.notes import Note, notes_for
from tables.play.frames.picture import Picture
from tables.play.live_table import LiveTable
from tables.play.models.sittings import load_sittings


def read_table(code: str) -> Picture:
    """A table as it stands."""
    return Picture.of(LiveTable.load(code))


class Greeting(NamedTuple):
    """A table, its chat, and the note for the person who has come, if there is one."""

    picture: Picture
    chat: Chat
    note: Note | None


def read_greeting(code: str, player_id: int) -> Greeting:
    """All that a new socket needs. For a seated player, the coach gets ready too."""
    live = LiveTable.load(code)
    if live.sitter(player_id):
        coach.get_ready(live.table.rules)
    note = _notes(live, [player_id]).get(str(player_id))
    return Greeting(Picture.of(live), read_chat(code), note)


def read_notes(code: str, player_ids: Collection[int]) -> dict[str, Note]:
    """Some players' notes as they stand."""
    return _notes(LiveTable.load(code), player_ids)


def _notes(live: LiveTable, player_ids: Collection[int]) -> dict[str, Note]:
    """The notes of those among some players who have had a sitting at a table."""
    return notes_for(live, load_sittings(live.rows, live.table.pk, player_ids))
