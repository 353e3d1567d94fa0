"""What tables and named rules get from a new site, while 16 visitors ask about rules of their own.

`python -m tests.bench.charts [alone] [crowded]` measures without the visitors, with them, or both.
"""

import asyncio
import json
import random
import time
from collections import Counter
from itertools import product
from statistics import median
from urllib.parse import urlencode

from aiohttp import ClientResponseError

from tables.engine.rules import NAMED_RULES
from tests.bench.browsers import Browser
from tests.bench.load import LEAST_PAUSE, Crowd, choose, open_socket
from tests.bench.report import judged, p99, run_parts
from tests.bench.sites import new_site

GROUPS = 7
VISITORS = 16
RELOAD_SECONDS = 1
NEW_TABLES = 5
WARM_UP_SECONDS = 4


def distinct_rules():
    """Changes to Strip's rules, of which no two share a chart and none has a name."""
    options = {
        "decks": (3, 4, 5, 7, 8),
        "dealer_hits_soft_17": ("yes", "no"),
        "double_after_split": ("yes", "no"),
        "double_on": ("any_two", "nine_to_eleven"),
        "split_aces_one_card": ("yes", "no"),
        "surrender": ("yes", "no"),
        "blackjack_pays": ("3:2", "6:5"),
        "max_hands": (2, 3, 4),
    }
    found = [dict(zip(options, values, strict=True)) for values in product(*options.values())]
    random.Random(1).shuffle(found)
    return found


async def timed_page(browser, path):
    """A page's status, and the seconds that it took."""
    start = time.perf_counter()
    try:
        await browser.open(path)
    except ClientResponseError as refusal:
        return refusal.status, time.perf_counter() - start
    return 200, time.perf_counter() - start


async def visit(url, unasked, count, answers):
    """Ask for one new chart after another, with a count's indices if one is named."""
    async with Browser(url) as browser:
        while True:
            path = f"/strategy/?{urlencode(unasked.pop() | count)}"
            status = None
            while status != 200:
                await asyncio.sleep(RELOAD_SECONDS if status else 0)
                status, seconds = await timed_page(browser, path)
                answers.append((status, seconds))


async def named_pages(url):
    """The answers for every named rule set's chart, and then for its Hi-Lo indices."""
    async with Browser(url) as browser:
        return [
            [await timed_page(browser, f"/strategy/?rules={key}{count}") for key in NAMED_RULES]
            for count in ("", "&count=hilo")
        ]


async def first_round(url, session, changes):
    """Open a table with new rules, and play with warnings on until one comes.

    Gives the seconds from opening to the coach's first line, and those that each check took.
    """
    async with Browser(url, session) as browser:
        await browser.open("/tables/new/")
        start = time.perf_counter()
        await browser.press(
            "Open the table", rules="strip", kind="link", allows_hints="on", **changes
        )
        socket = await open_socket(url, "/ws" + browser.url.removeprefix(url), session)
    line_after, checks, turn, checked_at = None, [], None, None
    async with socket, asyncio.timeout(60):
        while not (line_after and checks):
            message = json.loads(await socket.recv())
            kind, you = message["type"], message.get("you", {})
            if kind == "coach" and message["line"]:
                line_after = line_after or time.perf_counter() - start
            elif kind in ("warning", "refusal"):
                assert checked_at, message
                checks.append(time.perf_counter() - checked_at if kind == "warning" else None)
                await socket.send(json.dumps({"type": "stand", "turn": turn}))
            elif kind == "table" and you["turn"] != turn and (command := choose(you)):
                turn = you["turn"]
                # A turn can take two messages.
                await asyncio.sleep(2 * LEAST_PAUSE)
                if "hit" in you["commands"]:
                    wrong = "hit" if command["type"] == "stand" else "stand"
                    command, checked_at = {"type": wrong, "check": True}, time.perf_counter()
                await socket.send(json.dumps(command | {"turn": turn}))
    return line_after, checks


def spread(seconds):
    return f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s"


async def measure(visitors):
    async def use_the_site():
        await asyncio.sleep(WARM_UP_SECONDS)
        for host in hosts:
            tables.append(await first_round(server.url, host, unasked.pop()))
        named.extend(await named_pages(server.url))

    unasked, answers, tables, named = distinct_rules(), [], [], []
    with new_site() as site:
        groups = site.groups(GROUPS)
        hosts = [table["sessions"][0] for table in site.call("tables", NEW_TABLES, 1)]
        with site.server() as server:
            crowd = Crowd([server], is_paced=True)
            await crowd.seat(groups)
            async with Browser(server.url) as browser:
                await browser.open("/")
            await crowd.run(WARM_UP_SECONDS)
            for number in range(visitors):
                count = {"count": "hilo"} if number % 2 else {}
                crowd.start(visit(server.url, unasked, count, answers))
            latencies = await crowd.during(use_the_site())
            await crowd.close()
    print(f"Beside {visitors} visitors who ask for charts and indices of distinct rules:")
    for status, times in sorted(Counter(status for status, _ in answers).items()):
        print(f"  {times} got {status}: {spread([s for got, s in answers if got == status])}")
    figure = f"98 players: 99th percentile {p99(latencies):.0f} ms"
    results = [judged(figure, "under 100", p99(latencies) < 100)]
    for name, pages in zip(("charts", "indices"), named, strict=True):
        answered = sum(status == 200 for status, _ in pages)
        figure = f"named rules' {name}: {answered} answered, {spread([s for _, s in pages])}"
        results.append(judged(figure, f"all {len(pages)}", answered == len(pages)))
    lines = [line_after for line_after, _ in tables]
    figure = f"a table with new rules, from opening to the coach's line: {spread(lines)}"
    results.append(judged(figure, "under 3 s", max(lines) < 3))
    checks = [seconds for _, each in tables for seconds in each]
    warnings = [seconds for seconds in checks if seconds]
    figure = f"its first warning: {len(warnings)} of {len(checks)} came"
    figure += f", {spread(warnings)}" if warnings else ""
    is_prompt = len(warnings) == len(checks) and max(warnings) < 2
    return all([*results, judged(figure, "all, under 2 s", is_prompt)])


async def alone():
    return await measure(visitors=0)


async def crowded():
    return await measure(VISITORS)


if __name__ == "__main__":
    run_parts(alone, crowded)
