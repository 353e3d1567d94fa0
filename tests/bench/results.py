"""What tables feel of a tournament's crowds, and how its pages and CSV grow with its entrants.

`python -m tests.bench.results [readers] [burst] [daily]` runs one part, or all.
"""

import asyncio
import json
import random
import time
from contextlib import ExitStack, asynccontextmanager
from statistics import median

from aiohttp import ClientResponseError

from tables.engine.inputs import Move
from tests.bench.browsers import Browser
from tests.bench.load import LEAST_PAUSE, Crowd, choose, open_socket
from tests.bench.report import judged, p99, run_parts
from tests.bench.sites import new_site, own_cpu
from tests.bench.tournament import WHIMS
from tests.tournaments.sockets import open_rooms

GROUPS = 7
ENTRANTS, HANDS = 300, 50
RUSH_SECONDS = 10
# How many read, and the milliseconds that a move may take meanwhile.
RUSHES = {60: 100, 300: 250}
CSV_SECONDS = 2
ANSWERING, JOINING = 200, 60
BURST_HANDS, BURST_MILLISECONDS = 3, 250
DAILY_SIZES, MOST_GROWTH = (300, 3000), 1.5
# How often the servers are started, each time with a first reader.
STARTS = 3


@asynccontextmanager
async def beside_tables(site, groups):
    """A new server, which has drawn nothing of any tournament, and 98 players at its tables."""
    with site.server() as server:
        crowd = Crowd([server], is_paced=True)
        await crowd.seat(groups)
        async with Browser(server.url) as browser:
            await browser.open("/")
        await crowd.run(3)
        yield server, crowd
        await crowd.close()
        assert "Traceback" not in server.log, server.log


def tables_were_quick(latencies, load, most):
    figure = (
        f"98 players while {load}: 99th percentile {p99(latencies):.0f} ms, "
        f"the slowest of {len(latencies)} moves {1000 * max(latencies):.0f} ms"
    )
    return judged(figure, f"under {most}", p99(latencies) < most)


async def unless_turned_away(visit):
    """Make a visit. One that the site is too busy for is left out of those served."""
    try:
        await visit
    except ClientResponseError as error:
        if error.status != 503:
            raise


async def rush(server, crowd, address, sessions, most):
    """Some entrants open the results at random moments, each with its scripts and styles."""
    waits = []

    async def read(session):
        await asyncio.sleep(random.uniform(0, RUSH_SECONDS))
        async with Browser(server.url, session) as browser:
            began = time.perf_counter()
            await browser.open(address)
            waits.append(time.perf_counter() - began)
        assert browser.page.count('<tr class="own"') == 1
        assert browser.page.count('<th scope="row"><a href=') == ENTRANTS

    cpu = own_cpu(server.process.pid)
    latencies = await crowd.during(asyncio.gather(*(unless_turned_away(read(s)) for s in sessions)))
    print(f"  the server used {own_cpu(server.process.pid) - cpu:.1f} s of CPU")
    is_met = tables_were_quick(latencies, f"{len(sessions)} read", most)
    figure = f"  {len(waits)} were served, in {median(waits):.2f} s and at most {max(waits):.2f}"
    all_served = len(waits) == len(sessions) and max(waits) < RUSH_SECONDS
    return judged(figure, f"all within {RUSH_SECONDS}", all_served) and is_met


async def download(server, address, session):
    async with Browser(server.url, session) as browser:
        await browser.open("/")
        began = time.perf_counter()
        text = await (await browser.http.get(f"{server.url}{address}results.csv")).text()
        seconds = time.perf_counter() - began
    rows = text.count("\n") - 1
    assert rows > 0.95 * ENTRANTS * HANDS
    figure = f"Its CSV of {rows} rows: {seconds:.2f} s"
    return judged(figure, f"at most {CSV_SECONDS}", seconds <= CSV_SECONDS)


async def readers():
    met = []
    with new_site() as site:
        events, groups = site.call("ended_events", ENTRANTS, HANDS), site.groups(GROUPS)
        kinds = ("live", "homework")
        for count, most in RUSHES.items():
            async with beside_tables(site, groups) as (server, crowd):
                for kind in kinds:
                    print(f"The results of {ENTRANTS} players and {HANDS} hands, {kind}:")
                    sessions = random.sample(events["sessions"], count)
                    met.append(await rush(server, crowd, events[kind], sessions, most))
        with site.server() as server:
            for kind in kinds:
                print(f"The organiser's download, {kind}:")
                met.append(await download(server, events[kind], events["organiser"]))
    return all(met)


async def answer_at_once(socket, waits):
    """Play to the end, and answer each question as soon as it comes."""
    asked, sent = None, 0
    async for text in socket:
        frame = json.loads(text)
        assert frame["type"] != "refusal", frame
        if "tournament" not in frame:
            continue
        if frame["tournament"]["stage"] == "ended":
            return
        you = frame.get("you", {"commands": [], "turn": None})
        if asked not in (None, you["turn"]):
            waits.append(time.perf_counter() - sent)
            asked = None
        if asked is None and (command := choose(you)):
            moves = [move for move in you["commands"] if move in list(Move)]
            if moves and random.random() < WHIMS:
                command = {"type": random.choice(moves)}
            await asyncio.sleep(max(0, sent + LEAST_PAUSE - time.perf_counter()))
            asked, sent = you["turn"], time.perf_counter()
            await socket.send(json.dumps({**command, "turn": asked}))


