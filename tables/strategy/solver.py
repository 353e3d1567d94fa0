"""Asking the solver, which runs in other processes so that it never slows a deal.

Hints, pages, charts and indices each have their own worker and queue, so none waits for another.
"""

import asyncio
import logging
import pickle
import subprocess
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar, cast

from django.db import connection

from tables.coach.advice import Advice, DealerEndings
from tables.coach.chart import Chart
from tables.coach.indices import IndexQuestion, Indices
from tables.coach.situation import DealerQuestion, Situation
from tables.common.children import start_child
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules

logger = logging.getLogger(__name__)

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class CoachUnavailableError(RefusalError):
    """The question was sound, but the solver can't answer it just now."""

    code = Cause.BUSY


class Worker(Generic[Question, Answer]):
    """A solver process, started on first use and replaced if it dies or hangs."""

    def __init__(self, *flags: str, most_waiting: int, patience: float) -> None:
        """Take up to `most_waiting` questions at a time, and allow each `patience` seconds."""
        self.process: subprocess.Popen[bytes] | None = None
        self._flags = flags
        self._patience = patience
        self._is_closed = False
        self._places = threading.BoundedSemaphore(most_waiting)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="solver")

    def ask(self, question: Question) -> Future[Answer]:
        """Queue a question without waiting, or refuse it if the queue is full."""
        if not self._places.acquire(blocking=False):
            raise CoachUnavailableError("The coach is busy. Try again in a moment.")
        answer = self._thread.submit(self._answer, question)
        answer.add_done_callback(lambda _: self._places.release())
        return answer

    def stop(self) -> None:
        """End the process. The next question starts another."""
        if process := self.process:
            self.process = None
            process.kill()
            # Leaving the block closes the pipes and collects the exit status.
            with suppress(OSError), process:
                pass

    def close(self) -> None:
        """Refuse the question in hand and all later ones, so that no thread delays an exit."""
        self._is_closed = True
        if process := self.process:
            process.kill()

    def _answer(self, question: Question, *, retry: bool = True) -> Answer:
        """Get an answer, from a second process if the first gives none."""
        if self._is_closed:
            raise CoachUnavailableError("The site is stopping. Try again in a moment.")
        try:
            return self._exchange(question)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            if not self._is_closed:
                logger.warning("The solver's process gave no answer (%r).", error)
            self.stop()
        if retry:
            return self._answer(question, retry=False)
        raise CoachUnavailableError("The coach could not work that out. Try again in a moment.")

    def _exchange(self, question: Question) -> Answer:
        """Send one question down the pipe, and wait for its answer."""
        process = self.process or start_child("tables.coach.worker", *self._flags, answers=True)
        self.process = process
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(self._patience, process.kill)
        watchdog.start()
        try:
            pickle.dump(question, process.stdin)
            process.stdin.flush()
            answer: Answer = pickle.load(process.stdout)
        finally:
            watchdog.cancel()
        return answer


HINTS: Worker[Situation, Advice] = Worker(most_waiting=200, patience=20)
PAGES: Worker[Situation | DealerQuestion, Advice | DealerEndings] = Worker(
    most_waiting=50, patience=20
)
CHARTS: Worker[Rules, Chart] = Worker("--low-priority", most_waiting=6, patience=90)
INDICES: Worker[IndexQuestion, Indices] = Worker("--low-priority", most_waiting=6, patience=180)


def close_workers() -> None:
    """End every solver process, as the server stops."""
    for worker in (HINTS, PAGES, CHARTS, INDICES):
        worker.close()


async def advice_for(situation: Situation) -> Advice:
    """A hint for a player at a table. Waiting for it blocks no thread that others need."""
    return await asyncio.wrap_future(HINTS.ask(situation))


def advice_for_page(situation: Situation) -> Advice:
    """Advice for the calculator or a drill. It blocks the request's own thread."""
    return cast(Advice, wait_for(PAGES.ask(situation)))


def endings_for_page(situation: Situation) -> DealerEndings:
    """How the dealer's hand ends, for the calculator. It blocks the request's own thread."""
    return cast(DealerEndings, wait_for(PAGES.ask(DealerQuestion(situation))))


def wait_for(answer: Future[Answer]) -> Answer:
    """Wait in a request's thread, without keeping a pooled connection that a table may need."""
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()
    return answer.result()
