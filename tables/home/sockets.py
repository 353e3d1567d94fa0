"""The lobby's socket, which keeps its list of public tables up to date."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from django.template.loader import render_to_string

from tables.play.pupils import allowed_to
from tables.play.queries import public_tables
from tables.play.rooms import LOBBY
from tables.realtime.background_tasks import run_in_background
from tables.realtime.hub import Message
from tables.realtime.messages import to_json
from tables.realtime.sockets import PlayerSocket
from tables.realtime.table_thread import in_database

NO_TABLES = to_json({"type": "lobby", "html": ""})


def read_lobby() -> str:
    """The public tables as a message."""
    html = render_to_string("home/public_tables.html", {"public_tables": public_tables()})
    return to_json({"type": "lobby", "html": html})


class LobbySocket(PlayerSocket):
    """One person's live list of the public tables."""

    _listing = ""

    def room_name(self) -> str:
        """The lobby's room."""
        return LOBBY

    async def greet(self) -> None:
        """Send the list."""
        await self.catch_up([self])

    async def show(self, listing: str) -> None:
        """Send the list, if it is news."""
        if listing != self._listing:
            self._listing = listing
            await self.tell(listing)

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Have the public tables listed again."""
        run_in_background(partial(cls.catch_up, sockets), key=LOBBY)

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """List the public tables once, for all the lobby's sockets."""
        listing = await in_database(read_lobby)
        allowed = await in_database(allowed_to, {socket.login.player_id for socket in sockets})
        for socket in sockets:
            may_see = allowed[socket.login.player_id].public_tables
            await socket.show(listing if may_see else NO_TABLES)


ROUTES = {r"^ws/lobby/$": LobbySocket}
