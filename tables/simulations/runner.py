"""Working through the queue: a thread of the server starts each run's process and listens to it."""

import logging
import time
from typing import Any

from django.db import connection

from tables.common.child_processes import AnswerError, Child, ChildEndedError
from tables.common.job_threads import JobThread
from tables.simulations import queue, worker
from tables.simulations.models import Problem, Run, RunStatus

logger = logging.getLogger(__name__)

REPORT_SECONDS = 1
MOST_MINUTES = 5


def wake() -> None:
    """Start on the queue, if there is work. It never waits."""
    if queue.has_work():
        _thread.wake()


def _deal_next() -> bool:
    """Deal a run, and say whether there was one to claim."""
    if run := queue.claim():
        deal(run)
    return run is not None


_thread = JobThread("A simulation", _deal_next)


def deal(run: Run) -> None:
    """Have a child process deal a claimed run, and store its estimates until it is over."""
    news: dict[str, Any] = {}
    deadline, is_over = time.monotonic() + 60 * MOST_MINUTES, False
    try:
        with Child("simulator", worker.__name__, is_low_priority=True) as child:
            child.ask(run.order_json)
            while not is_over and time.monotonic() < deadline and _report(run, news):
                is_over = _listen(child, news)
        if not is_over:
            news.update(problem=Problem.TIME_LIMIT, problem_detail=str(MOST_MINUTES))
    except (AnswerError, ChildEndedError) as error:
        logger.warning("The simulator's process failed: %s", error)
        news["problem"] = Problem.CRASHED
    news["status"] = RunStatus.STOPPED if "problem" in news else RunStatus.DONE
    _report(run, news)


def _listen(child: Child, news: dict[str, Any]) -> bool:
    """Keep the latest of what a child says until the next report, and say if it has finished."""
    report_at = time.monotonic() + REPORT_SECONDS
    while (seconds := report_at - time.monotonic()) > 0:
        if (said := child.listen(seconds)) == worker.FINISHED:
            return True
        news.update(said or {})
    return False


def _report(run: Run, news: dict[str, Any]) -> bool:
    """Store the latest news, and say whether the run is still wanted."""
    try:
        return queue.report(run, **news)
    finally:
        # This gives a pooled connection back between reports.
        connection.close_if_unusable_or_obsolete()
