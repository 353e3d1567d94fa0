"""The ASGI application: pages over HTTP, and tables over websockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
pages = get_asgi_application()

application = ProtocolTypeRouter({"http": pages})
