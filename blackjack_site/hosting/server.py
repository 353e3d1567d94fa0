"""Daphne, set up to serve the site."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections

from blackjack_site.hosting.proxies import behind_proxies
from blackjack_site.hosting.startup import cannot_listen

# Daphne applies this to what it sends too, so it stands well above the largest frame.
MESSAGE_BYTES = 1024 * 1024
# After a restart every open table reconnects at once.
BACKLOG = 1024
OPEN_FILES = 65_536


class SiteServer(Server):  # type: ignore[misc]
    """Serves the ASGI application on one address until Ctrl-C or SIGTERM."""

    def __init__(self, host: str, port: int, on_ready: Callable[[int], None]) -> None:
        """Prepare to listen. `on_ready` is given the port once the reactor is running."""
        from blackjack_site.asgi import application

        self.host, self.port, self.on_ready = host, port, on_ready
        self.listen_failure: BaseException | None = None
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application=behind_proxies(application),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_max_frame_size=MESSAGE_BYTES,
        )

    def run(self) -> None:
        """Serve until stopped."""
        _allow_many_sockets()
        # A script's background job begins with this signal ignored, and Twisted would leave it so.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        request_finished.connect(_close_connections, sender=ASGIHandler)
        super().run()
        if self.listen_failure:
            raise cannot_listen(self.host, self.port, self.listen_failure)

    def listen_success(self, port: Any) -> None:
        """Report being ready, but only when a signal would be handled too."""
        super().listen_success(port)
        port.reactor.callLater(0, self.on_ready, port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        """Give up, as when another program took the port during start-up."""
        self.listen_failure = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def kill_all_applications(self) -> Any:
        """Cancel all that runs. Daphne's own stumbles on a connection whose work is done."""
        everyone = self.connections  # type: ignore[has-type]
        self.connections = {key: it for key, it in everyone.items() if "application_instance" in it}
        try:
            return super().kill_all_applications()
        finally:
            self.connections = everyone


def _close_connections(**details: Any) -> None:
    """Close a finished page's database connection, since its thread ends with it."""
    connections.close_all()


def _allow_many_sockets() -> None:
    """Raise the limit on open files, which is often lower than a club needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
