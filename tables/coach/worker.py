"""The solver as a process: `python -m tables.coach.worker`.

It reads pickled questions from its parent and writes pickled answers. It ends with its input, and
so with its parent, however that dies.
"""

import os
import pickle
import sys
from contextlib import suppress

from tables.coach.advice import Advice, DealerEndings
from tables.coach.chart import Chart
from tables.coach.index_search import compute_indices
from tables.coach.indices import IndexQuestion, Indices
from tables.coach.priority import lower_priority
from tables.coach.situation import DealerQuestion, Situation
from tables.coach.solver import advise, dealer_endings
from tables.coach.strategy import compute_chart
from tables.engine.rules import Rules


def main() -> None:
    """Answer each question until the input ends."""
    if "--low-priority" in sys.argv:
        lower_priority()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            pickle.dump(_answer(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    # A normal exit would flush the output again, and complain that nobody reads it.
    os._exit(0)


def _answer(
    asked: Situation | DealerQuestion | Rules | IndexQuestion,
) -> Advice | DealerEndings | Chart | Indices:
    """A situation's advice, how its dealer's hand ends, or a rule set's chart or indices."""
    if isinstance(asked, IndexQuestion):
        return compute_indices(*asked)
    if isinstance(asked, DealerQuestion):
        return dealer_endings(asked.situation)
    return advise(asked) if isinstance(asked, Situation) else compute_chart(asked)


if __name__ == "__main__":
    main()
