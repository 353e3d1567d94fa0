"""What 70 players feel while a class signs up or runs its bots, and while histories are downloaded.

`python -m tests.bench.disturbances [signups] [bots] [exports]` runs some parts, or all.
"""

import asyncio
import json
import time

import psutil
from websockets.asyncio.client import connect

from tests.bench.browsers import Browser
from tests.bench.load import Crowd, choose
from tests.bench.report import judged, p99, run_parts
from tests.bench.sites import new_site
from tests.helpers.sockets import bearer, handshake

GROUPS = 5
PUPILS, RUSH_SECONDS = 30, 5
BOT_SECONDS = 30
PASSWORD = "green felt 21"
EXPORTS = ("history.csv", "history.jsonl", "history.jsonl")
ROUNDS = 30_000
BYTES_A_SECOND = 250_000


async def seventy_players(server, groups):
    crowd = Crowd([server], is_paced=True)
    await crowd.seat(groups)
    # Real players came through a page, so the server has loaded its views.
    async with Browser(server.url) as browser:
        await browser.open("/")
    await crowd.run(8)
    return crowd


async def signups():
    async def pupil(number, is_seated):
        await asyncio.sleep(number * RUSH_SECONDS / PUPILS)
        async with Browser(server.url) as browser:
            await browser.open("/accounts/signup/")
            passwords = {"password1": PASSWORD, "password2": PASSWORD}
            await browser.press("Sign up", username=f"pupil{number}", **passwords)
            await crowd.play_now(server.url, browser, is_seated)

    with new_site() as site:
        groups = site.groups(GROUPS)
        with site.server() as server:
            crowd, seated = await seventy_players(server, groups), []
            for number in range(PUPILS):
                seated.append(asyncio.Event())
                crowd.start(pupil(number, seated[-1]))
            start, everyone = time.perf_counter(), asyncio.gather(*(it.wait() for it in seated))
            latencies = await crowd.during(asyncio.wait([everyone], timeout=120))
            assert everyone.done()
            await crowd.close()
    print(f"  {PUPILS} sign-ups were all seated after {time.perf_counter() - start:.0f} s")
    slowest = 1000 * max(latencies)
    figure = f"70 players during sign-ups: the slowest of {len(latencies)} moves, {slowest:.0f} ms"
    return judged(figure, "under 100", slowest < 100)


async def bots():
    async def play(code, token):
        opening = handshake(server.url, f"/ws/tables/{code}/", None)
        async with connect(**opening | {"additional_headers": bearer(token)}) as socket:
            answered = None
            async for text in socket:
                message = json.loads(text)
                assert message["type"] != "refusal", message
                you = message.get("you")
                if you and you["turn"] != answered and (command := choose(you)):
                    answered = you["turn"]
                    sent.append(command)
                    await socket.send(json.dumps(command | {"turn": answered}))

    with new_site() as site:
        groups, seats, sent = site.groups(GROUPS), site.call("bots", PUPILS), []
        with site.server() as server:
            crowd = await seventy_players(server, groups)
            for seat in seats:
                crowd.start(play(**seat))
            latencies = await crowd.run(BOT_SECONDS)
            await crowd.close()
    print(f"  {PUPILS} bots made {len(sent) / BOT_SECONDS:.0f} moves a second")
    figure = f"70 players beside the bots: 99th percentile {p99(latencies):.0f} ms"
    return judged(figure, "under 100", p99(latencies) < 100)


async def exports():
    async def read_slowly(name):
        async with Browser(server.url, keen["session"]) as browser:
            reply = await browser.http.get(f"{server.url}/players/{keen['name']}/{name}")
            lines = 0
            async for chunk in reply.content.iter_chunked(2**14):
                lines += chunk.count(b"\n")
                sizes.append(process.memory_info().rss)
                await asyncio.sleep(len(chunk) / BYTES_A_SECOND)
        assert lines >= ROUNDS

    with new_site() as site:
        keen, groups = site.call("history", ROUNDS), site.groups(GROUPS)
        with site.server() as server:
            # Memory is measured with nobody playing, as the players' caches would grow meanwhile.
            async with Browser(server.url, keen["session"]) as browser:
                await browser.open(f"/players/{keen['name']}/history/")
            process = psutil.Process(server.process.pid)
            sizes = [process.memory_info().rss]
            await asyncio.gather(*map(read_slowly, EXPORTS))
            each = (max(sizes) - sizes[0]) / len(EXPORTS) / 1e6
            crowd = await seventy_players(server, groups)
            latencies = await crowd.during(asyncio.gather(*map(read_slowly, EXPORTS)))
            await crowd.close()
    figure = (
        f"70 players during exports: 99th percentile {p99(latencies):.0f} ms, "
        f"the slowest of {len(latencies)} moves {1000 * max(latencies):.0f} ms"
    )
    is_met = judged(figure, "under 100", p99(latencies) < 100)
    return judged(f"memory for each export: {each:.1f} MB", "at most 2", each <= 2) and is_met


if __name__ == "__main__":
    run_parts(signups, bots, exports)
