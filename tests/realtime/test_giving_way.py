"""On the table thread, a crowd's jobs let the tables' go first, and still have their turns."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from types import SimpleNamespace

import pytest
from django.db import connection, connections, transaction

from tables.realtime import table_thread
from tables.realtime.table_thread import giving_way, in_database, in_shared_commit

pytestmark = pytest.mark.django_db(transaction=True)
JOB_SECONDS = 0.004


@pytest.fixture
def order_of(monkeypatch):
    """Gives the order in which a crowd's jobs commit, and the tables' that are queued after."""
    clock, done = SimpleNamespace(now=0), []
    monkeypatch.setattr(table_thread, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(table_thread, "_state", table_thread._ThreadState())

    def job(name, number):
        clock.now += JOB_SECONDS
        transaction.on_commit(lambda: done.append((name, number, connection.in_atomic_block)))
        return number

    async def run(crowd, tables):
        started, gate = threading.Event(), threading.Event()
        held = in_database(lambda: started.set() or gate.wait())
        started.wait()
        with giving_way():
            waiting = [in_shared_commit(job, "crowd", number) for number in range(crowd)]
        waiting += [in_database(job, "table", number) for number in range(tables)]
        gate.set()
        assert await asyncio.gather(held, *waiting) == [True, *range(crowd), *range(tables)]
        await in_database(connections.close_all)

    def order_of(crowd, tables):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, run(crowd, tables)).result()
        for name, jobs in (("crowd", crowd), ("table", tables)):
            committed = [each[1:] for each in done if each[0] == name]
            assert committed == [(number, False) for number in range(jobs)]
        return [name for name, *_ in done]

    return order_of


def test_a_move_waits_for_one_short_turn_of_a_burst(order_of):
    assert order_of(200, 1).index("table") <= 3


def test_busy_tables_do_not_starve_a_crowd(order_of):
    runs = [len(list(jobs)) for name, jobs in groupby(order_of(12, 200)) if name == "table"]
    assert len(runs) > 1
    assert max(runs[:-1]) <= 10
