"""The ASGI application: pages over HTTP, and tables over websockets. Importing starts nothing."""

import os
from functools import cache
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter

from blackjack_site.hosting.page_handler import PageHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django.setup(set_prefix=False)
pages = PageHandler()

# These use the settings and the models, which exist only once Django is set up.
from blackjack_site.hosting.static_cache import with_static_files  # noqa: E402
from tables.realtime import sweeper  # noqa: E402
from tables.realtime.sockets import socket_urls  # noqa: E402

_router = ProtocolTypeRouter(
    {"http": with_static_files(pages), "websocket": URLRouter(socket_urls())}
)


@cache
def start_background() -> None:
    """Start the broadcasts and the features' jobs on the running event loop, once."""
    sweeper.start()


async def application(scope: Any, receive: Any, send: Any) -> None:
    """Answer one connection."""
    # `serve` has done this already. `runserver` and a bare Daphne have no earlier hook.
    start_background()
    await _router(scope, receive, send)
