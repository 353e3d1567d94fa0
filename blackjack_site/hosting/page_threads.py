"""Threads that serve one page after another. Django would start one, and connect, for each."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from weakref import WeakSet

from asgiref.sync import ThreadSensitiveContext
from django.db import connections

from tables.common.side_work import MeteredThreads

MOST_SPARE = 3


class PageThread(MeteredThreads):
    """One thread, and the clock of its CPU time, which macOS does not offer."""

    def __init__(self) -> None:
        """Start the thread."""
        super().__init__(1, "pages")
        self.submit(time.monotonic)
        [self.thread] = self._threads
        self.cpu_clock: Callable[[], float] | None = None
        if hasattr(time, "pthread_getcpuclockid") and self.thread.ident:
            clock = time.pthread_getcpuclockid(self.thread.ident)
            self.cpu_clock = partial(time.clock_gettime, clock)

    def retire(self) -> None:
        """End the thread, once it has closed its connection to the database."""
        self.submit(connections.close_all)
        self.shutdown(wait=False)


class PageThreads:
    """Gives each request a thread to itself, and keeps a few for the next requests."""

    def __init__(self) -> None:
        """Begin with none."""
        self.spare: list[PageThread] = []
        self._started: WeakSet[threading.Thread] = WeakSet()

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[PageThread]:
        """Run the block's blocking calls on one thread. If it fails, that is not used again."""
        lent = self.spare.pop() if self.spare else PageThread()
        self._started.add(lent.thread)
        try:
            async with ThreadSensitiveContext(executor=lent):
                yield lent
        except BaseException:
            lent.retire()
            raise
        if len(self.spare) < MOST_SPARE:
            self.spare.append(lent)
        else:
            lent.retire()

    async def close(self, seconds: float) -> None:
        """End the threads, allowing each so long to finish the page that it has begun."""
        while self.spare:
            self.spare.pop().retire()
        for thread in list(self._started):
            await asyncio.to_thread(thread.join, seconds)
