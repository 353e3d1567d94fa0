"""The one thread on which sockets and clocks use the database. Keep its jobs short.

On SQLite, commands that are waiting together share one commit. Each keeps its own savepoint, and
nobody hears of any of them until that commit is on the disk. On PostgreSQL each commits alone,
since a transaction that held several tables' locks could deadlock with another process's.

Jobs wait in two queues, each in order. Those queued under `giving_way`, which come hundreds at a
time, let the others go first, and have a short turn whenever they have waited long enough.
"""

import asyncio
import logging
import math
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Action = Callable[[], object]

# More would save little, and keep the first waiting for the last.
JOBS_A_COMMIT = 16
# A turn of the jobs that give way takes no new job after this long.
TURN_SECONDS = 0.01
# They then give way for this many times as long, so busy tables leave them a quarter of the time.
GIVE_WAY = 3
log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Job:
    """A call to make on the thread, and how it ended."""

    call: Action
    future: asyncio.Future[Any]
    shares_commit: bool
    result: object = None
    error: Exception | None = None

    def run(self) -> None:
        """Make the call, unless its caller has gone."""
        try:
            self.result = None if self.future.cancelled() else self.call()
        except Exception as error:
            self.error = error

    def answer(self) -> None:
        """Wake the caller. This runs on the event loop."""
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


@dataclass(slots=True)
class _Batch:
    """What is left to do when some jobs have committed: here, and then on the event loop."""

    put_off: dict[Hashable, Action] = field(default_factory=dict)
    for_the_loop: list[Action] = field(default_factory=list)


class _ThreadState(threading.local):
    """The batch in hand, and when the jobs that give way are due. Only the table thread has any."""

    batch: _Batch | None = None
    turn_due_at = 0.0


def _write_first() -> None:
    """Put this thread ahead of the pages in SQLite's queue of writers."""
    connections[DEFAULT_DB_ALIAS].writes_first = True  # type: ignore[attr-defined]


_thread = ThreadPoolExecutor(1, thread_name_prefix="tables", initializer=_write_first)
_waiting: deque[_Job] = deque()
_giving_way: deque[_Job] = deque()
_gives_way = ContextVar("gives_way", default=False)
_is_working = threading.Lock()
_state = _ThreadState()


def in_database(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Awaitable[Result]:
    """Run a job on the thread, by itself."""
    return _queue(partial(job, *arguments), shares_commit=False)


def in_shared_commit(
    job: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Awaitable[Result]:
    """Run a job on the thread, perhaps inside a transaction with others that are waiting."""
    return _queue(partial(job, *arguments), shares_commit=True)


@contextmanager
def giving_way() -> Iterator[None]:
    """Have the jobs that this task queues meanwhile let the tables' jobs go first."""
    token = _gives_way.set(True)
    try:
        yield
    finally:
        _gives_way.reset(token)


def call_on_loop(loop: asyncio.AbstractEventLoop, action: Action) -> None:
    """Do something on the event loop, from any thread. A batch wakes the loop once, at its end."""
    if _state.batch:
        _state.batch.for_the_loop.append(action)
    else:
        loop.call_soon_threadsafe(action)


def supersede(key: Hashable, action: Action, *, may_wait: bool) -> None:
    """Do something in place of any action of this key that waits for the end of the batch.

    With `may_wait`, this one waits in its turn.
    """
    if _state.batch and may_wait:
        _state.batch.put_off[key] = action
        return
    if _state.batch:
        _state.batch.put_off.pop(key, None)
    action()


def _queue(call: Callable[[], Result], *, shares_commit: bool) -> asyncio.Future[Result]:
    """Add a job to those waiting, and start the thread on them if it is idle."""
    job = _Job(call, asyncio.get_running_loop().create_future(), shares_commit)
    (_giving_way if _gives_way.get() else _waiting).append(job)
    if _is_working.acquire(blocking=False):
        _thread.submit(_work)
    return job.future


def _work() -> None:
    """Do batches until no job is waiting."""
    is_ours = True
    while is_ours:
        try:
            while _waiting or _giving_way:
                _take_turn()
        finally:
            _is_working.release()
        # A job that came just before the release started nobody.
        is_ours = bool(_waiting or _giving_way) and _is_working.acquire(blocking=False)


def _take_turn() -> None:
    """Do a batch from the queue whose turn it is."""
    now = time.monotonic()
    if _giving_way and (not _waiting or now >= _state.turn_due_at):
        _do_batch(_giving_way, until=now + TURN_SECONDS)
        ended = time.monotonic()
        _state.turn_due_at = ended + GIVE_WAY * (ended - now)
    else:
        _do_batch(_waiting, until=math.inf)


def _do_batch(queue: deque[_Job], *, until: float) -> None:
    """Do a queue's next job, with any that can share its commit in time, and answer them."""
    connection, jobs = connections[DEFAULT_DB_ALIAS], [queue.popleft()]
    may_share = jobs[0].shares_commit and connection.vendor == "sqlite"
    while may_share and queue and queue[0].shares_commit and len(jobs) < JOBS_A_COMMIT:
        jobs.append(queue.popleft())
    batch = _state.batch = _Batch()
    try:
        if len(jobs) == 1:
            jobs[0].run()
        else:
            ended = _run_together(jobs, until)
            queue.extendleft(reversed(jobs[ended:]))
            del jobs[ended:]
        for action in batch.put_off.values():
            _survive(action)
        connection.queries_log.clear()
        # This gives back a pooled connection, or drops a broken one.
        _survive(connection.close_if_unusable_or_obsolete)
    finally:
        _state.batch = None
        actions = [*batch.for_the_loop, *(job.answer for job in jobs)]
        jobs[0].future.get_loop().call_soon_threadsafe(_do_all, actions)


def _run_together(jobs: list[_Job], until: float) -> int:
    """Run jobs in one transaction until time is up, and say how many have ended.

    If the database itself fails, they all fail.
    """
    ended = 0
    try:
        with transaction.atomic():
            while ended < len(jobs) and (not ended or time.monotonic() < until):
                job = jobs[ended]
                job.run()
                ended += 1
                # After such an error SQLite may have dropped the whole transaction by itself.
                if isinstance(job.error, OperationalError):
                    raise job.error
                if transaction.get_rollback():
                    raise OperationalError("A shared transaction broke.") from job.error
    except Exception as error:
        for job in jobs:
            job.error = error
        return len(jobs)
    return ended


def _do_all(actions: list[Action]) -> None:
    """Do what a batch left for the event loop."""
    for action in actions:
        _survive(action)


def _survive(action: Action) -> None:
    """Do something that follows a commit, whose failure must not keep anyone from an answer."""
    try:
        action()
    except Exception:
        log.exception("Something that follows a commit failed.")
