"""The hub ends when it is told to, whatever the channel layer is doing."""

import asyncio
from contextlib import suppress

from tables.realtime.hub import Hub


class DeafLayer:
    """Loses a cancellation that comes during a send, as Redis's client can on Python 3.11."""

    def __init__(self):
        self.sending = asyncio.Event()
        self.listening = asyncio.Event()

    async def new_channel(self):
        return "channel"

    async def group_add(self, room, channel):
        pass

    async def receive(self, channel):
        self.listening.set()
        await asyncio.Future()

    async def group_send(self, room, message):
        self.sending.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Future()


def test_the_hub_ends_though_the_layer_loses_the_cancellation(monkeypatch):
    hub, layer = Hub(), DeafLayer()
    monkeypatch.setattr("tables.realtime.hub.get_channel_layer", lambda: layer)

    async def cancel_during_a_send():
        running = asyncio.create_task(hub.run(asyncio.Queue().put))
        await layer.listening.wait()
        hub.publish("room", {})
        await layer.sending.wait()
        running.cancel()
        await asyncio.wait([running], timeout=10)
        return running.cancelled()

    assert asyncio.run(cancel_during_a_send())
