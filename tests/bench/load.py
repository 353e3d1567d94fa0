"""Real websocket clients: players who bet and follow basic strategy, and callers of the echo."""

import asyncio
import json
import random
import time
from contextlib import suppress
from functools import cache

from websockets.asyncio.client import connect

from tables.coach.cells import Cell
from tables.coach.strategy import compute_chart
from tables.coach.typed import typed_situation
from tables.engine.rules import STRIP
from tests.sockets import handshake

# Keeps a player under the server's limit on messages, however fast the machine.
LEAST_PAUSE = 0.052


@cache
def chart():
    return compute_chart(STRIP)


@cache
def ranked_moves(ranks, up):
    situation = typed_situation(STRIP, hand=" ".join(ranks), dealer=up)
    return chart().plays[Cell.of(situation)].moves


def choose(you):
    """The command that basic strategy gives, or None when it is not this player's turn."""
    if "hit" in you["commands"]:
        ranks = tuple(sorted(card[:-1] for card in you["hand"].split()))
        return next(m for m in ranked_moves(ranks, you["up"][:-1]) if m in you["commands"])
    return next((c for c in ("decline", "bet", "start_again") if c in you["commands"]), None)


async def open_socket(url, code, session):
    arguments = handshake(url, f"/ws/tables/{code}/", session)
    return await connect(**arguments, ping_interval=None, open_timeout=60)


class Load:
    """Clients that work only inside `run`, and note how long each answer took."""

    def __init__(self):
        self.running = asyncio.Event()
        self.latencies = []
        self.sockets = []
        self.tasks = []

    async def run(self, seconds):
        """The latency of everything that was answered in this time."""
        self.latencies = []
        self.running.set()
        await asyncio.sleep(seconds)
        self.running.clear()
        for task in self.tasks:
            if task.done():
                task.result()
        return list(self.latencies)

    async def close(self):
        for task in self.tasks:
            task.cancel()
        for socket in self.sockets:
            socket.transport.abort()


class Callers(Load):
    async def join(self, url, count):
        for _ in range(count):
            self.sockets.append(await open_socket(url, "echo", None))
            self.tasks.append(asyncio.create_task(self.call(self.sockets[-1])))

    async def call(self, socket):
        while await self.running.wait():
            sent = time.perf_counter()
            await socket.send('{"type": "stand", "turn": 1234}')
            await socket.recv()
            self.latencies.append(time.perf_counter() - sent)


class Pace:
    """Evenly spaced moments at which a table's players move. With no interval, at once."""

    def __init__(self, interval):
        self.interval = interval
        self.next = time.perf_counter() + random.uniform(0, interval)

    async def wait(self):
        now = time.perf_counter()
        # After a pause a table keeps its own beat, so that tables never fall into step.
        while self.interval and self.next < now:
            self.next += self.interval
        moment, self.next = self.next, self.next + self.interval
        if moment > now:
            await asyncio.sleep(moment - now)


class Players(Load):
    async def join(self, urls, table, move_every=0):
        """Connect a table's players, taking the servers in turn."""
        pace = Pace(move_every / len(table["sessions"]))
        for session in table["sessions"]:
            socket = await open_socket(urls[len(self.sockets) % len(urls)], table["code"], session)
            self.sockets.append(socket)
            self.tasks.append(asyncio.create_task(self.play(socket, pace)))

    async def play(self, socket, pace):
        sent, asked, mover = 0, None, None

        async def move(command, turn):
            nonlocal sent
            await self.running.wait()
            if (pause := sent + LEAST_PAUSE - time.perf_counter()) > 0:
                await asyncio.sleep(pause)
            await pace.wait()
            sent = time.perf_counter()
            seed = f"{random.getrandbits(64):x}"
            await socket.send(json.dumps({"type": command, "turn": turn, "seed": seed}))

        try:
            async for text in socket:
                message = json.loads(text)
                assert message["type"] not in ("refusal", "stale"), message
                you = message.get("you")
                if you and asked not in (None, you["turn"]):
                    self.latencies.append(time.perf_counter() - sent)
                    asked = None
                if you and asked is None and (command := choose(you)):
                    asked = you["turn"]
                    mover = asyncio.create_task(move(command, asked))
        finally:
            with suppress(AttributeError):
                mover.cancel()
