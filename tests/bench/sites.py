"""Sites to measure, and the CPU that their servers spend."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress

import psutil

from tests.programs import Program
from tests.server import ROOT, Server

SEATS = 7
# What a server with nothing to do stays under, as a share of one core.
RESTING = 0.08


class EchoServer(Program):
    def command(self):
        daphne = ["env", f"PYTHONPATH={ROOT}", sys.executable, "-m", "daphne", "-v0"]
        return [*daphne, "-p", self.port, "tests.bench.echo:application"]


class Site:
    """A new database under the real settings, so with durable commits and slow password hashes."""

    def __init__(self, folder, **env):
        self.env = {
            "BLACKJACK_DATA_DIR": folder,
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "DJANGO_SETTINGS_MODULE": "blackjack_site.settings",
            # Each visitor comes from an address of their own, as if through a proxy.
            "BLACKJACK_PROXIES": "127.0.0.1",
            **env,
        }

    def call(self, function, *numbers):
        command = [sys.executable, "-m", "tests.bench.inside", function, *map(str, numbers)]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | self.env))

    def groups(self, count):
        """Groups of 14 players, each a list of tables: a full one, and seven with one player."""
        full, lone = self.call("tables", count, SEATS), self.call("tables", count * SEATS, 1)
        return [[table, *lone[number::count]] for number, table in enumerate(full)]

    def server(self):
        return Server(**self.env)


@contextmanager
def new_site(**env):
    # Beside the code rather than in /tmp, which is often memory and would make commits free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
        yield Site(folder, **env)


def own_cpu(pid):
    """A process's CPU seconds, user and system."""
    return sum(psutil.Process(pid).cpu_times()[:2])


def children_cpu(pid):
    """The CPU seconds of all that a process has started, living or ended."""
    process = psutil.Process(pid)
    seconds = sum(process.cpu_times()[2:4])
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:4])
    return seconds


class Meter:
    """The CPU that some servers and their children spend on a load, over several spells."""

    def __init__(self, load, *servers):
        self.load, self.pids = load, [server.process.pid for server in servers]
        self.answers = self.seconds = self.own = self.children = 0

    def read(self):
        return sum(map(own_cpu, self.pids)), sum(map(children_cpu, self.pids))

    async def rest(self):
        """Wait for work that was put off, such as grading, so that its spell pays for it."""
        before, now = float("-inf"), sum(self.read())
        while now - before > RESTING * 1.2 * len(self.pids):
            await asyncio.sleep(1.2)
            before, now = now, sum(self.read())

    async def spell(self, seconds):
        own, children = self.read()
        self.answers += len(await self.load.run(seconds))
        await self.rest()
        self.seconds += seconds
        self.own += self.read()[0] - own
        self.children += self.read()[1] - children

    @property
    def each(self):
        return (self.own + self.children) / self.answers


async def in_turns(meters, spells):
    """Run the loads in turns, so that the machine's drift falls on all alike."""
    for meter, _ in meters:
        await meter.rest()
    for _ in range(spells):
        for meter, seconds in meters:
            await meter.spell(seconds)
    for meter, _ in meters:
        await meter.load.close()
