"""A server stops without waiting for the solver."""

import asyncio
import threading

import psutil
from asgiref.sync import sync_to_async

from blackjack_site.hosting.page_threads import PageThreads
from tables.engine.rules import LONDON
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket
from tests.server import wait_until


def test_a_server_stops_while_a_tables_chart_is_still_being_computed(server, ann):
    Socket(server, Game(ann, rules=LONDON).code, ann).expect("welcome")
    children = psutil.Process(server.process.pid).children
    [solver] = wait_until(lambda: [c for c in children() if "charts" in c.cmdline()])
    solver.suspend()
    server.stop()
    assert server.process.returncode == 0
    assert not solver.is_running()


def test_a_stop_waits_for_the_pages_threads_and_no_other_of_their_name(monkeypatch):
    ran_on, joined = [], []

    async def serve_and_stop():
        pages = PageThreads()
        async with pages.lend():
            ran_on.append(await sync_to_async(threading.current_thread)())
        # It holds the thread until the stop has looked for it.
        pages.spare[0].submit(may_end.wait)
        with monkeypatch.context() as patch:
            patch.setattr(threading.Thread, "join", lambda thread, _: joined.append(thread))
            await pages.close(0)

    may_end = threading.Event()
    threading.Thread(target=may_end.wait, name="pages_solver").start()
    try:
        asyncio.run(serve_and_stop())
    finally:
        may_end.set()
    assert joined == ran_on
