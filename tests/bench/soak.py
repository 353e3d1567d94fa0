"""Memory over half an hour, while 112 people play and two come and go each second."""

import gc
from statistics import linear_regression

import psutil

from tests.bench.load import Crowd
from tests.bench.report import judged, run_parts
from tests.bench.sites import new_site

GROUPS = 8
MINUTES, LAST_MINUTES = 30, 10
READINGS_A_MINUTE = 6


def resident_sets(pid):
    """The megabytes of a server, and of each of its children under the name that `ps` shows."""
    server = psutil.Process(pid)
    processes = {"server": server} | {child.cmdline()[-1]: child for child in server.children()}
    return {name: process.memory_info().rss / 1e6 for name, process in processes.items()}


def rise(sizes):
    """The fitted rise from the first of some readings to the last."""
    return linear_regression(range(len(sizes)), sizes).slope * len(sizes)


async def soak():
    with new_site() as site:
        groups, readings = site.groups(GROUPS), []
        with site.server() as server:
            crowd = Crowd([server], is_paced=True)
            gc.enable()  # Nothing is timed here, and the clients' garbage would pile up.
            await crowd.seat(groups)
            crowd.open_the_door()
            for minute in range(1, MINUTES + 1):
                for _ in range(READINGS_A_MINUTE):
                    await crowd.run(60 / READINGS_A_MINUTE)
                    readings.append(resident_sets(server.process.pid))
                sizes = ", ".join(f"{name} {size:.1f} MB" for name, size in readings[-1].items())
                print(f"  minute {minute}: {sizes}, {crowd.heard['departure']} visits")
            await crowd.close()
    last = readings[-LAST_MINUTES * READINGS_A_MINUTE :]
    for name, size in last[-1].items():
        print(f"  {name}: {rise([each.get(name, 0) for each in last]):+.1f} MB of {size:.0f} MB")
    totals = [sum(each.values()) for each in last]
    gain, total = rise(totals), totals[-1]
    figure = f"memory over the last {LAST_MINUTES} minutes: {gain:+.1f} MB of {total:.0f} MB"
    return judged(figure, "flat, within 1%", gain <= total / 100)


if __name__ == "__main__":
    run_parts(soak)
