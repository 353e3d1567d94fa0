"""Keeping a crowd that arrives all at once from slowing the tables, or the other pages."""

import asyncio

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from tables.services.hashing import THREADS
from tables.views.once import AsyncHandler

AT_ONCE = THREADS + 1
HEAD_START_SECONDS = 0.1
_PATHS = ("/accounts/signup/", "/accounts/login/")


@async_only_middleware
def queue_passwords(get_response: AsyncHandler) -> AsyncHandler:
    """Few passwords are hashed at once. Those who wait for that hold no thread meanwhile."""
    turns = asyncio.Semaphore(AT_ONCE)

    async def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request, in its turn if it brings a password."""
        if not _brings_password(request):
            return await get_response(request)
        async with turns:
            return await get_response(request)

    return answer


@async_only_middleware
def stagger_pages(get_response: AsyncHandler) -> AsyncHandler:
    """Start each page when the one before it has ended, or has had its head start.

    Threads share the interpreter evenly, so ten pages at once would leave a move a tenth of it,
    and end no sooner themselves. A page that is slow, or waits for something, soon stops counting.
    """
    gate = asyncio.Lock()

    async def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request in its turn. One that brings a password has had a queue of its own."""
        if _brings_password(request):
            return await get_response(request)

        def open_gate() -> None:
            """Let the next page start, unless this one has already done so."""
            if not timer.cancelled():
                timer.cancel()
                gate.release()

        await gate.acquire()
        timer = asyncio.get_running_loop().call_later(HEAD_START_SECONDS, open_gate)
        try:
            return await get_response(request)
        finally:
            open_gate()

    return answer


def _brings_password(request: HttpRequest) -> bool:
    """Whether a request signs up or logs in."""
    return request.method == "POST" and request.path in _PATHS
