"""Clients on real websockets, who reconnect as a browser does and send again what was in doubt."""

import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tables.accounts.bots import TOKEN_PREFIX
from tests.helpers.sockets import bot_handshake, handshake
from tests.server import wait_until


class Client:
    """Plays at random. No clock may run out on it, so only its own command ends its turn.

    Its `login` is a session, or a bot's token.
    """

    def __init__(self, login, group, seed):
        self.login, self.group, self.rng = login, group, random.Random(seed)
        self.is_bot = login.startswith(TOKEN_PREFIX)
        self.frame = self.unanswered = None
        self.counts = Counter()

    def run(self):
        while not self.group.gone.is_set():
            server = self.rng.choice(self.group.servers)
            with suppress(OSError, HTTPException, WebSocketException):
                shake = bot_handshake if self.is_bot else handshake
                with connect(**shake(server.url, self.path(server), self.login)) as socket:
                    self.play(socket)
            time.sleep(0.1)

    def play(self, socket):
        in_doubt = self.unanswered
        self.read(socket.recv(30))
        if in_doubt:
            # Saved or not, it is sent again, and must count exactly once.
            self.counts["unsaved in flight" if self.unanswered else "saved in flight"] += 1
            socket.send(json.dumps(in_doubt))
        while not (self.group.gone.is_set() or self.moves_on()):
            if not self.unanswered and self.frame and (command := self.choose()):
                self.unanswered = command
                time.sleep(self.pause())
                socket.send(json.dumps(command))
            with suppress(TimeoutError):
                if self.read(socket.recv(0.2)) == "refusal" and self.unanswered:
                    time.sleep(0.2)
                    socket.send(json.dumps(self.unanswered))

    def read(self, text):
        message = json.loads(text)
        assert message["type"] != "logged_out", message
        if message["type"] == "refusal":
            self.refused(message)
        elif message["type"] == "table":
            self.see(message)
        return message["type"]

    def refused(self, message):
        assert "database" in message["text"], message
        self.counts["refused in an outage"] += 1

    def see(self, frame):
        assert not self.frame or frame["version"] >= self.frame["version"], "a change was lost"
        self.frame, command = frame, self.unanswered
        if command and frame["you"]["turn"] != command["turn"]:
            self.unanswered = None
            self.counts["confirmed"] += 1
            self.counts["confirmed to bots"] += self.is_bot
            self.remember(command)

    def moves_on(self):
        """Whether this socket's game is over, and the next one's is due."""
        return False


class Group:
    """Clients who play, each through any of some servers, until the `with` block ends."""

    def __init__(self, servers):
        self.servers, self.gone = servers, threading.Event()

    @property
    def counts(self):
        return sum((Counter(dict(client.counts)) for client in self.clients), Counter())

    def wait(self, condition):
        def is_met():
            for run in self._runs:
                assert not run.done(), run.result()
            return condition()

        wait_until(is_met, 90)

    def wait_for_everyone(self, moves=1):
        """Until every client has moved again, and so every game is going."""
        wanted = {client: client.counts["confirmed"] + moves for client in self.clients}
        self.wait(lambda: all(each.counts["confirmed"] >= wanted[each] for each in self.clients))

    def finish(self):
        """What is left to do after a `with` block that raised nothing."""

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.clients))
        self._runs = [self._threads.submit(client.run) for client in self.clients]
        return self

    def __exit__(self, error, *_):
        try:
            if not error:
                self.finish()
        finally:
            self.gone.set()
            self._threads.shutdown()
        for run in self._runs:
            run.result()


def inside(site, function, *arguments):
    """Run a function of tests/faults/inside.py in a site, and return its result."""
    call = f"inside.{function}(*{arguments!r})"
    code = f"import json; from tests.faults import inside; print(json.dumps({call}))"
    return json.loads(site.do("shell", "--no-imports", "-c", code))
