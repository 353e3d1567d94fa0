"""What a server process does besides answering: clocks, heartbeats, broadcasts and grading."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from typing import Any

from tables.live.database import in_database
from tables.live.delivery import deliver, heartbeat, surviving
from tables.live.grader import keep_grading
from tables.live.hub import hub
from tables.services import clock

SWEEP_SECONDS = 0.5
HEARTBEAT_SECONDS = 10
_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Start it all on the running event loop."""
    # Most objects are code that lives for ever, or a move's that die at once by their counts.
    # Searching them for cycles would only add pauses.
    gc.freeze()
    gc.set_threshold(20_000)
    jobs = [
        hub.run(deliver),
        _repeat(_sweep, SWEEP_SECONDS),
        _repeat(heartbeat, HEARTBEAT_SECONDS),
        keep_grading(),
    ]
    _tasks.extend(map(asyncio.create_task, jobs))


async def _repeat(job: Callable[[], Coroutine[Any, Any, None]], seconds: float) -> None:
    """Do a job now and after every pause, whatever becomes of it."""
    while True:
        await surviving(job)
        await asyncio.sleep(seconds)


async def _sweep() -> None:
    """Act on each overdue table in a call of its own, so that players' commands fit between."""
    for code in await in_database(clock.overdue_tables):
        await in_database(clock.expire, code)
