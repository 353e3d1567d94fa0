"""The yardstick: a stock Channels consumer that sends back what it gets, with nothing round it."""

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data=None, bytes_data=None):
        await self.send(text_data)


settings.configure()
application = Echo.as_asgi()
