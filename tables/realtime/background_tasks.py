"""Background jobs on the event loop, whose failure is logged and spreads no further."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

from django.db import Error as DatabaseError

from tables.realtime import outages

Job = Callable[[], Coroutine[Any, Any, None]]

log = logging.getLogger(__name__)
_running: dict[Hashable, asyncio.Task[None]] = {}
_waiting: dict[Hashable, Job] = {}


async def surviving(job: Job) -> None:
    """Do a job that will be done again, so a failure is only logged."""
    try:
        await job()
    except DatabaseError as error:
        outages.note_failure()
        log.warning("Background work waits: the database failed (%s).", type(error).__name__)
    except Exception:
        log.exception("Background work failed.")


def run_errand(job: Job, key: Hashable = None) -> None:
    """Start a job without waiting for it. Of jobs with one key, one runs and the newest waits."""
    key = job if key is None else key
    _waiting[key] = job
    if key not in _running:
        _running[key] = asyncio.create_task(_work_through(key))


async def _work_through(key: Hashable) -> None:
    """Do the waiting job of a key until there is none."""
    try:
        while job := _waiting.pop(key, None):
            await surviving(job)
    finally:
        del _running[key]
