"""What a move costs, how many players a process holds, and what idle sockets cost.

`python -m tests.bench.tables [cost] [idle] [capacity] [processes]` runs some parts, or all.
"""

import asyncio
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from statistics import quantiles

import psutil

from tests.bench.load import Callers, Players, chart, open_socket
from tests.programs import Postgres, Program, Redis
from tests.server import ROOT, Server

SEATS = 7
FULL_TABLES = 7
ECHO_CLIENTS = 50
IDLE_SOCKETS = 2000
MOVE_EVERY = 2
SLOWEST_P99 = 0.1
TABLES_A_STEP = 15
MOST_TABLES = 240


class EchoServer(Program):
    def command(self):
        daphne = ["env", f"PYTHONPATH={ROOT}", sys.executable, "-m", "daphne", "-v0"]
        return [*daphne, "-p", self.port, "tests.bench.echo:application"]


class Site:
    """A new database under the real settings, so with durable commits."""

    def __init__(self, folder, **env):
        self.env = {"BLACKJACK_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": "", **env}
        self.env["DJANGO_SETTINGS_MODULE"] = "blackjack_site.settings"

    def tables(self, count, seats=SEATS):
        command = [sys.executable, "-m", "tests.bench.guests", str(count), str(seats)]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | self.env))

    def server(self):
        return Server(**self.env)


@contextmanager
def new_site(**env):
    # Beside the code rather than in /tmp, which is often memory and would make commits free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
        yield Site(folder, **env)


def cpu(pid, children=False):
    """A process's CPU seconds, user and system, or else those of all that it started."""
    process, seconds = psutil.Process(pid), 0
    for member in process.children(recursive=True) if children else [process]:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(member.cpu_times()[:2])
    return seconds


class Meter:
    """The CPU that a process spends for each answer to a load, over several spells."""

    def __init__(self, load, pid):
        self.load, self.pid = load, pid
        self.answers = self.seconds = 0

    async def spell(self, seconds):
        before = cpu(self.pid)
        self.answers += len(await self.load.run(seconds))
        self.seconds += cpu(self.pid) - before
        await asyncio.sleep(0.1)

    @property
    def each(self):
        return self.seconds / self.answers


async def seated(urls, tables):
    """Players who move as fast as they are answered, warmed up."""
    players = Players()
    for table in tables:
        await players.join(urls, table)
    await players.run(3)
    return players


async def in_turns(meters, spells=4):
    """Run the loads in turns, so that the machine's drift falls on all alike."""
    for _ in range(spells):
        for meter, seconds in meters:
            await meter.spell(seconds)
    for meter, _ in meters:
        await meter.load.close()


async def cost():
    with new_site() as site, ExitStack() as stack:
        tables = site.tables(FULL_TABLES)
        server, echo_server = stack.enter_context(site.server()), stack.enter_context(EchoServer())
        callers = Callers()
        await callers.join(f"http://127.0.0.1:{echo_server.port}", ECHO_CLIENTS)
        await callers.run(0.5)
        move = Meter(await seated([server.url], tables), server.process.pid)
        echo = Meter(callers, echo_server.process.pid)
        grader_before = cpu(move.pid, children=True)
        await in_turns([(move, 3), (echo, 1)])
        await asyncio.sleep(2)
        grader = (cpu(move.pid, children=True) - grader_before) / move.answers
    print(f"echo: {echo.each * 1000:.3f} ms of CPU, over {echo.answers} echoes")
    print(f"move: {move.each * 1000:.3f} ms of CPU, over {move.answers} moves")
    print(f"grader, apart: {grader * 1000:.3f} ms a move, {grader / echo.each:.1f} echoes")
    print(f"move cost: {move.each / echo.each:.1f} echoes")


