"""Whether the database and the channel layer answer."""

import asyncio
import logging
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor

from channels.db import DatabaseSyncToAsync
from channels.layers import get_channel_layer
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_site.hosting.outages import one_line

PATIENCE_SECONDS = 2
log = logging.getLogger(__name__)
# A thread of its own, so that a database that hangs holds this one and no other.
_prober = ThreadPoolExecutor(1, "healthz")


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    """200 if both parts work, else 503, naming the part that does not."""
    read = DatabaseSyncToAsync(_read_database, thread_sensitive=False, executor=_prober)
    database, layer = await asyncio.gather(
        _verdict("database", read()), _verdict("channel layer", _echo())
    )
    status = 200 if database == layer == "ok" else 503
    return JsonResponse({"database": database, "channel_layer": layer}, status=status)


async def _verdict(part: str, probe: Awaitable[None]) -> str:
    """How a probe went. Its cause goes to the log alone, as anyone may ask."""
    task = asyncio.ensure_future(probe)
    # Unlike wait_for, this does not go on to wait for the probe to give up.
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    if task.cancel():
        log.error("The %s gave no answer in %d seconds.", part, PATIENCE_SECONDS)
        return "no answer"
    if error := task.exception():
        log.error("The %s failed: %s", part, one_line(error))
        return "failed"
    return "ok"


def _read_database() -> None:
    """Read a row that is really stored."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT id FROM django_migrations LIMIT 1")


async def _echo() -> None:
    """Send a message through the layer and get it back."""
    layer = get_channel_layer()
    assert layer is not None
    channel = await layer.new_channel()
    heard = asyncio.Event()

    async def listen() -> None:
        """Listen until cancelled, which is what makes the Redis layer forget a channel."""
        while True:
            await layer.receive(channel)
            heard.set()

    listener = asyncio.create_task(listen())
    try:
        # Redis may see the message before it sees the subscription, so one is not enough.
        while not heard.is_set():
            await layer.send(channel, {"type": "health"})
            await asyncio.sleep(0.01)
    finally:
        listener.cancel()
