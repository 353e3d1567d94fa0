"""What would otherwise make a busy server grow for a long while."""

import platform
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import urlopen

import pytest

from tables.strategy.solver_client import Memo

# glibc starts each heap but the first at a multiple of this, and reserves as much for it.
HEAP_BYTES = 64 * 1024 * 1024


def extra_heaps(pid):
    found = 0
    for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
        span, permissions, *_ = line.split()
        found += permissions == "---p" and int(span.split("-")[1], 16) % HEAP_BYTES == 0
    return found


@pytest.mark.sqlite_only
@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc has these heaps.")
def test_the_threads_that_serve_pages_share_one_heap(server):
    def load(path):
        with urlopen(server.url + path) as reply:
            return reply.status

    with ThreadPoolExecutor(6) as browsers:
        assert set(browsers.map(load, ["/", "/rules/"] * 3)) == {200}
    assert extra_heaps(server.process.pid) == 0


def test_a_remembered_answer_keeps_nothing_of_those_who_waited_for_it():
    def waiter(answer):
        pass

    memo, coming = Memo(most_kept=1), []
    memo.get("hint", coming.append).add_done_callback(waiter)
    coming.pop().set_result("stand")
    left = weakref.ref(waiter)
    del waiter
    assert (memo.known("hint"), left()) == ("stand", None)
