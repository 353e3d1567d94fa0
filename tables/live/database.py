"""The one thread on which sockets and clocks use the database. Keep its jobs short."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_thread = ThreadPoolExecutor(1, thread_name_prefix="tables")


def in_database(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Awaitable[Result]:
    """Run a job on the thread.

    This is `database_sync_to_async` without its copying of contexts, which nothing here needs
    and every move would pay for.
    """

    def run() -> Result:
        """Do the job, then give back a pooled connection or drop a broken one."""
        try:
            return job(*arguments)
        finally:
            connection = connections[DEFAULT_DB_ALIAS]
            connection.queries_log.clear()
            connection.close_if_unusable_or_obsolete()

    return asyncio.get_running_loop().run_in_executor(_thread, run)
