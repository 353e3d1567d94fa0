"""`python -m tests.bench.tournament`: a live tournament in one process, on real websockets.

Each player bets, insures and plays the whole of their hand within 3 seconds of being asked. They
vary their bets, and make one decision in five at random. They ping as a browser does.
The organiser's page and a big screen are open, and the coach grades every hand.
"""

import asyncio
import json
import random
import time
from statistics import median

from tables.engine.inputs import Move
from tests.bench.load import LEAST_PAUSE, choose, open_socket
from tests.bench.report import judged, p99, run_parts
from tests.bench.sites import children_cpu, new_site, own_cpu
from tests.tournaments.sockets import open_rooms

PLAYERS = 200
FEWER = 50
HANDS = 7
WHIMS = 1 / 5
ANSWER_SECONDS = 3
RESULT_SECONDS = 1
PING_SECONDS = 1.2
MOST_MILLISECONDS = 250
MOST_GROWTH = 1.15


class Room:
    """Some players and two screens, and what they measure."""

    def __init__(self, url, code, sessions):
        self.url, self.path, self.sessions = url, f"/ws/tournaments/{code}/", sessions
        self.latencies, self.stage_changes = [], {}
        self.last_answer = self.bytes = 0
        self.has_started = False

    async def play(self):
        players = [await open_socket(self.url, self.path, each) for each in self.sessions]
        screens = [await open_socket(self.url, f"{self.path}screen/", s) for s in self.sessions[:2]]
        async with asyncio.TaskGroup() as self.tasks:
            for number, socket in enumerate(players):
                self.tasks.create_task(self.answer(socket, random.Random(number)))
            for socket in screens:
                self.tasks.create_task(self.watch(socket))
            await asyncio.sleep(2)
            self.has_started, self.last_answer = True, time.perf_counter()
            await screens[0].send('{"type": "start"}')
        for socket in players + screens:
            socket.transport.abort()

    async def frames(self, socket):
        """Each whole frame until the end."""
        stage = None
        while stage != "ended":
            try:
                async with asyncio.timeout(PING_SECONDS):
                    text = await socket.recv(decode=False)
            except TimeoutError:
                await socket.send('{"type": "ping"}')
            else:
                self.bytes += len(text) * self.has_started
                message = json.loads(text)
                assert message["type"] not in ("refusal", "stale"), message
                if "tournament" in message:
                    stage = message["tournament"]["stage"]
                    yield message

    async def watch(self, socket):
        async for _ in self.frames(socket):
            pass

    async def answer(self, socket, rng):
        sent, asked, stage, due = 0, None, None, 0

        async def send(command):
            nonlocal sent
            await asyncio.sleep(max(LEAST_PAUSE, rng.uniform(0, due - time.perf_counter())))
            sent = self.last_answer = time.perf_counter()
            await socket.send(json.dumps(command))

        async for frame in self.frames(socket):
            you, now = frame["you"], time.perf_counter()
            if stage != (stage := (frame["tournament"]["hand"], frame["tournament"]["stage"])):
                due = now + ANSWER_SECONDS
                if stage[1] in ("insurance", "playing", "result"):
                    self.stage_changes.setdefault(stage, [self.last_answer]).append(now)
            if asked not in (None, you["turn"]):
                self.latencies.append(now - sent)
                asked = None
            if asked is None and (command := choose(you)):
                moves = [move for move in you["commands"] if move in list(Move)]
                if moves and rng.random() < WHIMS:
                    command = {"type": rng.choice(moves)}
                asked = you["turn"]
                self.tasks.create_task(send({**command, "turn": asked}))


async def played(players):
    with new_site() as site:
        settings = {"hands": HANDS, "stack": 5000, "result_seconds": RESULT_SECONDS}
        opened = open_rooms(site.env, 1, players, **settings)
        with site.server() as server:
            room = Room(server.url, *opened["codes"], [login[1] for login in opened["logins"]])
            pid, began = server.process.pid, time.perf_counter()
            cpu = own_cpu(pid) + children_cpu(pid)
            await room.play()
            room.busy = (own_cpu(pid) + children_cpu(pid) - cpu) / (time.perf_counter() - began)
            assert "Traceback" not in server.log, server.log
    room.bytes_each = room.bytes / players / HANDS
    return room


def is_quick(room):
    changes = [1000 * (times[-1] - times[0]) for times in room.stage_changes.values()]
    print(
        f"A live tournament of {PLAYERS}: {len(room.latencies)} answers in {HANDS} hands, "
        f"median {1000 * median(room.latencies):.0f} ms, {room.busy:.0%} of a core. "
        f"From a stage's last answer until every player has the next: "
        f"median {median(changes):.0f} ms, longest {max(changes):.0f} ms."
    )
    slow = p99(room.latencies)
    figure = f"99th percentile of an answer: {slow:.0f} ms"
    return judged(figure, f"under {MOST_MILLISECONDS}", slow < MOST_MILLISECONDS)


async def tournament():
    full = await played(PLAYERS)
    was_quick = is_quick(full)
    small = await played(FEWER)
    growth = full.bytes_each / small.bytes_each
    figure = (
        f"Bytes for a hand, for each player: {small.bytes_each:.0f} with {FEWER} "
        f"and {full.bytes_each:.0f} with {PLAYERS}, so {growth:.2f} times"
    )
    return judged(figure, f"at most {MOST_GROWTH}", growth <= MOST_GROWTH) and was_quick


if __name__ == "__main__":
    run_parts(tournament)
