"""The addresses of the sockets."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.urls import re_path
from django.utils.module_loading import import_string

from tables.home.sockets import LobbySocket
from tables.play.sockets.table import TableSocket


class NoSocket(AsyncWebsocketConsumer):
    """Any other address."""

    channel_layer_alias = ""

    async def connect(self) -> None:
        """Refuse the handshake."""
        await self.close()


_SOCKETS: dict[str, Any] = {
    r"^ws/tables/(?P<code>[a-z0-9]{1,16})/$": TableSocket,
    r"^ws/lobby/$": LobbySocket,
    **{pattern: import_string(name) for pattern, name in settings.SOCKET_ROUTES.items()},
    "": NoSocket,
}
routes: list[Any] = [re_path(pattern, socket.as_asgi()) for pattern, socket in _SOCKETS.items()]