async def idle():
    with new_site() as plain, new_site() as crowded, ExitStack() as stack:
        lone_tables = crowded.tables(IDLE_SOCKETS, seats=1)
        meters = []
        for site in (plain, crowded):
            tables, server = site.tables(FULL_TABLES), stack.enter_context(site.server())
            meters.append(Meter(await seated([server.url], tables), server.process.pid))
        process = psutil.Process(server.process.pid)
        before, sockets = process.memory_info().rss, []
        for table in lone_tables:
            sockets.append(await open_socket(server.url, table["code"], table["sessions"][0]))
            await sockets[-1].recv()
        grown = (process.memory_info().rss - before) / IDLE_SOCKETS
        await in_turns([(meter, 5) for meter in meters], spells=6)
        assert all(socket.close_code is None for socket in sockets)
        for socket in sockets:
            socket.transport.abort()
    ratio = meters[1].each / meters[0].each
    print(f"with {IDLE_SOCKETS} idle sockets, a move costs {ratio:.2f} times as much")
    print(f"an idle socket: {grown / 1000:.0f} KB")


async def capacity():
    with new_site() as site:
        tables, players, held = site.tables(MOST_TABLES), Players(), 0
        with site.server() as server:
            for count in range(TABLES_A_STEP, MOST_TABLES + 1, TABLES_A_STEP):
                for table in tables[count - TABLES_A_STEP : count]:
                    await players.join([server.url], table, MOVE_EVERY)
                await players.run(3)
                latencies = await players.run(10)
                slowest = quantiles(latencies, n=100)[-1]
                kept_up = len(latencies) / (10 * count * SEATS / MOVE_EVERY)
                print(f"  {count * SEATS} players: p99 {slowest * 1000:.0f} ms, {kept_up:.0%} sent")
                if slowest >= SLOWEST_P99 or kept_up < 0.95:
                    break
                held = count * SEATS
            await players.close()
    print(f"one process holds {held} players who each move every {MOVE_EVERY} s")


class Profile:
    """A load's answers over several spells, and the CPU that each program spent on them."""

    def __init__(self, load, servers, postgres, redis):
        self.load, self.pids = load, [server.process.pid for server in servers]
        self.postgres, self.redis = postgres.process.pid, redis.process.pid
        self.answers = self.seconds = self.busy = 0
        self.spent = Counter()

    def clocks(self):
        return {
            "servers": sum(map(cpu, self.pids)),
            "PostgreSQL": cpu(self.postgres, children=True),
            "grader": sum(cpu(pid, children=True) for pid in self.pids),
            "clients": cpu(os.getpid()),
            "Redis": cpu(self.redis),
        }

    async def spell(self, seconds):
        self.spent.subtract(self.clocks())
        psutil.cpu_percent()
        self.answers += len(await self.load.run(seconds))
        self.busy += psutil.cpu_percent() * seconds
        self.seconds += seconds
        # The grader catches up, so that it takes nothing from the next spell.
        await asyncio.sleep(1.5)
        self.spent.update(self.clocks())

    def __str__(self):
        each = [f"{name} {spent / self.answers * 1000:.1f}" for name, spent in self.spent.items()]
        return (
            f"  {len(self.pids)} on PostgreSQL and Redis: "
            f"{self.answers / self.seconds:.0f} moves a second, "
            f"{os.cpu_count()} cores {self.busy / self.seconds:.0f}% busy\n"
            f"    ms of CPU a move: {', '.join(each)}"
        )


async def processes():
    with Postgres() as postgres, Redis() as redis, ExitStack() as stack:
        sites, profiles = [], []
        for count in (1, 2):
            urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.database(count)}
            site = stack.enter_context(new_site(**urls))
            tables = site.tables(2 * FULL_TABLES)
            sites.append((tables, [stack.enter_context(site.server()) for _ in range(count)]))
        for tables, servers in sites:
            players = await seated([server.url for server in servers], tables)
            profiles.append(Profile(players, servers, postgres, redis))
        await in_turns([(profile, 5) for profile in profiles], spells=5)
    one, two = profiles
    print(one, two, sep="\n")
    print(f"two processes: {two.answers / one.answers:.2f} times the throughput of one")


PARTS = {part.__name__: part for part in (cost, idle, capacity, processes)}

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    chart()
    for name in sys.argv[1:] or PARTS:
        asyncio.run(PARTS[name]())
