"""Threads that serve one page after another. Django would start one, and connect, for each."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakSet

from asgiref.sync import ThreadSensitiveContext
from django.db import connections

from blackjack_site.hosting.proxies import Application, Scope

MOST_SPARE = 3


class PageThreads:
    """Gives each request a thread to itself, and keeps a few for the next requests."""

    def __init__(self, application: Application) -> None:
        """Wrap the site."""
        self.application = application
        self.spare: list[ThreadPoolExecutor] = []
        self._started: WeakSet[threading.Thread] = WeakSet()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        """Answer a connection. A thread whose request failed is not used again."""
        if scope["type"] != "http":
            await self.application(scope, receive, send)
            return
        thread = self.spare.pop() if self.spare else ThreadPoolExecutor(1, "pages", self._note)
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self.application(scope, receive, send)
        except BaseException:
            _retire(thread)
            raise
        if len(self.spare) < MOST_SPARE:
            self.spare.append(thread)
        else:
            _retire(thread)

    async def close(self, seconds: float) -> None:
        """End the threads, allowing each so long to finish the page that it has begun."""
        while self.spare:
            _retire(self.spare.pop())
        for thread in threading.enumerate():
            if thread in self._started:
                await asyncio.to_thread(thread.join, seconds)

    def _note(self) -> None:
        """Count the calling thread among those to wait for."""
        self._started.add(threading.current_thread())


def _retire(thread: ThreadPoolExecutor) -> None:
    """End a thread, once it has closed its connection to the database."""
    thread.submit(connections.close_all)
    thread.shutdown(wait=False)
