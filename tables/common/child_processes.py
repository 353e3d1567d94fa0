"""The one supervisor of child processes. None outlives its parent, however that dies.

A child runs this module, which never imports Django, and passes each question to the generator
`answer` of the module that it was started for.

Pebble 5.2 was tried in its place. A busy worker was still running 15 s after its parent's SIGKILL,
with each start method. An initializer can mend that, but killing a pool's one idle worker broke the
pool for good in 5 tries of 5, and a task can't report its progress, as a simulation must.
"""

import os
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from typing import Any, Self

NICENESS = 10

_running: set[subprocess.Popen[bytes]] = set()
_starting = threading.Lock()
_stopping = threading.Event()


class ChildEndedError(OSError):
    """A child died, or was killed, before it had answered."""


class StoppingError(Exception):
    """This process is about to exit, so it has no children and starts none."""


class AnswerError(Exception):
    """A question raised an exception in the child, which lives on."""


class Child:
    """A process that answers questions. Leaving its `with` block kills it."""

    def __init__(self, name: str, module: str, *, is_low_priority: bool) -> None:
        """Start it, with this process's code and settings. `name` tells it apart in `ps`."""
        self._pipe, far_end = Pipe()
        niceness = NICENESS if is_low_priority else 0
        arguments = [str(far_end.fileno()), str(niceness), module, name]
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(sys.path),
            # The solver's arrays are small, so a pool of threads would only spin.
            "OPENBLAS_NUM_THREADS": "1",
        }
        # Ctrl-C and a hang-up reach the whole process group, and are for this process to act on.
        # The child inherits the block, which unlike a handler of its own covers its imports too.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
        try:
            with far_end, _starting:
                _check_not_stopping()
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, *arguments],
                    stdin=subprocess.PIPE,
                    pass_fds=[far_end.fileno()],
                    env=environment,
                )
                _running.add(self.process)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def __enter__(self) -> Self:
        """Begin the block."""
        return self

    def __exit__(self, *error: object) -> None:
        """End the block."""
        self.kill()

    def ask(self, question: object) -> None:
        """Send a question. If the child has died, `listen` says so."""
        with suppress(ConnectionError):
            self._pipe.send(question)

    def listen(self, seconds: float) -> Any:
        """The child's next answer, or None if it gives none in this time."""
        try:
            answer, failure = self._pipe.recv() if self._pipe.poll(seconds) else (None, "")
        except (EOFError, OSError):
            _check_not_stopping()
            raise ChildEndedError(f"Its exit status is {self.kill()}.") from None
        if failure:
            raise AnswerError(failure)
        return answer

    def kill(self) -> int:
        """End the process, close its pipes, and give its exit status."""
        with self.process:
            self.process.kill()
        self._pipe.close()
        _running.discard(self.process)
        return self.process.returncode


def stop_children() -> None:
    """Kill every child and start no more, so that no thread that waits for one delays an exit."""
    with _starting:
        _stopping.set()
    for process in list(_running):
        process.kill()
        process.wait()


def lower_priority() -> None:
    """Give way to other work. On Linux this affects the calling thread alone."""
    os.nice(NICENESS)


def exit_when_input_closes() -> None:
    """End this process with its standard input, even in mid-work. A parent's death closes it."""

    def watch() -> None:
        """Read to the end, and exit."""
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _check_not_stopping() -> None:
    """Raise `StoppingError` once `stop_children` has been called."""
    if _stopping.is_set():
        raise StoppingError("The site is stopping.")


def _serve(pipe: Connection, module: str) -> None:
    """Answer each question, for as long as the parent asks."""
    answer = import_module(module).answer
    with suppress(EOFError, ConnectionError):
        while True:
            question = pipe.recv()
            try:
                for each in answer(question):
                    pipe.send((each, ""))
            except MemoryError:
                raise
            except Exception as error:
                frames = "".join(traceback.format_tb(error.__traceback__))
                pipe.send((None, f"{type(error).__name__} in\n{frames}"))


if __name__ == "__main__":
    os.nice(int(sys.argv[2]))
    exit_when_input_closes()
    _serve(Connection(int(sys.argv[1])), sys.argv[3])
