"""Charts and indices, each computed once in a run of pytest, by the first process that needs it."""

import hashlib
import os
import pickle
import tempfile
from functools import cache
from pathlib import Path

from tables.coach.chart_builder import compute_chart
from tables.coach.index_search import compute_indices

# The run's workers inherit the folder, and it goes when the run ends, so no answer is ever stale.
if "TEST_SOLVED" not in os.environ:
    _folder = tempfile.TemporaryDirectory(prefix="blackjack-solved-")
    os.environ["TEST_SOLVED"] = _folder.name


def shared(compute):
    @cache
    def answer(*question):
        name = hashlib.sha256(repr((compute.__name__, question)).encode()).hexdigest()
        path = Path(os.environ["TEST_SOLVED"], name)
        if not path.exists():
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(pickle.dumps(compute(*question)))
            unfinished.replace(path)
        return pickle.loads(path.read_bytes())

    return answer


chart_for = shared(compute_chart)
indices_for = shared(compute_indices)
