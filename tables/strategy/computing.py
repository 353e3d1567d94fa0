"""Waiting in a page for a slow answer from the solver, which is computed once for all who ask."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from tables.strategy.solver import Answer, CoachUnavailableError, Question, Worker, wait_for

# Enough for a class that opens one new chart together. Each holds a request's thread.
MOST_READERS_WAITING = 60

_readers = threading.BoundedSemaphore(MOST_READERS_WAITING)
_computing: dict[str, Future[Any]] = {}
_computing_lock = threading.Lock()


def compute_once(
    key: str, worker: Worker[Question, Answer], question: Question, store: Callable[[Answer], None]
) -> Answer:
    """Compute and store an answer, or wait for the request that is doing so under this key."""
    if not _readers.acquire(blocking=False):
        raise CoachUnavailableError("The coach is busy with new charts. Try again in a moment.")
    try:
        with _computing_lock:
            is_first = key not in _computing
            if is_first:
                _computing[key] = worker.ask(question)
            answer: Future[Answer] = _computing[key]
        if is_first:
            try:
                store(wait_for(answer))
            finally:
                with _computing_lock:
                    del _computing[key]
        return wait_for(answer)
    finally:
        _readers.release()
