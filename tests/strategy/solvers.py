"""Holding a solver's real process still, so that its queue fills."""

import signal
from contextlib import contextmanager

from tables.coach.typed import typed_situation
from tables.engine.rules import STRIP

SIXTEEN = typed_situation(STRIP, hand="10 6", dealer="10")


@contextmanager
def frozen(solver):
    solver.ask(SIXTEEN).result()
    process = solver.child.process
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)
