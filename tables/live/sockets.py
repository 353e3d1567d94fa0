"""What every socket of the site has in common: its guards, and its place in a room."""

import logging
from contextlib import suppress
from enum import IntEnum
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from tables.live import limits
from tables.live.database import in_database
from tables.live.frames import to_json
from tables.live.hub import hub
from tables.live.logins import Login, header, identify, is_our_origin

log = logging.getLogger(__name__)


class CloseCode(IntEnum):
    """Why the server closed a socket."""

    LOGGED_OUT = 4401
    NO_SUCH_TABLE = 4404
    OVER_LIMIT = 4429
    TRY_LATER = 4503


class PlayerSocket(AsyncWebsocketConsumer):
    """A socket that a logged-in player opened from our own pages."""

    room = ""
    is_open = False
    login: Login
    allowance: limits.Allowance

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Handle the client's messages in turn.

        The hub brings broadcasts, so there is no channel to wait on. All database work goes
        through `in_database`, so there is no need to hop threads for each message.
        """
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self.is_open = False
            if self.room:
                await hub.leave(self)

    async def websocket_connect(self, message: Any) -> None:
        """Let in a player from our own origin, and show them how things stand."""
        try:
            cookies = header(self.scope, b"cookie") if is_our_origin(self.scope) else ""
            login = await in_database(identify, cookies) if cookies else None
            await (self._enter(login) if login else self.close())
        except DatabaseError as error:
            log.warning("A socket was turned away: the database failed (%s).", type(error).__name__)
            await self.close(CloseCode.TRY_LATER)

    async def websocket_disconnect(self, message: Any) -> None:
        """Stop."""
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Pass on a message that is within the limits."""
        if not self.is_open:
            return
        if not self.allowance.spend():
            await self.refuse(f"Too many messages: at most {limits.MESSAGES_A_SECOND} a second.")
            if self.allowance.is_flooded:
                await self.close(CloseCode.OVER_LIMIT)
        elif text_data is None:
            await self.refuse("A message must be text, not binary.")
        elif len(text_data) > limits.MESSAGE_CHARACTERS:
            await self.refuse(f"That is too long: at most {limits.MESSAGE_CHARACTERS} characters.")
        else:
            await self.obey(text_data)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        """Close, and neither take nor send anything more."""
        self.is_open = False
        await super().close(code and int(code), reason)

    async def tell(self, text: str) -> None:
        """Send a message, unless the socket is closing."""
        if self.is_open:
            await self.base_send({"type": "websocket.send", "text": text, "bytes": None})

    async def refuse(self, text: str, command: str = "") -> None:
        """Say why a message changed nothing."""
        await self.tell(to_json({"type": "refusal", "text": text, "command": command}))

    def room_name(self) -> str:
        """The room that this socket belongs in."""
        raise NotImplementedError

    async def greet(self) -> None:
        """Send the first picture."""
        raise NotImplementedError

    async def obey(self, text: str) -> None:
        """Carry out a command."""
        await self.refuse("This socket takes no commands.")

    async def _enter(self, login: Login) -> None:
        """Accept a login and join the room, before reading it, so that no change is missed."""
        await self.accept()
        self.login, self.is_open = login, True
        others = hub.players.get(login.player_id, set())
        if len(others) >= limits.SOCKETS_A_PLAYER:
            await self.refuse(f"You have {len(others)} live pages open, the limit. Close one.")
            await self.close(CloseCode.OVER_LIMIT)
            return
        self.allowance = next(iter(others)).allowance if others else limits.Allowance()
        self.room = self.room_name()
        await hub.join(self)
        await self.greet()
