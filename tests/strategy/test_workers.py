import asyncio
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest

from tables.coach.chart import chart_key
from tables.coach.solver import advise
from tables.coach.typed import typed_situation
from tables.common.children import start_child
from tables.engine.errors import RefusalError
from tables.engine.rules import CASINO, STRIP
from tables.strategy import charts, solver
from tables.strategy.charts import known_edge
from tables.strategy.models import StoredChart
from tests.coach import chart_for
from tests.coach.processes import site_environment
from tests.server import ROOT, wait_until

SIXTEEN = typed_situation(STRIP, hand="10 6", dealer="10")

SERVING = """
import asyncio, sys, django
django.setup()
import blackjack_site.asgi, blackjack_site.urls
from django.template import engines
from tables.coach.typed import typed_situation
from tables.engine.rules import STRIP
from tables.live.grader import keep_grading
from tables.services.solver import advice_for
engines.all()

async def main():
    grading = asyncio.create_task(keep_grading())
    advice = await advice_for(typed_situation(STRIP, hand="10 6", dealer="10"))
    print(advice.best, "numpy" in sys.modules, flush=True)
    await grading

asyncio.run(main())
"""


@pytest.fixture
def worker():
    worker = solver.Worker(most_waiting=2, patience=60)
    yield worker
    worker.stop()


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_worker_that_was_killed_is_replaced(worker):
    assert worker.ask(SIXTEEN).result() == advise(SIXTEEN)
    first = worker.process
    first.kill()
    assert worker.ask(SIXTEEN).result() == advise(SIXTEEN)
    assert worker.process is not first


def test_a_worker_that_never_answers_in_time_gives_a_refusal():
    with pytest.raises(RefusalError, match="could not work that out"):
        solver.Worker(most_waiting=1, patience=0).ask(SIXTEEN).result()


def test_a_full_queue_refuses_at_once_and_recovers(worker):
    worker.ask(SIXTEEN).result()
    with frozen(worker.process):
        waiting = [worker.ask(SIXTEEN), worker.ask(SIXTEEN)]
        with pytest.raises(RefusalError, match="The coach is busy"):
            worker.ask(SIXTEEN)
    assert [answer.result() for answer in waiting] == [advise(SIXTEEN)] * 2
    assert worker.ask(SIXTEEN).result() == advise(SIXTEEN)


def test_a_hint_does_not_wait_for_a_chart():
    solver.CHARTS.ask(CASINO).result()
    with frozen(solver.CHARTS.process):
        chart = solver.CHARTS.ask(CASINO)
        assert asyncio.run(solver.advice_for(SIXTEEN)) == advise(SIXTEEN)
        assert not chart.done()
    assert chart.result() == chart_for(CASINO)


def test_the_server_never_loads_numpy_restarts_its_grader_and_leaves_no_orphans(transactional_db):
    with subprocess.Popen(
        [sys.executable, "-c", SERVING],
        cwd=ROOT,
        env=site_environment(),
        stdout=subprocess.PIPE,
        text=True,
    ) as server:

        def graders():
            alive = [
                child for child in psutil.Process(server.pid).children() if not has_ended(child)
            ]
            return [child for child in alive if "grade" in child.cmdline()]

        try:
            assert server.stdout.readline() == "surrender False\n"
            [first] = wait_until(graders)
            first.kill()
            wait_until(lambda: has_ended(first))
            wait_until(graders)
            children = psutil.Process(server.pid).children()
            assert len(children) == 2
        finally:
            server.kill()
    wait_until(lambda: all(map(has_ended, children)))


def test_a_chart_is_computed_once_and_then_read_from_the_cache(db):
    assert known_edge(CASINO) is None
    assert charts.chart_for(CASINO) == chart_for(CASINO)
    with frozen(solver.CHARTS.process):
        assert charts.chart_for(CASINO.adjusted(max_bet=500)) == chart_for(CASINO)
    assert known_edge(CASINO) == pytest.approx(-0.00162, abs=1e-4)


def test_the_cache_drops_its_oldest_charts_but_never_a_built_in_one(db, monkeypatch):
    monkeypatch.setattr(charts, "MOST_STORED", 2)
    for key in (chart_key(CASINO), "a", "b", "c", "c"):
        charts.store_chart(replace(chart_for(CASINO), key=key))
    assert {row.key for row in StoredChart.objects.all()} == {chart_key(CASINO), "b", "c"}


@pytest.mark.parametrize("module", ["tables.coach.worker", "tables.simulations.worker"])
def test_a_child_leaves_ctrl_c_to_the_server_even_while_it_starts(module, capfd):
    with start_child(module) as child:
        child.send_signal(signal.SIGINT)
    assert (child.returncode, capfd.readouterr().err) == (0, "")
