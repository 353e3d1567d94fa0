"""Memory over half an hour, while 112 people play and two come and go each second."""

import gc
from statistics import linear_regression

from tests.bench.load import Crowd
from tests.bench.report import judged, run_parts
from tests.bench.sites import memory, new_site

GROUPS = 8
MINUTES, LAST_MINUTES = 30, 10
READINGS_A_MINUTE = 6


async def soak():
    with new_site() as site:
        groups, sizes = site.groups(GROUPS), []
        with site.server() as server:
            crowd = Crowd([server], is_paced=True)
            gc.enable()  # Nothing is timed here, and the clients' garbage would pile up.
            await crowd.seat(groups)
            crowd.open_the_door()
            for minute in range(1, MINUTES + 1):
                for _ in range(READINGS_A_MINUTE):
                    await crowd.run(60 / READINGS_A_MINUTE)
                    sizes.append(memory(server.process.pid))
                print(f"  minute {minute}: {sizes[-1]:.1f} MB, {crowd.heard['departure']} visits")
            await crowd.close()
    last = sizes[-LAST_MINUTES * READINGS_A_MINUTE :]
    rise = linear_regression(range(len(last)), last).slope * len(last)
    figure = f"memory over the last {LAST_MINUTES} minutes: {rise:+.1f} MB of {sizes[-1]:.0f} MB"
    return judged(figure, "flat, within 1%", rise <= sizes[-1] / 100)


if __name__ == "__main__":
    run_parts(soak)
