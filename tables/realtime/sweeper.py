"""What a server process does besides answering: clocks, heartbeats, broadcasts and grading."""

import asyncio
import gc
from functools import partial
from importlib import import_module

from django.conf import settings
from django.utils.module_loading import import_string

from tables.history.grading.process import keep_grading
from tables.play.services.clock import TABLE_CLOCKS
from tables.realtime import outages
from tables.realtime.background_tasks import Job, surviving
from tables.realtime.clocks import SWEEP_SECONDS
from tables.realtime.delivery import deliver, heartbeat
from tables.realtime.hub import hub
from tables.realtime.table_thread import in_database

HEARTBEAT_SECONDS = 10
_TOURNAMENT_CLOCKS = "tables.tournaments.services.clock.TOURNAMENT_CLOCKS"
_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Start it all on the running event loop."""
    # Most objects are code that lives for ever, or a move's that die at once by their counts.
    # Searching them for cycles would only add pauses. So the young generations are searched while
    # small, and the whole heap, where closed connections leave cycles, seldom.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    gc.set_threshold(1000, 2, 100)
    # Until now this server was down.
    outages.note_failure()
    jobs = [
        hub.run(deliver),
        _repeat(TABLE_CLOCKS.sweep, SWEEP_SECONDS),
        _repeat(
            import_string(_TOURNAMENT_CLOCKS).sweep,
            SWEEP_SECONDS,
        ),
        _repeat(heartbeat, HEARTBEAT_SECONDS),
        keep_grading(),
        *(_repeat(partial(_run, name), pause) for name, pause in settings.SWEEPER_JOBS.items()),
    ]
    _tasks.extend(map(asyncio.create_task, jobs))


async def stop() -> None:
    """End it all, and wait until it has ended."""
    for task in _tasks:
        task.cancel()
    await asyncio.gather(*_tasks, return_exceptions=True)


async def _repeat(job: Job, seconds: float) -> None:
    """Do a job now and after every pause, whatever becomes of it."""
    while True:
        await surviving(job)
        await asyncio.sleep(seconds)


async def _run(name: str) -> None:
    """Run the function with this dotted name on the table thread."""
    await in_database(import_string(name))