async def burst():
    async def join(number):
        async with Browser(server.url) as browser:
            await browser.open(f"/tournaments/{code}/")
            at_the_door.append(number)
            await go.wait()
            began = time.perf_counter()
            await browser.press("Join", name=f"Late {number}")
            socket = await open_socket(server.url, path, browser.session)
            joins.append(time.perf_counter() - began)
        assert 'id="first-frame"' in browser.page
        await play(socket)

    async def play(socket):
        crowd.sockets.add(socket)
        await answer_at_once(socket, answers)

    with new_site() as site:
        settings = {"hands": BURST_HANDS, "stack": 5000, "result_seconds": 3}
        opened, groups = open_rooms(site.env, 1, ANSWERING, **settings), site.groups(GROUPS)
        [code], sessions = opened["codes"], [session for _, session in opened["logins"]]
        path, go = f"/ws/tournaments/{code}/", asyncio.Event()
        at_the_door, answers, joins = [], [], []
        async with beside_tables(site, groups) as (server, crowd):
            sockets = [await open_socket(server.url, path, session) for session in sessions]
            # The organiser's page, and a big screen.
            sockets += [await open_socket(server.url, f"{path}screen/", s) for s in sessions[:2]]
            newcomers = (unless_turned_away(join(number)) for number in range(JOINING))
            room = asyncio.gather(*map(play, sockets), *newcomers)
            while len(at_the_door) < JOINING and not room.done():
                await crowd.run(1)
            began = time.perf_counter()
            await sockets[-2].send('{"type": "start"}')
            go.set()
            latencies = await crowd.during(room)
    print(
        f"  {BURST_HANDS} hands took {time.perf_counter() - began:.1f} s. An answer waited "
        f"{median(answers):.2f} s, and at most {max(answers):.2f}."
    )
    figure = f"  {len(joins)} joined, in {median(joins):.1f} s and at most {max(joins):.1f}"
    all_joined = judged(figure, "all", len(joins) == JOINING)
    load = f"{ANSWERING} entrants answer at once and {JOINING} join"
    return tables_were_quick(latencies, load, BURST_MILLISECONDS) and all_joined


class Daily:
    """A site whose daily deal has some entrants, and the seconds that its pages took."""

    def __init__(self, site, entrants):
        self.site, self.deal = site, site.call("daily", entrants)
        self.seconds = {}

    async def time(self, name, url, path, session, mark):
        async with Browser(url, session) as browser:
            began = time.perf_counter()
            text = await (await browser.http.get(url + path)).text()
            self.seconds.setdefault(name, []).append(time.perf_counter() - began)
        assert mark in text

    async def read_score(self, url, turn):
        """Someone begins the deal, which changes it, and then a finisher opens their score."""
        async with Browser(url, self.deal["newcomers"][turn]) as browser:
            await browser.open("/daily/")
            await browser.press("Start")
        await self.time("page", url, "/daily/", self.deal["sessions"][turn], "How everyone scored")

    async def verify(self, url, turn):
        """Open Verify and fetch its receipt. The first reader finds nothing in memory."""
        address, session = f"/tournaments/{self.deal['code']}/", self.deal["sessions"][turn]
        name = "Verify" if turn else "Verify, for the first reader"
        await self.time(name, url, f"{address}verify/", session, "Receipts")
        await self.time("receipt", url, f"{address}receipt.json", session, "dealer_draws")


async def read_in_turns(sites, read):
    with ExitStack() as stack:
        urls = [stack.enter_context(each.site.server()).url for each in sites]
        for url in urls:
            async with Browser(url) as browser:
                await browser.open("/daily/")
        for turn in range(len(sites[0].deal["sessions"])):
            for each, url in zip(sites, urls, strict=True):
                await read(each, url, turn)


async def daily():
    with ExitStack() as stack:
        sites = [Daily(stack.enter_context(new_site()), size) for size in DAILY_SIZES]
        await read_in_turns(sites, Daily.read_score)
        for each in sites:
            each.site.call("close_daily")
        for _ in range(STARTS):
            await read_in_turns(sites, Daily.verify)
    met = []
    for name in sites[0].seconds:
        few, many = (1000 * median(each.seconds[name]) for each in sites)
        figure = (
            f"The daily deal's {name}: {few:.1f} ms with {DAILY_SIZES[0]} entrants and "
            f"{many:.1f} with {DAILY_SIZES[1]}, so {many / few:.2f} times"
        )
        met.append(judged(figure, f"at most {MOST_GROWTH}", many / few <= MOST_GROWTH))
    return all(met)


if __name__ == "__main__":
    run_parts(readers, burst, daily)
