"""Asking the solver, which runs in other processes so that it never slows a deal.

Each kind of work has a process and a queue of its own, so none waits for another. They share one
memory of answers, so a decision is solved once, whoever asks about it.
"""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any, Generic, TypeVar

from django.db import connection

from tables.coach.advice import Advice, DealerEndings
from tables.coach.situation import DealerQuestion, Situation
from tables.common.child_processes import AnswerError, Child, StoppingError
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move

logger = logging.getLogger(__name__)

Value = TypeVar("Value")

NO_ANSWER = "The coach could not work that out. Try again in a moment."
STOPPING = "The site is stopping. Try again in a moment."


class CoachUnavailableError(RefusalError):
    """The question was sound, but the solver can't answer it just now."""

    code = Cause.BUSY


class UnsolvableError(CoachUnavailableError):
    """The solver failed on the question itself, and would fail on it again."""


class SolverStoppedError(CoachUnavailableError, StoppingError):
    """The site is stopping. A page shows this as a refusal, and a job ends without a word."""


class Memo(Generic[Value]):
    """The results that were last used, and those on their way, for all threads to share."""

    def __init__(self, most_kept: int) -> None:
        """Begin with none."""
        self._most_kept = most_kept
        self._results: OrderedDict[Hashable, Future[Value]] = OrderedDict()
        self._lock = threading.Lock()

    def known(self, key: Hashable) -> Value | None:
        """The result under a key, if it has come."""
        found = self._results.get(key)
        return found.result() if found and found.done() and not found.exception() else None

    def get(self, key: Hashable, start: Callable[[Future[Value]], object]) -> Future[Value]:
        """The result under a key. If there is none, or it failed, `start` is to bring it about."""
        with self._lock:
            found = self._results.get(key)
            is_new = found is None or (found.done() and found.exception() is not None)
            if is_new:
                self._results[key] = Future()
                # Others may be waiting too, so one who gives up must not be able to cancel it.
                self._results[key].set_running_or_notify_cancel()
            result = self._results[key]
            self._results.move_to_end(key)
            if len(self._results) > self._most_kept:
                self._results.popitem(last=False)
        if is_new:
            try:
                start(result)
            except Exception as error:
                result.set_exception(error)
        return result

    def clear(self) -> None:
        """Forget them all."""
        with self._lock:
            self._results.clear()


# Enough for 400 players' hints to be here still when their rounds are graded.
ANSWERS: Memo[Advice] = Memo(most_kept=4096)


class Solver:
    """A queue for a solver's process, which starts when needed and is replaced if it fails."""

    def __init__(
        self, name: str, *, most_waiting: int, patience: float, is_low_priority: bool = False
    ) -> None:
        """Take up to `most_waiting` questions at a time, and allow each `patience` seconds."""
        self.child: Child | None = None
        self._name, self._patience, self._is_low_priority = name, patience, is_low_priority
        self._places = threading.BoundedSemaphore(most_waiting)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)

    def ask(self, question: object) -> Future[Any]:
        """Queue a question without waiting, or refuse it if the queue is full."""
        if not self._places.acquire(blocking=False):
            raise CoachUnavailableError("The coach is busy. Try again in a moment.")
        try:
            return self._thread.submit(self._answer, question)
        except RuntimeError:
            # Python is exiting, and takes no new work.
            raise SolverStoppedError(STOPPING) from None

    def advice(self, situation: Situation) -> Future[Advice]:
        """The advice for a decision. It is asked for only if no queue has been asked already."""
        # Only a split can use a second spare bet, so rich and poor share every other answer.
        if Move.SPLIT not in situation.hand_moves:
            situation = replace(situation, spare_bets=min(situation.spare_bets, 1))

        def start(result: Future[Advice]) -> None:
            """Ask, and pass on the outcome."""
            self.ask(situation).add_done_callback(lambda done: settle(result, done.result))

        return ANSWERS.get(situation, start)

    def advise(self, situation: Situation) -> Advice:
        """The advice for a decision. The calling thread waits for it."""
        return wait_for(self.advice(situation))

    def dealer_endings(self, situation: Situation) -> DealerEndings:
        """How the dealer's hand ends. The calling thread waits for it."""
        endings: DealerEndings = wait_for(self.ask(DealerQuestion(situation)))
        return endings

    def stop(self) -> None:
        """End the process. The next question starts another."""
        child, self.child = self.child, None
        if child:
            child.kill()

    def _answer(self, question: object) -> Any:
        """Get an answer, from a second process if the first gives none."""
        try:
            if answer := self._exchange(question) or self._exchange(question):
                return answer
        except StoppingError:
            raise SolverStoppedError(STOPPING) from None
        except AnswerError as error:
            logger.error("The solver failed: %s", error)
            raise UnsolvableError(NO_ANSWER) from None
        finally:
            self._places.release()
        raise CoachUnavailableError(NO_ANSWER)

    def _exchange(self, question: object) -> Any:
        """Put a question to the process. One that dies or hangs is dropped, and gives None."""
        try:
            child = self.child = self.child or Child(
                self._name, "tables.strategy.solver_process", is_low_priority=self._is_low_priority
            )
            child.ask(question)
            if (answer := child.listen(self._patience)) is None:
                raise TimeoutError
        except OSError as error:
            logger.warning("The solver's process gave no answer (%r).", error)
            self.stop()
            return None
        return answer


# Hints, warnings and all of a server's grading. A grader asks one question at a time, so that a
# backlog never fills the queue.
TABLES = Solver("tables", most_waiting=200, patience=20)
# The calculator, the drill and the replay.
PAGES = Solver("pages", most_waiting=50, patience=20)
# Downloads and commands, which may ask thousands of questions.
BULK = Solver("bulk", most_waiting=200, patience=90, is_low_priority=True)


def settle(result: Future[Value], work: Callable[[], Value]) -> None:
    """Give a future the outcome of some work, whether it succeeds or fails."""
    try:
        value = work()
    except Exception as error:
        result.set_exception(error)
    else:
        result.set_result(value)


def wait_for(answer: Future[Value]) -> Value:
    """Wait in the calling thread, without keeping a pooled connection that a table may need."""
    is_pooled = connection.settings_dict["OPTIONS"].get("pool")
    if is_pooled and not (answer.done() or connection.in_atomic_block):
        connection.close()
    return answer.result()
