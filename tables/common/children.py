"""How the server starts Python processes of its own."""

import os
import signal
import subprocess
import sys


def start_child(module: str, *arguments: str, answers: bool = False) -> subprocess.Popen[bytes]:
    """Run a module, which finds the same code and settings as this process does.

    Its input is a pipe that closes when this process dies. With `answers`, so is its output.
    """
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(sys.path),
        # The solver's arrays are small, so a pool of threads would only spin.
        "OPENBLAS_NUM_THREADS": "1",
    }
    # Ctrl-C and a hang-up reach the whole process group, and are for this process to act on. The
    # child inherits the block, which unlike a handler of its own covers its imports too.
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE if answers else None,
            env=environment,
        )
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
