"""What every page passes through: the throttle on crowds, and the ban on stored copies."""

import asyncio
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from tables.common.submit_once import AsyncHandler

HEAD_START_SECONDS = 0.1
_PATHS = ("/accounts/signup/", "/accounts/login/")
Handler = Callable[[HttpRequest], HttpResponseBase]


@async_only_middleware
def page_throttle(get_response: AsyncHandler) -> AsyncHandler:
    """Start each page when the one before it has ended, or has had its head start.

    Threads share the interpreter evenly, so ten pages at once would leave a move a tenth of it,
    and end no sooner themselves. A page that is slow, or waits for something, soon stops counting.
    """
    gate = asyncio.Lock()

    async def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request in its turn. One that brings a password has had a queue of its own."""
        if brings_password(request):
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


def brings_password(request: HttpRequest) -> bool:
    """Whether a request signs up or logs in."""
    return request.method == "POST" and request.path in _PATHS


def no_store(get_response: Handler) -> Handler:
    """Keep pages out of the browser's cache. `every-page.js` covers those kept in memory."""

    def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request. A view that sets its own policy keeps it."""
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.setdefault("Cache-Control", "private, no-store")
        return response

    return answer
