"""Threads for work that is no part of a move, whose CPU is counted apart."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ClassVar, ParamSpec, TypeVar

Result = TypeVar("Result")
Parameters = ParamSpec("Parameters")
_adding = threading.Lock()


class MeteredThreads(ThreadPoolExecutor):
    """A pool whose calls add their CPU time to one total for the process."""

    cpu_seconds: ClassVar[float] = 0.0

    def submit(
        self,
        call: Callable[Parameters, Result],
        /,
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Future[Result]:
        """Queue a call."""

        def metered() -> Result:
            """Make the call, and count it."""
            began = time.thread_time()
            try:
                return call(*args, **kwargs)
            finally:
                with _adding:
                    MeteredThreads.cpu_seconds += time.thread_time() - began

        return super().submit(metered)
