"""What a process does when its terminal closes."""

import os
import signal
from collections.abc import Callable


def on_hangup(stop: Callable[[], object]) -> None:
    """Have SIGHUP call `stop`, unless `nohup` has asked for it to be ignored."""
    terminals = [output for output in (1, 2) if os.isatty(output)]

    def hang_up(*details: object) -> None:
        """Stop once. The shell and the kernel each send a signal."""
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        # Writing to a closed terminal fails, and Python would then exit with an error.
        for output in terminals:
            os.dup2(os.open(os.devnull, os.O_WRONLY), output)
        stop()

    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, hang_up)
