"""What a server process does besides answering: clocks, heartbeats, broadcasts and grading."""

import asyncio
import gc
from collections.abc import Callable
from functools import partial
from importlib import import_module

from django.conf import settings
from django.utils.module_loading import import_string

from tables.history.grading.process import keep_grading
from tables.play.services import clock
from tables.realtime import outages
from tables.realtime.background_tasks import Job, surviving
from tables.realtime.delivery import deliver, heartbeat
from tables.realtime.hub import hub
from tables.realtime.table_thread import in_database

SWEEP_SECONDS = 0.5
HEARTBEAT_SECONDS = 10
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
        _repeat(_sweep, SWEEP_SECONDS),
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


async def _sweep() -> None:
    """Give every table a fresh clock if there has been an outage, and act on those overdue."""
    overdue = await in_database(clock.overdue_tables)
    if outages.owes_time():
        await _each(clock.renew, await in_database(clock.timed_tables))
        outages.time_given()
    await _each(clock.expire, overdue)


async def _each(job: Callable[[str], None], codes: list[str]) -> None:
    """Do a job for each table in a call of its own, so that players' commands fit between."""
    for code in codes:
        await in_database(job, code)
        outages.check_in()


async def _run(name: str) -> None:
    """Run the function with this dotted name on the table thread."""
    await in_database(import_string(name))
