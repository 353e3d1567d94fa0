"""Real websocket clients: a crowd that plays as people do, and callers of the echo."""

import asyncio
import gc
import json
import random
import time
from collections import Counter
from functools import cache
from itertools import count, cycle

from websockets.asyncio.client import connect

from tables.coach.cells import Cell
from tables.coach.chart_builder import compute_chart
from tables.coach.typed import typed_situation
from tables.engine.rules import STRIP
from tests.bench.browsers import Browser
from tests.helpers.sockets import handshake

# Keeps a player under the server's limit on messages, however fast the machine.
LEAST_PAUSE = 0.06
MOVE_EVERY = 2
BETS = (10, 10, 20, 20, 30, 50, 100)
HINTED = 1 / 10
WHIMS = 1 / 12
SIDE_BET = 1 / 3
ARRIVALS_A_SECOND = 2
MOVES_A_VISIT = 4


@cache
def chart():
    return compute_chart(STRIP)


@cache
def ranked_moves(ranks, up):
    situation = typed_situation(STRIP, hand=" ".join(ranks), dealer=up)
    return chart().plays[Cell.of(situation)].moves


def several_boxes(you, amount):
    """Two or three boxes, and now and then a side bet on each, or else all that can be afforded."""
    boxes = [{"amount": amount} for _ in range(random.choice((2, 3)))]
    for box in boxes:
        if random.random() < SIDE_BET:
            box[random.choice(you["side_bets"])] = 10
    is_affordable = sum(sum(box.values()) for box in boxes) <= you["balance"]
    return boxes if is_affordable else [{"amount": amount}]


