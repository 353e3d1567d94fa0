"""The socket that keeps a club's pages, and the lobby, up to date."""

from collections.abc import Sequence
from typing import Self

from tables.clubs.roll import room_of
from tables.realtime.hub import Message
from tables.realtime.messages import to_json
from tables.realtime.sockets import PlayerSocket

CHANGED = to_json({"type": "clubs"})


class ClubsSocket(PlayerSocket):
    """Says only that something changed. The page reads itself again, so its own checks apply."""

    def room_name(self) -> str:
        """The player's own room."""
        return room_of(self.login.player_id)

    async def greet(self) -> None:
        """Anything may have changed since the page was drawn."""
        await self.tell(CHANGED)

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Pass the news on."""
        for socket in sockets:
            await socket.tell(CHANGED)


ROUTES = {r"^ws/clubs/$": ClubsSocket}
