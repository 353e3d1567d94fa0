"""The solver as a process: `python -m tables.coach.worker`.

It reads pickled questions from its parent and writes pickled answers. It ends with its input, and
so with its parent, however that dies.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress

from tables.coach.priority import lower_priority
from tables.coach.situation import Situation
from tables.coach.solver import advise
from tables.coach.strategy import compute_chart


def main() -> None:
    """Answer each situation with its advice, and each rule set with its chart."""
    # Ctrl-C reaches the whole process group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if "--low-priority" in sys.argv:
        lower_priority()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            asked = pickle.load(sys.stdin.buffer)
            answer = advise(asked) if isinstance(asked, Situation) else compute_chart(asked)
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    # A normal exit would flush the output again, and complain that nobody reads it.
    os._exit(0)


if __name__ == "__main__":
    main()
