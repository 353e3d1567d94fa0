import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tables.coach import HI_LO, Chart, Indices
from tables.engine import STRIP
from tables.simulator import solved_cache
from tables.simulator.solved_cache import SolvedCache
from tests.solved import chart_for, indices_for


@pytest.fixture
def solve():
    """Each call gives a new answer."""
    calls = count(1)
    return lambda: {"call": next(calls)}


def test_each_question_is_solved_once(tmp_path, solve):
    answers = [SolvedCache(tmp_path).answer(key, solve)["call"] for key in ("a", "b/c", "a", "b/c")]
    assert answers == [1, 2, 1, 2]


def test_a_chart_and_its_indices_come_back_to_the_last_digit(tmp_path):
    for kind, solved in ((Chart, chart_for(STRIP)), (Indices, indices_for(STRIP, HI_LO))):
        SolvedCache(tmp_path).answer(solved.key, solved.to_json)
        assert kind.from_json(SolvedCache(tmp_path).answer(solved.key, None)) == solved


def test_a_damaged_answer_is_solved_again_and_mended(tmp_path, solve):
    cache = SolvedCache(tmp_path)
    cache.answer("a", solve)
    [stored] = tmp_path.iterdir()
    whole = stored.read_bytes()
    damages = [b"", whole[:-1], bytes(len(whole)), whole.replace(b": 1}", b": 7}")]
    for call, damaged in enumerate(damages, 2):
        stored.write_bytes(damaged)
        assert cache.answer("a", solve) == cache.answer("a", solve) == {"call": call}


def test_an_answer_of_an_edited_solver_is_solved_again(tmp_path, monkeypatch, solve):
    (source := tmp_path / "coach" / "exact").mkdir(parents=True)
    monkeypatch.setattr(solved_cache.coach, "__path__", [str(source.parent)])
    monkeypatch.setattr(solved_cache, "solver_digest", solved_cache.solver_digest.__wrapped__)
    calls = []
    for text in ("old", "old", "new"):
        (source / "hands.py").write_text(text)
        calls.append(SolvedCache(tmp_path).answer("a", solve)["call"])
    assert calls == [1, 1, 2]


def test_a_folder_that_cannot_be_written_only_costs_the_solving(tmp_path, solve):
    (tmp_path / "file").touch()
    folders = [None, tmp_path / "missing", tmp_path / "file"] * 2
    assert [SolvedCache(each).answer("a", solve)["call"] for each in folders] == [1, 2, 3, 4, 5, 6]


def test_writers_at_once_leave_whole_answers_and_no_more_than_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(solved_cache, "MOST_FILES", 3)
    (tmp_path / "kernel.nbi").touch()
    os.utime(tmp_path / "kernel.nbi", (0, 0))

    def ask(number):
        whole = {"text": str(number % 5) * 100_000}
        return SolvedCache(tmp_path).answer(str(number % 5), lambda: whole) == whole

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(ask, range(200)))
    SolvedCache(tmp_path).answer("last", dict)
    assert len(list(tmp_path.glob("solved-*"))) <= 3
    assert (tmp_path / "kernel.nbi").exists()
