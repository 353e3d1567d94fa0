"""Making a class of 100, and reading a grid of 200 members by 40 assignments."""

import re
import time
from statistics import median

from tests.bench.browsers import Browser
from tests.bench.report import judged, run_parts
from tests.bench.sites import new_site

PUPILS, MEMBERS, ASSIGNMENTS, READINGS = 100, 200, 40, 9


async def seconds_for(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def accounts():
    with new_site() as site:
        made = site.call("a_class", 0, 0)
        with site.server() as server:
            async with Browser(server.url, made["session"]) as teacher:
                await teacher.open(f"{made['address']}pupils/add/")
                await teacher.press("Check the list", names="Sam Stone\n" * PUPILS)
                ticks = dict.fromkeys(re.findall(r'name="(keep-\d+)"', teacher.page), "on")
                seconds = await seconds_for(teacher.press("Create accounts", **ticks))
                assert teacher.page.count('class="password"') == PUPILS
    return judged(f"{PUPILS} accounts and their slips: {seconds:.1f} s", "under 10", seconds < 10)


async def grid():
    with new_site() as site:
        made = site.call("a_class", MEMBERS, ASSIGNMENTS)
        with site.server() as server:
            async with Browser(server.url, made["session"]) as teacher:
                address = f"{made['address']}progress/"
                seconds = median(
                    [await seconds_for(teacher.open(address)) for _ in range(READINGS)]
                )
                assert teacher.page.count('<td class="work-mark') == MEMBERS * ASSIGNMENTS
    figure = f"A grid of {MEMBERS} by {ASSIGNMENTS}: {1000 * seconds:.0f} ms"
    return judged(figure, "under 1,000", seconds < 1)


if __name__ == "__main__":
    run_parts(accounts, grid)
