"""This process's open sockets, grouped in rooms, and the channel layer to other processes.

One channel of the layer serves the whole process, and a message goes to the local sockets
without waiting for it. So a lone process pays nothing for the layer, and outlives its failure.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, Self

from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import transaction

from tables.realtime.limits import RateLimit
from tables.realtime.logins import VISITOR, Login
from tables.realtime.table_thread import call_on_loop, supersede

Message = dict[str, Any]
EVERYONE = "everyone"
LAYER_SECONDS = 2
_BACKLOG = 1000
log = logging.getLogger(__name__)


class Listener(Protocol):
    """What the hub and the heartbeat need of a socket. `PlayerSocket` provides it."""

    room: str
    club_id: int | None
    login: Login
    network: str
    rate_limit: RateLimit

    @property
    def version(self) -> int | None:
        """The number of the last picture sent, if its pictures are numbered."""

    async def tell(self, text: str) -> None:
        """Send a message. This never raises."""

    async def log_out(self) -> None:
        """Close, because the login has ended."""

    async def shut_out(self) -> None:
        """Close, because the player is no longer in the club."""

    @classmethod
    async def deliver(cls, sockets: Sequence[Self], message: Message) -> None:
        """Act on a message for a room, given this class's sockets in it."""

    @classmethod
    async def catch_up(cls, sockets: Sequence[Self]) -> None:
        """Make up for lost messages, given all of this class's sockets."""


class Hub:
    """Carries messages to rooms. Only `publish` may be called from outside the event loop."""

    def __init__(self) -> None:
        """Begin with no sockets. Nothing moves until `run`."""
        self.rooms: dict[str, set[Listener]] = {}
        self.players: dict[int, set[Listener]] = {}
        self.visitors: dict[str, set[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._outbox: asyncio.Queue[Message] = asyncio.Queue(_BACKLOG)
        self._channel = ""
        self._layer_works = True

    @property
    def is_shared(self) -> bool:
        """Whether the layer leads to other processes."""
        return not isinstance(get_channel_layer(), InMemoryChannelLayer)

    def may_reach(self, room: str) -> bool:
        """Whether anyone could be in a room, and so whether it is worth rendering for."""
        return room in self.rooms or room == EVERYONE or self.is_shared

    def publish(self, room: str, message: Message) -> None:
        """Send a message to a room in every process. It may be lost: the heartbeat makes up."""
        message["room"] = room
        if self._loop:
            call_on_loop(self._loop, partial(self._post, message))
        elif self.is_shared:
            # A command or a script: its own thread may be running some other event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(lambda: asyncio.run(self._send(message)))

    async def join(self, socket: Listener) -> None:
        """Put a socket in its room."""
        is_new = socket.room not in self.rooms
        self.rooms.setdefault(socket.room, set()).add(socket)
        if socket.login is VISITOR:
            self.visitors.setdefault(socket.network, set()).add(socket)
        else:
            self.players.setdefault(socket.login.player_id, set()).add(socket)
        if is_new and self._channel:
            await self._try(self._layer.group_add(socket.room, self._channel))

    async def leave(self, socket: Listener) -> None:
        """Take a socket out of its room."""
        _discard(self.players, socket.login.player_id, socket)
        _discard(self.visitors, socket.network, socket)
        _discard(self.rooms, socket.room, socket)
        if socket.room not in self.rooms and self._channel:
            await self._try(self._layer.group_discard(socket.room, self._channel))

    async def rejoin(self) -> None:
        """Join every room's group again, since a layer may forget."""
        if self._channel:
            await self._try(self._join_all())

    async def run(self, deliver: Callable[[Message], Awaitable[None]]) -> None:
        """Hand each message, from here or elsewhere, to `deliver`, for ever."""
        self._loop = asyncio.get_running_loop()
        async with asyncio.TaskGroup() as tasks:
            if self.is_shared:
                tasks.create_task(self._listen())
                tasks.create_task(self._forward())
            while True:
                try:
                    await deliver(await self._inbox.get())
                except Exception:
                    log.exception("A message could not be delivered.")

    @property
    def _layer(self) -> Any:
        """The channel layer."""
        return get_channel_layer()

    def _post(self, message: Message) -> None:
        """Queue a message for this process and for the others."""
        self._inbox.put_nowait(message)
        if self._channel:
            with suppress(asyncio.QueueFull):
                self._outbox.put_nowait(message)

    async def _forward(self) -> None:
        """Pass this process's messages to the layer."""
        while True:
            await self._send(await self._outbox.get())

    async def _send(self, message: Message) -> None:
        """Pass one message to the layer."""
        await self._try(self._layer.group_send(message["room"], {**message, "from": self._channel}))

    async def _listen(self) -> None:
        """Take in the messages of other processes."""
        while not await self._try(self._open_channel()):
            await asyncio.sleep(1)
        await self.rejoin()
        while True:
            try:
                message = await self._layer.receive(self._channel)
                if message["from"] != self._channel:
                    self._inbox.put_nowait(message)
            except Exception as error:
                log.warning("The channel layer failed to deliver: %s", type(error).__name__)
                await asyncio.sleep(1)

    async def _open_channel(self) -> None:
        """Get this process's channel."""
        self._channel = await self._layer.new_channel()

    async def _join_all(self) -> None:
        """Join the group of every room that has a socket here."""
        for room in [EVERYONE, *self.rooms]:
            await self._layer.group_add(room, self._channel)

    async def _try(self, call: Awaitable[None]) -> bool:
        """Make a call to the layer, and say whether it worked. An outage is logged once."""
        task = asyncio.current_task()
        assert task
        cancellations = task.cancelling()
        try:
            async with asyncio.timeout(LAYER_SECONDS):
                await call
        except Exception as error:
            if self._layer_works:
                log.warning("The channel layer failed: %s", type(error).__name__)
            self._layer_works = False
        else:
            self._layer_works = True
        # Redis's client uses `wait_for`, which on Python 3.11 can lose a cancellation.
        if task.cancelling() > cancellations:
            raise asyncio.CancelledError
        return self._layer_works


def _discard(groups: dict[Any, set[Listener]], key: object, socket: Listener) -> None:
    """Take a socket out of a set, and drop the set once it is empty."""
    groups.get(key, set()).discard(socket)
    if not groups.get(key):
        groups.pop(key, None)


hub = Hub()


def announce(
    room: str, kind: str, fields: Callable[[], Message] = dict, *, may_wait: bool = False
) -> None:
    """Tell a room of a change once it has committed. A failure here can't undo the change.

    `fields` is called only if someone may be listening. With `may_wait`, a later message of the
    same kind in the same commit takes this one's place.
    """

    def publish() -> None:
        """Make the message, and send it."""
        hub.publish(room, {"type": kind, **fields()})

    def committed() -> None:
        """Publish, now or at the end of the batch."""
        if hub.may_reach(room):
            supersede((room, kind), publish, may_wait=may_wait)

    transaction.on_commit(committed, robust=True)
