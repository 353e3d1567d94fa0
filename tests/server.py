"""The real server, as a process of its own."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
READY = "Blackjack is at"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=30, pause=0.05):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


class Server:
    """`manage.py serve` on a free port. Capitalised arguments are added to its environment."""

    def __init__(self, port=None, host="127.0.0.1", **env):
        self.host, self.folder = host, ROOT
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "DJANGO_SETTINGS_MODULE": "tests.server_settings", **env}
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.process = None
        self._log = tempfile.NamedTemporaryFile("ab", prefix="blackjack-server-")  # noqa: SIM115

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def command(self):
        return [sys.executable, "manage.py", "serve", "--host", self.host, "--port", str(self.port)]

    def start(self):
        return self.launch().wait_until_ready()

    def launch(self):
        self._starts = self.log.count(READY)
        self.process = subprocess.Popen(
            self.command(),
            cwd=self.folder,
            env=self.env,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        return self

    def wait_until_ready(self):
        wait_until(
            lambda: self.process.poll() is not None or self.log.count(READY) > self._starts, 90
        )
        assert self.process.poll() is None, self.log
        return self

    def kill(self):
        self.stop(signal.SIGKILL)

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, kind, *error):
        self.stop()
        if kind:
            print(*self.log.splitlines()[-60:], sep="\n")
