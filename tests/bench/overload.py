"""Twice as many as a process can hold try to play, under the default settings.

`python -m tests.bench.overload`
"""

import asyncio
import time
from http import HTTPStatus
from itertools import count

from aiohttp import ClientResponseError

from tests.bench.browsers import Browser
from tests.bench.load import MOVE_EVERY, Crowd, Pace, Player, open_socket
from tests.bench.report import judged, p99, run_parts
from tests.bench.sites import new_site

GROUPS = 7
WAVE, WAVE_SECONDS = 400, 4
STEADY_SECONDS = 15
PATIENCE_SECONDS = 400


class Rush(Crowd):
    """Players who were there already, and newcomers who come through the lobby and stay."""

    def __init__(self, server):
        super().__init__([server], is_paced=True)
        self.url, self.regulars = server.url, 0
        self.on_the_way, self.waiting, self.playing = set(), set(), set()
        self.leaving, self.numbers = set(), count()

    @property
    def seated(self):
        return self.regulars + len(self.playing)

    async def wave(self):
        """Let a burst come, until each in it plays or has been told that the site is full."""
        for _ in range(WAVE):
            self.on_the_way.add(number := next(self.numbers))
            self.start(self._newcomer(number))
            await asyncio.sleep(WAVE_SECONDS / WAVE)
        await self.until(lambda: not self.on_the_way)

    async def make_room(self):
        """Let those who play leave, ten a second, until all who were told to wait have played."""
        while self.waiting:
            self.leaving |= set(sorted(self.playing - self.leaving)[:10])
            await asyncio.sleep(1)

    async def until(self, condition):
        while not (condition() or any(task.done() and task.exception() for task in self.tasks)):
            await asyncio.sleep(0.5)

    async def _newcomer(self, number):
        async with Browser(self.url) as browser:
            await self._patiently(browser.open, "/")
            await self._patiently(browser.press, "Play now")
            if browser.url.endswith("/waiting/"):
                self.on_the_way.remove(number)
                self.waiting.add(number)
                await self.wait_in_line(self.url, browser)
            path = "/ws" + browser.url.removeprefix(self.url)
            self.sockets.add(socket := await open_socket(self.url, path, browser.session))
        player = Player(self, socket, Pace(MOVE_EVERY))
        self.start(player.read())
        await player.move()
        self.on_the_way.discard(number)
        self.waiting.discard(number)
        self.playing.add(number)
        while number not in self.leaving:
            await player.move()
        await socket.send('{"type": "leave"}')
        await player.until(lambda: player.you["seat"] is None)
        await socket.close()
        self.playing.remove(number)

    async def _patiently(self, action, argument):
        """Do as the page that says that the site is busy asks."""
        while True:
            try:
                return await action(argument)
            except ClientResponseError as error:
                if error.status != HTTPStatus.SERVICE_UNAVAILABLE:
                    raise
                self.heard["busy"] += 1
                await asyncio.sleep(int(error.headers["Retry-After"]))


async def overload():
    async def phase(name, work):
        start = time.perf_counter()
        latencies = await rush.during(asyncio.wait_for(work, PATIENCE_SECONDS))
        seconds, slowest = time.perf_counter() - start, p99(latencies)
        print(
            f"  {name}, {seconds:.0f} s: {len(latencies) / seconds:.0f} moves a second, "
            f"99th percentile {slowest:.0f} ms; {rush.seated} play and {len(rush.waiting)} wait"
        )
        percentiles.append(slowest)

    percentiles = []
    with new_site() as site:
        groups = site.groups(GROUPS)
        with site.server() as server:
            rush = Rush(server)
            await rush.seat(groups)
            rush.regulars = len(rush.sockets)
            await rush.run(5)
            while len(rush.waiting) < rush.seated:
                await phase(f"{WAVE} come within {WAVE_SECONDS} s", rush.wave())
                await phase("then", asyncio.sleep(STEADY_SECONDS))
            seated, told = rush.seated, len(rush.waiting)
            await phase("players leave", rush.make_room())
            await rush.close()
    print(f"  {rush.heard['busy']} pages said that the site was busy")
    print(f"  {rush.heard['refusal']} bets had to wait at the table")
    figure = (
        f"{seated + told} try to play: {seated} are seated, with a 99th percentile of at most "
        f"{max(percentiles):.0f} ms; {told} are told that the site is full, and are seated later"
    )
    return judged(figure, "under 250", max(percentiles) < 250)


if __name__ == "__main__":
    run_parts(overload)
