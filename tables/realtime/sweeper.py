"""What a server process does besides answering: broadcasts, heartbeats, and the features' jobs.

A feature lists its jobs as `JOBS` in its module `jobs`: each function, with the pause in seconds
between its runs. Every server runs them all. A plain function runs on the table thread, so it must
be short, and a coroutine function runs on the event loop.
"""

import asyncio
import gc
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from inspect import iscoroutinefunction

from django.conf import settings

from tables.accounts.memberships import roll
from tables.accounts.services import mark_online
from tables.common.features import declared
from tables.realtime import outages
from tables.realtime.background_tasks import run_in_background, run_logging_failure
from tables.realtime.hub import EVERYONE, Listener, Message, hub
from tables.realtime.logins import VISITOR, ended
from tables.realtime.messages import to_json
from tables.realtime.table_thread import in_database

HEARTBEAT_SECONDS = 10
_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Start it all on the running event loop."""
    # Most objects are code that lives for ever, or a move's that die at once by their counts.
    # Searching them for cycles would only add pauses. So the young generations are searched while
    # small, and the whole heap, where closed connections leave cycles, seldom.
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    gc.set_threshold(1000, 2, 100)
    # Until now this server was down.
    outages.note_failure()
    work = [hub.run(_deliver), _repeat(_heartbeat, HEARTBEAT_SECONDS)]
    work += [_repeat(*job) for feature in declared("jobs") for job in feature.JOBS.items()]
    _tasks.extend(map(asyncio.create_task, work))


async def stop() -> None:
    """End it all, and wait until it has ended."""
    for task in _tasks:
        task.cancel()
    await asyncio.gather(*_tasks, return_exceptions=True)


async def _repeat(job: Callable[[], object], seconds: float) -> None:
    """Do a job now and after every pause, whatever becomes of it."""
    while True:
        await run_logging_failure(job if iscoroutinefunction(job) else partial(in_database, job))
        await asyncio.sleep(seconds)


async def _deliver(message: Message) -> None:
    """Hand a message from the hub to the sockets in its room, whose class knows what it means."""
    if message["room"] == EVERYONE:
        if sockets := hub.players.get(message["player"]):
            run_in_background(partial(_close_ended, sockets), key=("logins", message["player"]))
    else:
        for kind, members in _by_class(hub.rooms.get(message["room"], ())).items():
            await kind.deliver(members, message)


async def _heartbeat() -> None:
    """Tell each socket that we are here, and make up for any message that was lost."""
    sockets = [socket for room in hub.rooms.values() for socket in room]
    for socket in sockets:
        await socket.tell(to_json({"type": "heartbeat", "version": socket.version}))
    await hub.rejoin()
    if sockets:
        await _close_ended(sockets)
        for kind, members in _by_class(sockets).items():
            await run_logging_failure(partial(kind.catch_up, members))
        await in_database(mark_online, list(hub.players))


def _by_class(sockets: Iterable[Listener]) -> dict[type[Listener], list[Listener]]:
    """Some sockets, grouped by their class."""
    groups = defaultdict(list)
    for socket in sockets:
        groups[type(socket)].append(socket)
    return groups


async def _close_ended(sockets: Iterable[Listener]) -> None:
    """Close those of some sockets whose login, or whose membership of a club, has ended."""
    if checked := [socket for socket in sockets if socket.login is not VISITOR]:
        over = await in_database(ended, [socket.login for socket in checked])
        for socket in checked:
            if socket.login in over:
                await socket.log_out()
    if in_clubs := [socket for socket in checked if socket.club_id]:
        for socket in await in_database(_outsiders, in_clubs):
            await socket.shut_out()


def _outsiders(sockets: list[Listener]) -> list[Listener]:
    """Those of some clubs' sockets whose player is not a member."""
    players = {socket.login.player_id for socket in sockets}
    clubs = {socket.club_id for socket in sockets if socket.club_id}
    members = {(club, player) for club in clubs for player in roll().members(club, players)}
    return [each for each in sockets if (each.club_id, each.login.player_id) not in members]
