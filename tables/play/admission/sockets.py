"""The waiting page's socket, and the job that moves the line and tells those in it."""

import logging
import time
from contextlib import suppress

from django.db import Error as DatabaseError

from tables.engine.errors import Cause, RefusalError
from tables.play.admission.capacity import CAPACITY, Usage
from tables.play.admission.places import PLACES
from tables.play.admission.services import require_place, vouch_for
from tables.play.rooms import WAITING, table_room
from tables.realtime.hub import Listener, hub
from tables.realtime.messages import to_json
from tables.realtime.sockets import PlayerSocket
from tables.realtime.table_thread import in_database

ADVANCE_SECONDS = 0.5
ADMITTED = to_json({"type": "admitted"})
_ROOMS = (WAITING, table_room(""))
log = logging.getLogger(__name__)


class WaitingSocket(PlayerSocket):
    """Keeps a player's position in the line, and says when they have a place."""

    def room_name(self) -> str:
        """The room of all who wait."""
        return WAITING

    async def greet(self) -> None:
        """Ask for a place. Whoever must wait hears their position when the line next advances."""
        try:
            await in_database(require_place, self.login.player_id)
        except RefusalError as refusal:
            if refusal.code is not Cause.SITE_FULL:
                await self.refuse(str(refusal), refusal.code)
        else:
            await self.tell(ADMITTED)


async def advance_line() -> None:
    """Move the line and tell those in it. How long this waits for its turn measures the load."""
    connected = {player for player in [*PLACES.held, *PLACES.line] if _sockets_of(player)}
    asked_at = time.monotonic()
    # On the table thread, so that nobody hears that there is room and then that there is none.
    messages = await in_database(_advance, connected)
    CAPACITY.observe(Usage.now(), wait=time.monotonic() - asked_at)
    for player, text in messages.items():
        for socket in _sockets_of(player):
            await socket.tell(text)


async def log_line() -> None:
    """Let the operator know that people are waiting."""
    if PLACES.line:
        figures = len(PLACES.held), CAPACITY.places, len(PLACES.line)
        log.warning("The site is full: %d are playing in %d places, and %d wait.", *figures)


def _sockets_of(player_id: int) -> list[Listener]:
    """A player's sockets at tables and on the waiting page."""
    return [socket for socket in hub.players.get(player_id, ()) if socket.room.startswith(_ROOMS)]


def _advance(connected: set[int]) -> dict[int, str]:
    """Let in those for whom there is room. Return the message that is due to each who waited."""
    let_in = PLACES.advance(CAPACITY.places, connected)
    # They must still be told. At worst another process puts them in its own line.
    with suppress(DatabaseError):
        vouch_for(let_in)
    waiting = {pk: to_json({"type": "waiting", "position": n}) for pk, n in PLACES.news().items()}
    return waiting | dict.fromkeys(let_in, ADMITTED)
