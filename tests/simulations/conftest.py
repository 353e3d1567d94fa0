from importlib.util import find_spec

import pytest

from tables.simulator import running

collect_ignore = [] if find_spec("numba") else ["test_runs.py"]


@pytest.fixture
def no_dealing(db, monkeypatch):
    """For tests that deal no round, which hold whether or not numba is installed."""
    monkeypatch.setattr(running, "find_spec", lambda name: True)
