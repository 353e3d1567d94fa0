"""Background jobs on the event loop, whose failure is logged and spreads no further."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from django.db import Error as DatabaseError

from tables.realtime import outages

Job = Callable[[], Awaitable[object]]

log = logging.getLogger(__name__)
_running: dict[Hashable, asyncio.Task[None]] = {}
_waiting: dict[Hashable, Job] = {}


async def run_logging_failure(job: Job) -> None:
    """Do a job that will be done again, so a failure is only logged."""
    try:
        await job()
    except DatabaseError as error:
        outages.note_failure()
        log.warning("Background work waits: the database failed (%s).", type(error).__name__)
    except Exception:
        log.exception("Background work failed.")


def run_in_background(job: Job, key: Hashable) -> None:
    """Start a job without waiting for it. Of jobs with one key, one runs and the newest waits."""
    _waiting[key] = job
    if key not in _running:
        _running[key] = asyncio.create_task(_work_through(key))


async def _work_through(key: Hashable) -> None:
    """Do the waiting job of a key until there is none."""
    try:
        while job := _waiting.pop(key, None):
            await run_logging_failure(job)
    finally:
        del _running[key]
