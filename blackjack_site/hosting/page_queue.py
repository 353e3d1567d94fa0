"""Every page waits for its turn here, holding no thread, and only so many may wait."""

import asyncio
import logging
import time
from collections import Counter, deque
from typing import Any

from blackjack_site.hosting.busy import send_busy
from blackjack_site.hosting.logs import route_of
from blackjack_site.hosting.page_threads import PageThreads
from blackjack_site.hosting.page_turns import Lane, PageTurns
from blackjack_site.hosting.proxies import Application, Scope
from tables.accounts import hashing
from tables.realtime.table_thread import in_database

# These count a request from its arrival until its reply is sent, so downloads too.
MOST_IN_A_LANE = 500
MOST_IN_ALL = 2000
# A proxy gives up after a minute, with a page of its own.
LONGEST_WAIT_SECONDS = 50
PASSWORDS = Lane("passwords", hashing.AT_ONCE)
ADMITTED = Lane("admitted")
_BRING_PASSWORDS = ("POST /accounts/signup/", "POST /accounts/login/")
log = logging.getLogger("blackjack_site.requests")


class PageQueue:
    """Makes each page in its turn, on a thread of its own, or else says that the site is busy."""

    def __init__(self, application: Application) -> None:
        """Wrap the site."""
        self.application = application
        self.threads = PageThreads()
        # Any job would do: it ends after the moves that were waiting before it.
        self._turns = PageTurns(give_way=lambda: in_database(time.monotonic))
        self._in_hand: Counter[Lane] = Counter()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        """Answer a connection. Sockets and probes wait for nothing."""
        if scope["type"] != "http":
            await self.application(scope, receive, send)
        elif scope["path"] == "/healthz":
            async with self.threads.lend():
                await self.application(scope, receive, send)
        else:
            await self._page(scope, receive, send)

    async def _page(self, scope: Scope, receive: Any, send: Any) -> None:
        """Answer a page, if the limits allow, and log it."""
        name, start = f"{scope['method']} {route_of(scope['path'])}", time.monotonic()
        # The waiting page's form must not queue behind newcomers while its place runs out.
        lane = ADMITTED if scope["query_string"] == b"admitted" else Lane(name)
        lane = PASSWORDS if name in _BRING_PASSWORDS else lane

        async def send_logged(message: dict[str, Any]) -> None:
            """Pass on a part of the reply."""
            if status := message.get("status"):
                milliseconds = (time.monotonic() - start) * 1000
                log.info("%s %s %d %.0f ms", scope["client"][0], name, status, milliseconds)
            await send(message)

        if self._in_hand[lane] >= MOST_IN_A_LANE or self._in_hand.total() >= MOST_IN_ALL:
            await send_busy(scope, receive, send_logged)
            return
        self._in_hand[lane] += 1
        try:
            await self._in_turn(lane, scope, receive, send_logged)
        finally:
            self._in_hand -= Counter([lane])

    async def _in_turn(self, lane: Lane, scope: Scope, receive: Any, send: Any) -> None:
        """Wait for a turn and make the page, unless the client goes or the wait is too long."""
        # Daphne has the whole body by now. The only message after it says that the client has gone.
        body = deque([await receive()])
        while body[-1].get("more_body"):
            body.append(await receive())
        gone, turn = asyncio.ensure_future(receive()), self._turns.join(lane)

        async def receive_again() -> Any:
            """The request's next message."""
            return body.popleft() if body else await gone

        async def send_made(message: dict[str, Any]) -> None:
            """Pass on a part of the reply. A slow reader holds no turn."""
            self._turns.end(turn)
            await send(message)

        try:
            either = [turn.has_come, gone]
            await asyncio.wait(either, timeout=LONGEST_WAIT_SECONDS, return_when="FIRST_COMPLETED")
            if gone.done():
                return
            if not turn.has_come.done():
                await send_busy(scope, receive_again, send_made)
                return
            async with self.threads.lend() as thread:
                turn.watch(thread.cpu_clock)
                await self.application(scope, receive_again, send_made)
        finally:
            gone.cancel()
            self._turns.end(turn)
