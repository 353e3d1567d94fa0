"""Working through the queue: a thread of the server starts each run's process and listens to it."""

import json
import logging
import subprocess
import threading
import time
from contextlib import suppress
from typing import Any

from django.db import Error, connection

from tables.common.children import start_child
from tables.simulations import queue
from tables.simulations.models import Problem, Run, RunStatus

logger = logging.getLogger(__name__)

REPORT_SECONDS = 1
MOST_MINUTES = 5

_working = threading.Lock()


def wake() -> None:
    """Start on the queue, if there is work and this server is not at it. It never waits."""
    if queue.has_work() and _working.acquire(blocking=False):
        threading.Thread(target=_work, name="simulator", daemon=True).start()


def _work() -> None:
    """Deal runs until none is left to claim."""
    try:
        while run := queue.claim():
            deal(run)
    except (Error, OSError) as error:
        logger.warning("A simulation was cut short, and will start again: %s", error)
    finally:
        _working.release()
        connection.close()


def deal(run: Run) -> None:
    """Have a child process deal a claimed run, and store its estimates until it is over."""
    news: dict[str, Any] = {}
    deadline = time.monotonic() + 60 * MOST_MINUTES
    with start_child("tables.simulations.worker", answers=True) as child:
        listener = threading.Thread(target=_listen, args=(child, run, news), daemon=True)
        listener.start()
        try:
            while listener.is_alive() and time.monotonic() < deadline and _report(run, news):
                listener.join(REPORT_SECONDS)
        finally:
            ended_itself = not listener.is_alive()
            child.kill()
            listener.join()
    if not ended_itself:
        news.update(problem=Problem.TIME_LIMIT, problem_detail=str(MOST_MINUTES))
    elif child.returncode:
        logger.warning("The simulator's process ended with status %s.", child.returncode)
        news["problem"] = Problem.CRASHED
    news["status"] = RunStatus.STOPPED if "problem" in news else RunStatus.DONE
    _report(run, news)


def _listen(child: subprocess.Popen[bytes], run: Run, news: dict[str, Any]) -> None:
    """Give a child its order, and keep the latest of what it says until it ends."""
    assert child.stdin
    assert child.stdout
    # A child that is killed may leave half a line.
    with suppress(BrokenPipeError, json.JSONDecodeError):
        child.stdin.write(json.dumps(run.order_json).encode() + b"\n")
        child.stdin.flush()
        for line in child.stdout:
            news.update(json.loads(line))
    child.wait()
    # An order that was never taken is still in the buffer, and closing tries to send it again.
    with suppress(BrokenPipeError):
        child.stdin.close()


def _report(run: Run, news: dict[str, Any]) -> bool:
    """Store the latest news, and say whether the run is still wanted."""
    try:
        return queue.report(run, **news.copy())
    finally:
        # This gives a pooled connection back between reports.
        connection.close_if_unusable_or_obsolete()
