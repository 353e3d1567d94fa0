"""Real websockets on a tournament."""

import json
import os
import subprocess
import sys

from websockets.sync.client import connect

from tests.helpers.sockets import Socket, handshake, session_of
from tests.server import ROOT


def open_rooms(env, count, players, **settings):
    """The codes and logins of new live tournaments, in the site that has this environment."""
    code = (
        "from tests.tournaments.playing import print_rooms;"
        f"print_rooms({count}, {players}, **{settings!r})"
    )
    command = [sys.executable, "manage.py", "shell", "--no-imports", "-c", code]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | env))


class TournamentSocket(Socket):
    """A player's socket, or a screen's. `table` is its last whole frame."""

    def __init__(self, server, code, player=None, *, session=None, screen=False, tv=False):
        path = f"/ws/tv/{code}/" if tv else f"/ws/tournaments/{code}/" + "screen/" * screen
        session = session or (player and session_of(player))
        self._connecting = connect(**handshake(server.url, path, session))
        self.connection = self._connecting.__enter__()
        self.received, self.table = [], None

    def read(self, timeout=30):
        message = super().read(timeout)
        if message["type"] == "screen":
            self.table = message
        return message

    def until(self, condition):
        if not (self.table and condition(self.table)):
            self.expect("table", "screen", where=condition)
        return self

    def reach(self, stage):
        return self.until(lambda frame: frame["tournament"]["stage"] == stage)

    def say(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))
        return self

    def drain(self):
        """All that has been sent so far, ending with a frame of how things stand."""
        self.say("sync").say("drain").expect("refusal")
        return "\n".join(self.received)