def choose(you, plays_boxes=False):
    """A bet, or the chart's move and now and then its second best. None is not our turn."""
    commands = you["commands"]
    if "hit" in commands:
        ranks = tuple(sorted(card[:-1] for card in you["hand"].split()))
        moves = [move for move in ranked_moves(ranks, you["up"][:-1]) if move in commands]
        return {"type": moves[random.random() < WHIMS]}
    if "bet" in commands and "start_again" not in commands:
        amount = min(random.choice(BETS), you["balance"] // 10 * 10)
        bets = {"boxes": several_boxes(you, amount)} if plays_boxes else {"amount": amount}
        return {"type": "bet", **bets, "seed": f"{random.getrandbits(64):x}"}
    return next(({"type": name} for name in ("decline", "start_again") if name in commands), None)


async def open_socket(url, path, session):
    return await connect(**handshake(url, path, session), ping_interval=None, open_timeout=60)


class Load:
    """Clients that work only inside `run`, and note how long each answer took."""

    def __init__(self):
        # A collection stops every client for up to 150 ms, which would count as the server's delay.
        gc.disable()
        self.running = asyncio.Event()
        self.latencies = []
        self.sockets = set()
        self.tasks = set()

    def start(self, work):
        self.tasks.add(asyncio.create_task(work))

    async def run(self, seconds):
        """The latency of everything that was answered in this time."""
        return await self.during(asyncio.sleep(seconds))

    async def during(self, work):
        self.latencies = []
        self.running.set()
        await work
        self.running.clear()
        for task in [task for task in self.tasks if task.done()]:
            self.tasks.remove(task)
            task.result()
        return list(self.latencies)

    async def close(self):
        for task in self.tasks:
            task.cancel()
        for socket in self.sockets:
            socket.transport.abort()
        await asyncio.gather(*self.tasks, return_exceptions=True)


class Callers(Load):
    async def join(self, url, count):
        for _ in range(count):
            self.sockets.add(socket := await open_socket(url, "/", None))
            self.start(self.call(socket))

    async def call(self, socket):
        while await self.running.wait():
            sent = time.perf_counter()
            await socket.send('{"type": "stand", "turn": 1234}')
            await socket.recv()
            self.latencies.append(time.perf_counter() - sent)


class Pace:
    """Evenly spaced moments at which a table's players move."""

    def __init__(self, interval):
        self.interval = interval
        self.next = time.perf_counter() + random.uniform(0, interval)

    async def __call__(self):
        now = time.perf_counter()
        # After a pause a table keeps its own beat, so that tables never fall into step.
        while self.next < now:
            self.next += self.interval
        moment, self.next = self.next, self.next + self.interval
        await asyncio.sleep(moment - now)


class Player:
    """One socket at a table. It reads all that comes, and moves when `wait` lets it."""

    def __init__(self, crowd, socket, wait, plays_boxes=False):
        self.crowd, self.socket, self.wait, self.plays_boxes = crowd, socket, wait, plays_boxes
        self.you, self.hinted, self.sent = None, None, 0
        self.asked, self.news, self.has_waited = None, asyncio.Event(), False
        self.settled_at = {}

    async def play(self, moves=None):
        """Make so many moves and leave, or play for ever."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.read())
            for _ in range(moves) if moves else count():
                await self.move()
            await self.socket.send('{"type": "leave"}')
            await self.until(lambda: self.you["seat"] is None)
            await self.socket.close()

    async def read(self):
        async for text in self.socket:
            message = json.loads(text)
            if message["type"] == "refusal":
                self.refused(message)
            self.crowd.heard[message["type"]] += 1
            if message["type"] == "hint":
                self.hinted = message["turn"]
            elif message["type"] in ("stale", "admitted"):
                self.asked = None
            elif message["type"] == "coach" and message["line"]:
                self.hear_line(message["line"]["round"])
            elif message["type"] == "table":
                self.you = message["you"]
                if "result" in self.you:
                    self.settled_at.setdefault(message["round"], time.perf_counter())
                if self.asked not in (None, self.you.get("turn")):
                    self.crowd.latencies.append(time.perf_counter() - self.sent)
                    self.asked = None
            self.news.set()

    def hear_line(self, round_id):
        """Note how long after its round's end the coach's line first came."""
        if settled_at := self.settled_at.get(round_id):
            self.crowd.line_delays.append(time.perf_counter() - settled_at)
        self.settled_at[round_id] = None

    def refused(self, message):
        """Only a full site may refuse. Its table may then deal, or free the seat, without us."""
        if message["code"] == "site_full":
            self.has_waited = True
        else:
            assert self.has_waited, message
            assert message["code"] in ("not_now", "not_seated"), message
            self.asked = None

    async def until(self, condition):
        while not (value := condition()):
            self.news.clear()
            await self.news.wait()
        return value

    async def move(self):
        command = await self.until(lambda: self.you and choose(self.you, self.plays_boxes))
        self.crowd.heard["several boxes"] += len(command.get("boxes", ())) > 1
        self.crowd.heard["bet"] += command["type"] == "bet"
        turn = self.you["turn"]
        if "hit" in self.you["commands"] and random.random() < HINTED:
            await self.send({"type": "hint", "turn": turn})
            await self.until(lambda: self.hinted == turn or self.you["turn"] != turn)
        await self.wait()
        await self.send({**command, "turn": turn})
        self.asked = turn
        await self.until(lambda: self.asked is None)

    async def send(self, command):
        await self.crowd.running.wait()
        if (pause := self.sent + LEAST_PAUSE - time.perf_counter()) > 0:
            await asyncio.sleep(pause)
        self.sent = time.perf_counter()
        await self.socket.send(json.dumps(command))


class Crowd(Load):
    """Players who each move every `MOVE_EVERY` seconds, or else as fast as they are answered.

    `with_boxes`, every second lone player bets on several. A full table has no seat for another.
    """

    def __init__(self, servers, *, is_paced, with_boxes=False):
        super().__init__()
        self._plays_boxes = cycle((with_boxes, False))
        self.urls, self.is_paced = [server.url for server in servers], is_paced
        self.heard, self.line_delays = Counter(), []
        self._moves_at_full_tables = asyncio.Semaphore(0)
        chart()

    async def seat(self, groups):
        """Connect the players, taking the servers in turn."""
        for table in [table for group in groups for table in group]:
            wait = self._pace(len(table["sessions"]))
            plays_boxes = len(table["sessions"]) == 1 and next(self._plays_boxes)
            for session in table["sessions"]:
                url = self.urls[len(self.sockets) % len(self.urls)]
                socket = await open_socket(url, f"/ws/tables/{table['code']}/", session)
                self.sockets.add(socket)
                self.start(Player(self, socket, wait, plays_boxes).play())

    def _pace(self, seats):
        if self.is_paced:
            return Pace(MOVE_EVERY / seats)
        # Lone players wait for nobody, and would otherwise make nearly all of the moves.
        return self._moves_at_full_tables.acquire if seats == 1 else self._let_a_lone_player_move

    async def _let_a_lone_player_move(self):
        self._moves_at_full_tables.release()

    def open_the_door(self):
        """From now on newcomers arrive, play a little and leave."""
        self.start(self._arrivals())

    async def _arrivals(self):
        beat = Pace(1 / ARRIVALS_A_SECOND)
        for number in count():
            await beat()
            if self.running.is_set():
                self.start(self._visit(self.urls[number % len(self.urls)]))

    async def _visit(self, url):
        async with Browser(url) as browser:
            await browser.open("/")
            await self.play_now(url, browser)

    async def wait_in_line(self, url, browser):
        """If the site is full, do as the waiting page's script does."""
        while browser.url.endswith("/waiting/"):
            assert "The site is full" in browser.page
            self.heard["told"] += 1
            self.sockets.add(socket := await open_socket(url, "/ws/waiting/", browser.session))
            while (message := json.loads(await socket.recv()))["type"] != "admitted":
                assert message["type"] != "refusal", message
            await browser.press("Take my seat")
            self.sockets.remove(socket)
            await socket.close()

    async def play_now(self, url, browser, is_seated=None):
        """Press Play now in a browser's lobby, make a few moves, and leave."""
        await browser.press("Play now")
        await self.wait_in_line(url, browser)
        path = "/ws" + browser.url.removeprefix(url)
        self.sockets.add(socket := await open_socket(url, path, browser.session))
        self.heard["arrival"] += 1
        if is_seated:
            is_seated.set()
        await Player(self, socket, Pace(MOVE_EVERY)).play(MOVES_A_VISIT)
        self.sockets.remove(socket)
        self.heard["departure"] += 1
