"""Daphne, set up to serve the site."""

import asyncio
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop

from blackjack_site.hosting.page_queue import PageQueue
from blackjack_site.hosting.proxies import allowing_own_hosts, behind_proxies
from blackjack_site.hosting.startup import cannot_listen
from blackjack_site.hosting.static_cache import StaticFactory
from blackjack_site.hosting.streaming import EagerTransport, StreamingServer
from tables.common.child_processes import stop_children

# Daphne applies this to what it sends too, so it stands well above the largest frame.
MESSAGE_BYTES = 1024 * 1024
# After a restart every open table reconnects at once.
BACKLOG = 1024
OPEN_FILES = 65_536
# A move gives up the interpreter at each query. With Python's own 5 ms, one busy page would make
# it wait that long every time.
SWITCH_SECONDS = 0.0005
STOPPING_SECONDS = 20
# How long a client has to answer a socket's closing. Autobahn rounds its own one second down, often
# to almost nothing, and then resets the connection, which can lose the reason that was just sent.
CLOSING_SECONDS = 10


class SiteServer(StreamingServer):
    """Serves the ASGI application on one address until Ctrl-C or SIGTERM."""

    def __init__(self, host: str, port: int, on_ready: Callable[[int], None]) -> None:
        """Prepare to listen. `on_ready` is given the port once the reactor is running."""
        from blackjack_site.asgi import application, start_background

        # Clocks must run before any request arrives.
        twisted_loop.call_soon_threadsafe(start_background)
        self.host, self.port, self.on_ready = host, port, on_ready
        self.listen_failure: BaseException | None = None
        self.pages = PageQueue(application)
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application=behind_proxies(allowing_own_hosts(self.pages)),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_max_frame_size=MESSAGE_BYTES,
        )

    def run(self) -> None:
        """Serve until stopped."""
        _allow_many_sockets()
        sys.setswitchinterval(SWITCH_SECONDS)
        # A script's background job begins with this signal ignored, and Twisted would leave it so.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        super().run()
        # Python would otherwise wait at exit for a chart that is being computed.
        stop_children()
        twisted_loop.run_until_complete(self._wind_down())
        if self.listen_failure:
            raise cannot_listen(self.host, self.port, self.listen_failure)

    async def _wind_down(self) -> None:
        """End what is still running. A page's thread needs the loop, and would wait for ever."""
        stopping = asyncio.create_task(import_module("tables.realtime.sweeper").stop())
        await asyncio.wait([stopping], timeout=STOPPING_SECONDS)
        if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=STOPPING_SECONDS)
        await self.pages.threads.close(STOPPING_SECONDS)

    def listen_success(self, port: Any) -> None:
        """Report being ready, but only when a signal would be handled too."""
        super().listen_success(port)
        # `setProtocolOptions` would reset some of the options that Daphne has chosen.
        self.ws_factory.closeHandshakeTimeout = CLOSING_SECONDS
        port.factory, port.transport = StaticFactory(self), EagerTransport
        port.reactor.callLater(0, self.on_ready, port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        """Give up, as when another program took the port during start-up."""
        self.listen_failure = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def kill_all_applications(self) -> None:
        """Leave this to `_wind_down`. Daphne would cancel a request, and not the tasks it began."""


def _allow_many_sockets() -> None:
    """Raise the limit on open files, which is often lower than a club needs."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    # macOS refuses more than its own ceiling, whatever the hard limit says.
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
