"""A server stops without waiting for the solver."""

import psutil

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
