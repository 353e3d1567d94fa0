"""Closing the terminal that a server runs in."""

import os
import pty
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.hosting.sites import fetch, sign_up
from tests.server import ROOT, is_listening, wait_until

IN_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.executable, sys.argv[1:])"


def test_closing_the_terminal_leaves_everything_in_the_database_file(site, tmp_path):
    server = site.prepare().server(PYTHONUNBUFFERED="")
    window, terminal = pty.openpty()
    command = [sys.executable, "-c", IN_TERMINAL, *server.command()]
    server.process = subprocess.Popen(command, cwd=ROOT, env=server.env, stdin=terminal)
    os.close(terminal)
    wait_until(lambda: is_listening(server.port) and os.read(window, 4096), 90)
    assert sign_up(server, "ann").status == 302
    # SQLite tidies up by itself only for the last to leave.
    with site.connect() as onlooker:
        onlooker.execute("SELECT 1 FROM tables_player").fetchall()
        os.close(window)
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(30) == 0
        alone = shutil.copy(site.database, tmp_path)
    with closing(sqlite3.connect(alone)) as copy:
        assert copy.execute("SELECT username FROM tables_player").fetchall() == [("ann",)]


def test_a_server_under_nohup_goes_on(site):
    server = site.prepare().server()
    command = server.command()
    server.command = lambda: ["nohup", *command]
    server.start().process.send_signal(signal.SIGHUP)
    assert sign_up(server, "ann").status == 302
    assert fetch(server, "/healthz").status == 200
