"""What a process does when its terminal closes."""

import signal
from collections.abc import Callable


def on_hangup(stop: Callable[[], object]) -> None:
    """Have SIGHUP call `stop`, unless `nohup` has asked for it to be ignored."""

    def hang_up(*details: object) -> None:
        """Stop once. The shell and the kernel each send a signal."""
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        stop()

    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, hang_up)
