import csv
import os

import psutil
import pytest

from tables.common.child_processes import Child
from tables.simulations import queue, runner
from tables.simulations.models import Run, RunStatus
from tables.simulations.presenting import status_words
from tables.simulator import simulate
from tests.server import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
ENDLESS = {"rounds": "1B", "hours": "0.1", "others": "6"}


def start(client, **fields):
    return Run.objects.get(token=client.post("/simulator/", fields).url.split("/")[2])


def workers(pid=None):
    children = psutil.Process(pid).children()
    return [child for child in children if "tables.simulations.worker" in command_of(child)]


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def once(run, **state):
    return wait_until(lambda: Run.objects.filter(id=run.id, **state).first(), 120, 0.1)


@pytest.fixture(autouse=True)
def idle_afterwards(transactional_db):
    yield
    Run.objects.update(status=RunStatus.CANCELLED)
    wait_until(lambda: runner._thread.is_idle)


def test_a_cancelled_run_keeps_its_estimate_and_the_next_is_dealt_in_full(client):
    endless = start(client, **ENDLESS)
    short = start(client, count="hilo", rounds="1M", hours="0.5", seed="4")
    once(endless, result_json__isnull=False)
    [child] = workers()
    assert child.nice() > os.nice(0) or child.nice() == 19
    page = client.post(f"{endless.get_absolute_url()}cancel/", follow=True).text
    assert "Cancelled after" in page
    assert "Win an hour" in page

    done = once(short, status=RunStatus.DONE)
    assert not child.is_running()
    expected = simulate(done.order.plan, 1_000_000, seed=4)
    found = client.get(f"{done.get_absolute_url()}results.json").json()
    assert (found["mean"], found["unit"], found["dealt_trips"]["trips"]) == (
        expected.mean,
        10,
        10_000,
    )
    table = client.get(f"{done.get_absolute_url()}true-counts.csv").text.splitlines()
    assert sum(int(row["rounds"]) for row in csv.DictReader(table)) == 1_000_000


def test_a_run_stops_at_its_time_limit(client, monkeypatch):
    monkeypatch.setattr(runner, "MOST_MINUTES", 0.001)
    assert "limit of" in status_words(once(start(client, **ENDLESS), status=RunStatus.STOPPED))
    assert not workers()


def test_a_numba_that_will_not_load_stops_the_run_with_the_reason(client, monkeypatch, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('It needs an older NumPy.')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(runner, "REPORT_SECONDS", 0.001)
    run = once(start(client), status=RunStatus.STOPPED)
    assert (
        "could not load numba: It needs an older NumPy." in client.get(run.get_absolute_url()).text
    )


def test_a_run_whose_process_dies_says_so(client):
    run = start(client, **ENDLESS)
    wait_until(workers)[0].kill()
    assert "ended unexpectedly" in status_words(once(run, status=RunStatus.STOPPED))


def test_a_run_whose_process_dies_before_taking_its_order_says_so(client, monkeypatch):
    def start_and_kill(*arguments, **options):
        child = Child(*arguments, **options)
        child.process.kill()
        child.process.wait()
        return child

    monkeypatch.setattr(runner, "Child", start_and_kill)
    assert "ended unexpectedly" in status_words(once(start(client), status=RunStatus.STOPPED))


def test_a_killed_server_leaves_no_process_and_another_deals_its_run(client, server, monkeypatch):
    wake = runner.wake
    monkeypatch.setattr(runner, "wake", lambda: None)
    run = start(client, **ENDLESS)
    [child] = wait_until(lambda: workers(server.process.pid), 60)
    server.kill()
    wait_until(lambda: not command_of(child), 60)
    monkeypatch.setattr(queue, "SILENCE", queue.SILENCE * 0)
    wake()
    assert once(run, attempts=2, result_json__isnull=False).status == RunStatus.RUNNING
