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
from functools import partial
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
    """The results that were last used, and those on their way, for all threads to share.

    Only a result takes up room, so no number of refused questions can push one out.
    """

    def __init__(self, most_kept: int) -> None:
        """Begin with none."""
        self._most_kept = most_kept
        self._results: OrderedDict[Hashable, Value] = OrderedDict()
        self._coming: dict[Hashable, Future[Value]] = {}
        self._lock = threading.RLock()

    def known(self, key: Hashable) -> Value | None:
        """The result under a key, if it has come. This counts as a use."""
        with self._lock:
            # Those who wait are woken just before `_arrive` is called.
            if (coming := self._coming.get(key)) and coming.done():
                self._arrive(key, coming)
            if (found := self._results.get(key)) is not None:
                self._results.move_to_end(key)
            return found

    def keep(self, key: Hashable, value: Value) -> None:
        """Remember a result, and forget the one that was used longest ago if there is no room."""
        with self._lock:
            self._results[key] = value
            if len(self._results) > self._most_kept:
                self._results.popitem(last=False)

    def get(self, key: Hashable, start: Callable[[Future[Value]], object]) -> Future[Value]:
        """The result under a key. Unless it is here or coming, `start` is to bring it about."""
        with self._lock:
            found = self.known(key)
            if key in self._coming:
                return self._coming[key]
            result: Future[Value] = Future()
            if found is not None:
                result.set_result(found)
                return result
            # Others may be waiting too, so one who gives up must not be able to cancel it.
            result.set_running_or_notify_cancel()
            result.add_done_callback(partial(self._arrive, key))
            self._coming[key] = result
        try:
            start(result)
        except Exception as error:
            result.set_exception(error)
        return result

    def clear(self) -> None:
        """Forget them all."""
        with self._lock:
            self._results.clear()
            self._coming.clear()

    def _arrive(self, key: Hashable, result: Future[Value]) -> None:
        """Keep a result that has come. A failure is forgotten, so that it is tried again."""
        with self._lock:
            if self._coming.get(key) is result:
                del self._coming[key]
                if not result.exception():
                    self.keep(key, result.result())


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
        self._most_waiting = most_waiting
        self._waiting: list[Future[Any]] = []
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)

    def ask(self, question: object, *, is_counted: bool = True) -> Future[Any]:
        """Queue a question without waiting, or refuse it if it is counted and the queue is full."""
        with self._lock:
            self._waiting = [answer for answer in self._waiting if not answer.done()]
            if is_counted and len(self._waiting) >= self._most_waiting:
                raise CoachUnavailableError("The coach is busy. Try again in a moment.")
            try:
                self._waiting.append(self._thread.submit(self._answer, question))
            except RuntimeError:
                # Python is exiting, and takes no new work.
                raise SolverStoppedError(STOPPING) from None
            return self._waiting[-1]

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
