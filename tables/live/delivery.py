"""Bringing this process's sockets up to date: as messages come, and again on each heartbeat."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from django.db import Error as DatabaseError

from tables.live.broadcast import LOBBY
from tables.live.consumers import LobbySocket, TableSocket
from tables.live.database import in_database
from tables.live.fragments import read_chat, read_lobby, read_table
from tables.live.frames import Picture, to_json
from tables.live.hub import Message, hub
from tables.live.logins import ended
from tables.live.sockets import CloseCode, PlayerSocket
from tables.reports.lobby import table_versions
from tables.services.presence import mark_online

log = logging.getLogger(__name__)
_errands: set[asyncio.Task[None]] = set()


async def deliver(message: Message) -> None:
    """Act on a message from the hub. Only a picture is handled in line, as it needs no reading."""
    room = message["room"]
    match message["type"]:
        case "picture":
            picture = Picture(*message["picture"])
            for socket in _at_table(room):
                await socket.show(picture)
        case "chat":
            _run_errand(lambda: _refresh_chat(room))
        case "lobby":
            _run_errand(_refresh_lobby)
        case "logins":
            _run_errand(lambda: _close_ended(hub.players.get(message["player"], ())))


async def heartbeat() -> None:
    """Tell each socket that we are here, and make up for any message that was lost."""
    sockets = [socket for room in hub.rooms.values() for socket in room]
    for socket in sockets:
        version = socket.version if isinstance(socket, TableSocket) else None
        await socket.tell(to_json({"type": "heartbeat", "version": version}))
    await hub.rejoin()
    if sockets:
        await _close_ended(sockets)
        await _catch_up(
            {socket.code: socket.room for socket in sockets if isinstance(socket, TableSocket)}
        )
        await _refresh_lobby()
        await in_database(mark_online, list(hub.players))


async def surviving(job: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Do a job that will be done again, so a failure is only logged."""
    try:
        await job()
    except DatabaseError as error:
        log.warning("Background work waits: the database failed (%s).", type(error).__name__)
    except Exception:
        log.exception("Background work failed.")


def _run_errand(job: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Start a job without waiting for it."""
    task = asyncio.create_task(surviving(job))
    _errands.add(task)
    task.add_done_callback(_errands.discard)


def _at_table(room: str) -> list[TableSocket]:
    """The sockets in a table's room."""
    return [socket for socket in hub.rooms.get(room, ()) if isinstance(socket, TableSocket)]


async def _catch_up(rooms: dict[str, str]) -> None:
    """Resend each table or chat that a socket is behind on. `rooms` gives the room of each code."""
    for table in await in_database(table_versions, list(rooms)):
        sockets = _at_table(rooms[table.code])
        if behind := [socket for socket in sockets if socket.version < table.version]:
            picture = await in_database(read_table, table.code)
            for socket in behind:
                await socket.show(picture)
        if any(socket.chat_version < table.chat_version for socket in sockets):
            await _refresh_chat(rooms[table.code])


async def _refresh_chat(room: str) -> None:
    """Read a table's chat once, for all its sockets."""
    if sockets := _at_table(room):
        chat = await in_database(read_chat, sockets[0].code)
        for socket in sockets:
            await socket.show_chat(chat)


async def _refresh_lobby() -> None:
    """List the public tables once, for all the lobby's sockets."""
    if sockets := [s for s in hub.rooms.get(LOBBY, ()) if isinstance(s, LobbySocket)]:
        listing = await in_database(read_lobby)
        for socket in sockets:
            await socket.show(listing)


async def _close_ended(sockets: Iterable[PlayerSocket]) -> None:
    """Close those of some sockets whose login has ended."""
    if checked := list(sockets):
        over = await in_database(ended, [socket.login for socket in checked])
        for socket in checked:
            if socket.is_open and socket.login in over:
                await socket.close(CloseCode.LOGGED_OUT)
