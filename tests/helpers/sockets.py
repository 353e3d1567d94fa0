"""A real websocket client, as a player's browser would be."""

import json

from django.test import Client
from websockets.sync.client import connect


def log_in(player):
    """A new session for a player, as a test client."""
    client = Client()
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return client


def session_of(player):
    return log_in(player).cookies["sessionid"].value


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def handshake(url, path, session, origin=None):
    """The arguments of `connect`, for the sync or the asyncio client of `websockets`."""
    return {
        "uri": url.replace("http", "ws", 1) + path,
        "origin": origin or url,
        "additional_headers": {"Cookie": f"sessionid={session}"} if session else {},
        "compression": None,
        "proxy": None,
        "max_queue": None,
    }


def bot_handshake(url, path, token):
    return handshake(url, path, None) | {"origin": None, "additional_headers": bearer(token)}


class Socket:
    """A connection to a table. `received` keeps every message's text, `table` the last frame."""

    def __init__(self, server, code, player=None, *, session=None, origin=None, path=None):
        path = path or f"/ws/tables/{code}/"
        if token := getattr(player, "secret", None):
            opening = bot_handshake(server.url, path, token)
        else:
            session = session or (player and session_of(player))
            opening = handshake(server.url, path, session, origin)
        self._connecting = connect(**opening)
        self.connection = self._connecting.__enter__()
        self.received = []
        self.table = None

    @property
    def you(self):
        return self.table["you"]

    def read(self, timeout=20):
        self.received.append(self.connection.recv(timeout))
        message = json.loads(self.received[-1])
        if message["type"] == "table":
            self.table = message
        return message

    def expect(self, *kinds, where=lambda message: True):
        """The next message of one of these kinds."""
        return next(m for m in iter(self.read, None) if m["type"] in kinds and where(m))

    def until(self, condition):
        """Read until the table meets a condition."""
        if not (self.table and condition(self.table)):
            self.expect("table", where=condition)
        return self

    def sync(self, version=0):
        """Read until the table is at least this new."""
        return self.until(lambda table: table["version"] >= version)

    def send(self, kind, **fields):
        self.sync()
        defaults = {"turn": self.you.get("turn", 0), "seed": "seed"}
        self.connection.send(json.dumps({"type": kind, **defaults, **fields}))
        return self

    def play(self, kind, **fields):
        """Send a command that takes a turn, and wait for the frame that confirms it."""
        turn = self.sync().you["turn"]
        self.send(kind, **fields)
        answer = self.expect(
            "table", "refusal", "stale", where=lambda m: m.get("you", {}).get("turn") != turn
        )
        assert answer["type"] == "table", answer
        return self

    def refused(self, kind, **fields):
        """Send a command, and return the text of its refusal."""
        return self.send(kind, **fields).expect("refusal")["text"]

    def close(self):
        self._connecting.__exit__(None, None, None)
