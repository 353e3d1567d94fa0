"""Work that is too long for the table thread, and whose queue is in the database."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error, connection, reset_queries

from tables.common.child_processes import StoppingError
from tables.engine.errors import RefusalError

logger = logging.getLogger(__name__)

# Work is followed by a rest this many times as long, which leaves the tables most of the time.
REST = 2

_clock = threading.local()


class JobThread:
    """A thread that does one job whenever it is woken. An exit never waits for it.

    The job does a batch, and says whether there is more. It must be safe to kill at any point.
    """

    def __init__(self, name: str, job: Callable[[], bool]) -> None:
        """Start nothing until the first call to `wake`. `name` opens its lines in the log."""
        self._job = job
        self._woken = threading.Event()
        self._is_working = False
        self._once = threading.Lock()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    @property
    def is_idle(self) -> bool:
        """Whether every call to `wake` has been answered."""
        return not (self._woken.is_set() or self._is_working)

    def wake(self) -> None:
        """Have the job done, or done again if it is under way. This never waits."""
        self._woken.set()
        if self._once.acquire(blocking=False):
            self._thread.start()

    def _run(self) -> None:
        """Answer each call to `wake`. After a failure, the sweeper's next call tries again."""
        while self._woken.wait():
            self._is_working = True
            self._woken.clear()
            _clock.rested_at = time.thread_time()
            try:
                while self._job():
                    rest()
            except StoppingError:
                return
            except (Error, OSError, RefusalError) as error:
                logger.warning("%s waits (%s).", self._thread.name, type(error).__name__)
            except Exception:
                logger.exception("%s failed.", self._thread.name)
            reset_queries()
            # This gives back a pooled connection, or drops a broken one.
            with suppress(Error):
                connection.close_if_unusable_or_obsolete()
            self._is_working = False


def rest() -> None:
    """Pause a job in step with the processor time that it has used. Other threads don't pause."""
    if hasattr(_clock, "rested_at") and not connection.in_atomic_block:
        time.sleep(REST * (time.thread_time() - _clock.rested_at))
        _clock.rested_at = time.thread_time()
