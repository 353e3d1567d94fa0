"""The ASGI application: pages over HTTP, and tables over websockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.server import twisted_loop
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
pages = get_asgi_application()

# These use the models, which exist only once Django is set up.
from tables.live import background  # noqa: E402
from tables.live.routes import routes  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(routes)})

# Daphne has no lifespan events, and clocks must run before any request arrives.
twisted_loop.call_soon_threadsafe(background.start)
