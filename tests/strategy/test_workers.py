"""The solver's processes: their queues, their memory, and that none outlives its server."""

import signal
import subprocess
import sys
import threading
from dataclasses import replace

import psutil
import pytest

from tables.coach.chart import chart_key
from tables.coach.solver import advise
from tables.common import child_processes
from tables.common.child_processes import Child
from tables.common.job_threads import JobThread
from tables.engine.errors import RefusalError
from tables.engine.rules import CASINO
from tables.strategy import charts
from tables.strategy.charts import CHARTS, known_edge
from tables.strategy.models import StoredChart
from tables.strategy.solver_client import TABLES, Solver, UnsolvableError
from tests.coach.processes import site_environment
from tests.server import ROOT, wait_until
from tests.solved import chart_for
from tests.strategy.solvers import SIXTEEN, frozen

# It has one child of every kind, and each is in the middle of a question that never ends.
SERVING = """
import sys, time, django
django.setup()
import blackjack_site.asgi, blackjack_site.urls, tables.history.grading.grader
from django.template import engines
from tables.common.child_processes import Child, stop_children
from tables.strategy.charts import CHARTS, INDICES
from tables.strategy.solver_client import BULK, PAGES, TABLES
engines.all()

class Endless:
    def __reduce__(self):
        return exec, ("import os; os.write(1, b'busy\\\\n'); __import__('time').sleep(600)",)

for solver in (
    TABLES, PAGES, BULK,
    CHARTS.solver, CHARTS.visitors_solver, INDICES.solver, INDICES.visitors_solver,
):
    solver.ask(Endless())
Child("simulator", "tables.simulations.worker", is_low_priority=True).ask(Endless())
input()
print("numpy" in sys.modules, flush=True)
input()
stop_children()
"""


@pytest.fixture
def worker():
    worker = Solver("test", most_waiting=2, patience=60)
    yield worker
    worker.stop()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_worker_that_was_killed_is_replaced(worker):
    assert worker.ask(SIXTEEN).result() == advise(SIXTEEN)
    first = worker.child.process
    first.kill()
    assert worker.ask(SIXTEEN).result() == advise(SIXTEEN)
    assert worker.child.process is not first


def test_a_worker_that_never_answers_in_time_gives_a_refusal():
    with pytest.raises(RefusalError, match="could not work that out"):
        Solver("test", most_waiting=1, patience=0).ask(SIXTEEN).result()


def test_a_full_queue_refuses_at_once_and_recovers(worker):
    with frozen(worker):
        waiting = [worker.ask(SIXTEEN), worker.ask(SIXTEEN)]
        with pytest.raises(RefusalError, match="The coach is busy"):
            worker.ask(SIXTEEN)
    assert [answer.result() for answer in waiting] == [advise(SIXTEEN)] * 2
    assert worker.ask(SIXTEEN).result() == advise(SIXTEEN)


def test_a_question_that_the_solver_fails_on_is_refused_and_the_process_lives_on(worker, caplog):
    with pytest.raises(UnsolvableError, match="could not work that out"):
        worker.advise(replace(SIXTEEN, unseen=()))
    first = worker.child
    assert "The solver failed" in caplog.text
    assert (worker.advise(SIXTEEN), worker.child) == (advise(SIXTEEN), first)


def test_those_who_ask_about_one_decision_share_an_answer_that_none_can_cancel(worker):
    first = worker.advice(SIXTEEN)
    assert not first.cancel()
    assert TABLES.advice(replace(SIXTEEN, spare_bets=3)) is first
    assert first.result() == advise(SIXTEEN)


def test_a_hint_does_not_wait_for_a_chart():
    with frozen(CHARTS.solver):
        chart = CHARTS.solver.ask(CASINO)
        assert TABLES.advise(SIXTEEN) == advise(SIXTEEN)
        assert not chart.done()
    assert chart.result() == chart_for(CASINO)


@pytest.mark.parametrize("is_killed", [True, False], ids=["killed", "stopped"])
def test_the_server_never_loads_numpy_and_no_busy_child_outlives_it(is_killed):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command = [sys.executable, "-c", SERVING]
    with subprocess.Popen(command, cwd=ROOT, env=site_environment(), text=True, **pipes) as server:
        try:
            assert [server.stdout.readline() for _ in range(8)] == ["busy\n"] * 8
            children = psutil.Process(server.pid).children()
            print(file=server.stdin, flush=True)
            assert (server.stdout.readline(), len(children)) == ("False\n", 8)
            if not is_killed:
                print(file=server.stdin, flush=True)
                assert server.wait(30) == 0
        finally:
            server.kill()
    wait_until(lambda: all(map(has_ended, children)))


def test_a_stop_is_a_refusal_to_a_page_and_no_warning_in_a_job(worker, monkeypatch, caplog):
    monkeypatch.setattr(child_processes._stopping, "is_set", lambda: True)
    with pytest.raises(RefusalError, match="The site is stopping"):
        worker.advise(SIXTEEN)
    JobThread("Stopped job", lambda: worker.advise(SIXTEEN)).wake()
    wait_until(lambda: "Stopped job" not in [thread.name for thread in threading.enumerate()])
    assert not caplog.records


def test_a_chart_is_computed_once_and_then_read_from_the_cache(db):
    assert known_edge(CASINO) is None
    assert charts.chart_for(CASINO) == chart_for(CASINO)
    CHARTS.memory.clear()
    with frozen(CHARTS.solver):
        assert charts.chart_for(CASINO.adjusted(max_bet=500)) == chart_for(CASINO)
    assert known_edge(CASINO) == pytest.approx(-0.00162, abs=1e-4)


def test_the_edge_is_known_of_a_chart_that_could_not_be_stored(charts):
    chart = CHARTS.get(CASINO)
    StoredChart.objects.all().delete()
    assert known_edge(CASINO) == chart.house_edge


def test_the_cache_drops_its_oldest_charts_but_never_a_built_in_one(db, monkeypatch):
    monkeypatch.setattr(charts, "MOST_STORED", 2)
    for key in (chart_key(CASINO), "a", "b", "c", "c"):
        CHARTS.store(replace(chart_for(CASINO), key=key))
    assert {row.key for row in StoredChart.objects.all()} == {chart_key(CASINO), "b", "c"}


def test_a_child_leaves_ctrl_c_to_the_server_even_while_it_starts(capfd):
    with Child("test", "tables.strategy.solver_process", is_low_priority=False) as child:
        child.process.send_signal(signal.SIGINT)
        child.ask(SIXTEEN)
        assert child.listen(60) == advise(SIXTEEN)
    assert capfd.readouterr().err == ""
