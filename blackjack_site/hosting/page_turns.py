"""Whose turn it is among the pages that wait. Each kind of page has a lane, and lanes take turns.

Threads share the interpreter evenly, so ten pages at once would leave a move a tenth of it, and
end no sooner themselves. So a page starts when the one before it has ended, has had its head
start, or has stopped computing to wait for something, such as the solver.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack_site.backends import PAGES_AT_ONCE
from tables.common.side_work import MeteredThreads
from tables.play.admission.places import PLACES

# Of CPU. Most pages take a fraction of it.
HEAD_START_SECONDS = 0.05
# Only one of them from each lane, so that a crowd at a heavy page leaves the other to the rest.
COMPUTING_AT_ONCE = 2
# Pages that wait for something hold a connection each, and one lane must not take them all.
OPEN_IN_A_LANE = PAGES_AT_ONCE - 4
LOOK_SECONDS = 0.05
# A thread that used less of a core than this since the last look is waiting.
IDLE_SHARE = 0.03
# After a page, moves that are waiting go first, for at most this many times the CPU that it took.
# On a full site there is no time to spare for that share, and the longest rest always holds.
REST = 4
LONGEST_REST_SECONDS = 0.25


class Lane(NamedTuple):
    """A kind of page, and how many of it may be under way."""

    name: str
    most_open: int = OPEN_IN_A_LANE


@dataclass(eq=False, slots=True)
class PageTurn:
    """A page's turn, and the CPU seconds that the page had used when it was last looked at."""

    lane: Lane
    has_come: asyncio.Future[None] = field(default_factory=asyncio.Future)
    is_computing: bool = True
    cpu: float = 0
    _looked_at: float = 0
    _cpu_used: Callable[[], float] | None = None

    def watch(self, cpu_clock: Callable[[], float] | None) -> None:
        """Follow the page's thread. With no clock for it, a page that is slow is taken to wait."""
        before, self._looked_at = cpu_clock() if cpu_clock else 0, time.monotonic()
        self._cpu_used = lambda: cpu_clock() - before if cpu_clock else 0

    def look(self, now: float) -> None:
        """See whether the page has been using the interpreter."""
        if self._cpu_used and (seconds := now - self._looked_at) >= LOOK_SECONDS:
            before, self.cpu, self._looked_at = self.cpu, self._cpu_used(), now
            self.is_computing = self.cpu - before > IDLE_SHARE * seconds


class PageTurns:
    """Starts the pages that wait. Between two, `give_way` lets the tables catch up."""

    def __init__(self, give_way: Callable[[], Awaitable[object]]) -> None:
        """Begin with no page."""
        self._give_way = give_way
        self._lanes: dict[Lane, deque[PageTurn]] = {}
        self._open: set[PageTurn] = set()
        self._rest_until = self._pages_cpu = 0.0
        self._one_has_ended = asyncio.Event()
        self._starter: asyncio.Task[None] | None = None

    def join(self, lane: Lane) -> PageTurn:
        """Queue a page. Its turn must be ended, whether or not it comes."""
        turn = PageTurn(lane)
        self._lanes.setdefault(lane, deque()).append(turn)
        if not self._starter or self._starter.done():
            self._starter = asyncio.create_task(self._start_all())
        return turn

    def end(self, turn: PageTurn) -> None:
        """Forget a page that has been made, or that will wait no longer. Twice does no harm."""
        if turn in self._open:
            self._open.remove(turn)
            before, self._pages_cpu = self._pages_cpu, MeteredThreads.cpu_seconds
            rest = LONGEST_REST_SECONDS if PLACES.line else REST * (self._pages_cpu - before)
            self._rest_until = time.monotonic() + min(rest, LONGEST_REST_SECONDS)
            self._one_has_ended.set()
        elif turn.has_come.cancel():
            self._lanes[turn.lane].remove(turn)
            if not self._lanes[turn.lane]:
                del self._lanes[turn.lane]

    async def _start_all(self) -> None:
        """Start each page as soon as it may, until none waits."""
        while self._lanes:
            self._one_has_ended.clear()
            if (rest := self._rest_until - time.monotonic()) > 0:
                self._rest_until = 0
                await _at_most(rest, self._give_way())
            elif lane := self._next_lane():
                self._start(lane)
            else:
                await _at_most(LOOK_SECONDS, self._one_has_ended.wait())

    def _next_lane(self) -> Lane | None:
        """The lane that has waited longest, of those that may start a page now."""
        for turn in self._open:
            turn.look(time.monotonic())
        computing = [turn for turn in self._open if turn.is_computing]
        is_ahead = any(turn.cpu < HEAD_START_SECONDS for turn in computing)
        if is_ahead or len(computing) >= COMPUTING_AT_ONCE or len(self._open) >= PAGES_AT_ONCE:
            return None
        busy, opened = {turn.lane for turn in computing}, [turn.lane for turn in self._open]
        free = (it for it in self._lanes if it not in busy and opened.count(it) < it.most_open)
        return next(free, None)

    def _start(self, lane: Lane) -> None:
        """Start a lane's first page, and send the lane to the back."""
        waiting = self._lanes.pop(lane)
        turn = waiting.popleft()
        if waiting:
            self._lanes[lane] = waiting
        self._open.add(turn)
        turn.has_come.set_result(None)


async def _at_most(seconds: float, event: Awaitable[object]) -> None:
    """Wait for something, but only so long."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event
