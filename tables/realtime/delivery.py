"""Bringing this process's sockets up to date: as messages come, and again on each heartbeat.

What a message means is up to the class of the sockets in its room.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from tables.accounts.services import mark_online
from tables.realtime.background_tasks import run_errand, surviving
from tables.realtime.hub import EVERYONE, Member, Message, hub
from tables.realtime.logins import ended
from tables.realtime.messages import to_json
from tables.realtime.table_thread import in_database


async def deliver(message: Message) -> None:
    """Hand a message from the hub to the sockets in its room."""
    if message["room"] == EVERYONE:
        if sockets := hub.players.get(message["player"]):
            run_errand(partial(_close_ended, sockets), key=("logins", message["player"]))
    else:
        for kind, members in _by_class(hub.rooms.get(message["room"], ())).items():
            await kind.deliver(members, message)


async def heartbeat() -> None:
    """Tell each socket that we are here, and make up for any message that was lost."""
    sockets = [socket for room in hub.rooms.values() for socket in room]
    for socket in sockets:
        await socket.tell(to_json({"type": "heartbeat", "version": socket.version}))
    await hub.rejoin()
    if sockets:
        await _close_ended(sockets)
        for kind, members in _by_class(sockets).items():
            await surviving(partial(kind.catch_up, members))
        await in_database(mark_online, list(hub.players))


def _by_class(sockets: Iterable[Member]) -> dict[type[Member], list[Member]]:
    """Some sockets, grouped by their class."""
    groups = defaultdict(list)
    for socket in sockets:
        groups[type(socket)].append(socket)
    return groups


async def _close_ended(sockets: Iterable[Member]) -> None:
    """Close those of some sockets whose login has ended."""
    if checked := list(sockets):
        over = await in_database(ended, [socket.login for socket in checked])
        for socket in checked:
            if socket.login in over:
                await socket.log_out()
