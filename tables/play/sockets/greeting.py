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
    """A table, its chat, and the notes of those who have had a sitting there."""

    picture: Picture
    chat: Chat
    notes: dict[str, Note]


def read_greeting(code: str, player_ids: Collection[int]) -> Greeting:
    """All that some players' sockets need. If one is seated, the coach gets ready too."""
    live = LiveTable.load(code)
    if any(map(live.sitter, player_ids)):
        coach.get_ready(live.table.rules)
    notes = notes_for(live, load_sittings(live.rows, live.table.pk, player_ids))
    return Greeting(Picture.of(live), read_chat(code), notes)
