"""The sockets of a table and of the lobby."""

import asyncio
import logging

from django.db import Error as DatabaseError
from django.template.loader import render_to_string

from tables.coach.situation import Situation
from tables.engine.errors import RefusalError
from tables.live.broadcast import LOBBY, table_room
from tables.live.commands import Panel, Reply, carry_out
from tables.live.database import in_database
from tables.live.fragments import Chat, read_chat, read_lobby, read_table
from tables.live.frames import Picture, to_json
from tables.live.logins import Login
from tables.live.messages import Command
from tables.live.release import release
from tables.live.sockets import CloseCode, PlayerSocket
from tables.models import Table
from tables.services.change import StaleError
from tables.services.solver import advice_for

NOT_SAVED = (
    "The site could not save that, because its database is locked, full or out of reach. "
    "Nothing was changed. Try again in a moment."
)
FAULT = "Something went wrong on the server, and has been logged. Nothing was changed."
log = logging.getLogger(__name__)


class LoggedOutError(Exception):
    """The login behind a socket has ended."""


def _carry_out(login: Login, command: Command) -> Reply:
    """Carry out a command, if its sender is still logged in."""
    if not login.holds():
        raise LoggedOutError
    return carry_out(command)


class TableSocket(PlayerSocket):
    """One person's connection to a table, seated or watching."""

    version = chat_version = -1
    _hinting: asyncio.Task[None] | None = None

    @property
    def code(self) -> str:
        """The table's code."""
        return str(self.scope["url_route"]["kwargs"]["code"])

    def room_name(self) -> str:
        """The table's room."""
        return table_room(self.code)

    async def greet(self) -> None:
        """Send the table, its chat, and the name of this release."""
        try:
            await self._resend_table()
            await self.show_chat(await in_database(read_chat, self.code))
            await self.tell(to_json({"type": "welcome", "release": release()}))
        except Table.DoesNotExist:
            await self.close(CloseCode.NO_SUCH_TABLE)

    async def show(self, picture: Picture) -> None:
        """Send a picture, unless a newer one has gone before it."""
        if picture.version >= self.version:
            self.version = picture.version
            await self.tell(picture.frame_for(self.login.player_id))

    async def show_chat(self, chat: Chat) -> None:
        """Send the chat, if it is news."""
        if chat.version > self.chat_version:
            self.chat_version = chat.version
            await self.tell(chat.frame)

    async def obey(self, text: str) -> None:
        """Carry out a command, or say why it changed nothing."""
        name = ""
        try:
            command = Command.read(text, code=self.code, player_id=self.login.player_id)
            name = command.name[:20]
            await (self._resend_table() if name == "sync" else self._obey(command))
        except RefusalError as refusal:
            await self.refuse(str(refusal), name)
        except LoggedOutError:
            await self.close(CloseCode.LOGGED_OUT)
        except DatabaseError as error:
            # The error's own text can quote a row, and so a face-down card.
            log.error("A command was not saved: the database failed (%s).", type(error).__name__)
            await self.refuse(NOT_SAVED, name)
        except Exception:
            log.exception("A command failed.")
            await self.refuse(FAULT, name)

    async def _obey(self, command: Command) -> None:
        """Carry out a command. A change comes back to its sender as a broadcast."""
        try:
            reply = await in_database(_carry_out, self.login, command)
        except StaleError:
            await self.tell(to_json({"type": "stale", "command": command.name}))
            await self._resend_table()
            return
        if isinstance(reply, Panel):
            await self.tell(to_json({"type": reply.name, "html": reply.html}))
        elif isinstance(reply, Situation):
            if self._hinting:
                self._hinting.cancel()
            # The player may move without waiting for the answer.
            self._hinting = asyncio.create_task(self._hint(reply, command.answer["turn"]))

    async def _hint(self, situation: Situation, turn: int) -> None:
        """Send each allowed move's value, once the solver has it."""
        try:
            advice = await advice_for(situation)
        except RefusalError as refusal:
            await self.refuse(str(refusal), "hint")
        else:
            html = render_to_string("table/advice.html", {"advice": advice})
            await self.tell(
                to_json({"type": "hint", "turn": turn, "html": html} | advice.to_json())
            )

    async def _resend_table(self) -> None:
        """Send the table as it stands."""
        await self.show(await in_database(read_table, self.code))


class LobbySocket(PlayerSocket):
    """One person's live list of the public tables."""

    _listing = ""

    def room_name(self) -> str:
        """The lobby's room."""
        return LOBBY

    async def greet(self) -> None:
        """Send the list."""
        await self.show(await in_database(read_lobby))

    async def show(self, listing: str) -> None:
        """Send the list, if it is news."""
        if listing != self._listing:
            self._listing = listing
            await self.tell(listing)
