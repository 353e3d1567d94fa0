"""Daphne's server, made quick with short replies and safe for long ones.

Daphne itself buffers whatever a slow client has not read, and an error in a reply that has begun
ends its clean-up of connections for good.
"""

import asyncio
from contextlib import suppress
from typing import Any

from daphne.server import Server
from twisted.internet import tcp

STALLED_SECONDS = 120


class EagerTransport(tcp.Server):
    """Sends at once. Twisted would buffer a frame, and wait to hear that the socket has room."""

    def write(self, data: bytes) -> None:
        """Send bytes, behind any that are waiting. Twisted meets any error when it tries again."""
        if self.connected and not (self.disconnecting or self.dataBuffer or self._tempDataLen):
            sent = self.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        super().write(data)  # type: ignore[no-untyped-call]


class BackPressure:
    """A Twisted producer, through which a transport says whether it has room for more."""

    def __init__(self) -> None:
        """Begin with room."""
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:  # noqa: N802
        """Note that the transport's buffer is full."""
        self.has_room.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        """Note that the buffer has drained, or that the client has gone."""
        self.has_room.set()

    stopProducing = resumeProducing  # noqa: N815


class StreamingServer(Server):  # type: ignore[misc]
    """Sends a reply no faster than its client reads, and survives one that fails."""

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Send a message. After a part of a body, wait until the transport has room."""
        if not message.get("more_body") or not getattr(protocol, "channel", None):
            await super().handle_reply(protocol, message)
            return
        pressure = BackPressure()
        protocol.registerProducer(pressure, True)
        try:
            await super().handle_reply(protocol, message)
            await asyncio.wait_for(pressure.has_room.wait(), STALLED_SECONDS)
        except TimeoutError:
            self._abort(protocol)
        finally:
            if protocol.channel:
                protocol.unregisterProducer()

    def application_checker(self) -> None:
        """End the connections whose application failed, then let Daphne log and forget them."""
        for protocol, details in list(self.connections.items()):
            task = details.get("application_instance")
            has_failed = task and task.done() and not task.cancelled() and task.exception()
            if has_failed and "disconnected" not in details:
                try:
                    protocol.handle_exception(task.exception())
                except Exception:
                    # Too late for an error page. A cut tells the client that it lacks the rest.
                    self._abort(protocol)
        super().application_checker()

    def protocol_disconnected(self, protocol: Any) -> None:
        """Note that a connection has ended, unless it was aborted and is already forgotten."""
        with suppress(KeyError):
            super().protocol_disconnected(protocol)

    def _abort(self, protocol: Any) -> None:
        """Cut a connection, and send nothing more on it."""
        if protocol.transport:
            protocol.transport.abortConnection()
        self.protocol_disconnected(protocol)
