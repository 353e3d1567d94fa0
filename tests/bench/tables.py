"""What a move costs, how many players a process holds, and what idle sockets cost.

`python -m tests.bench.tables [cost] [idle] [capacity] [capacity_with_boxes] [processes]` runs some
parts, or all.
"""

import math
from contextlib import ExitStack

import psutil

from tests.bench.load import MOVE_EVERY, Callers, Crowd, open_socket
from tests.bench.report import judged, p99, run_parts
from tests.bench.sites import SEATS, EchoServer, Meter, in_turns, new_site
from tests.programs import Postgres, Redis

GROUP = 2 * SEATS
BUSY_GROUPS = 7
ECHO_CLIENTS = 50
IDLE_SOCKETS = 2000
CAPACITY_STEPS = (8, 16, 20, 24, 28, 33, 41, 50, 60, 72)
WINDOWS, WINDOW_SECONDS = 3, 10
ONE_BOX, WITH_BOXES = "with one box each", "with a quarter on several boxes"


async def busy_crowd(groups, *servers, with_boxes=False):
    """A meter on players who move as fast as they are answered, with arrivals, warmed up."""
    crowd = Crowd(servers, is_paced=False, with_boxes=with_boxes)
    await crowd.seat(groups)
    crowd.open_the_door()
    await crowd.run(6)
    crowd.heard.clear()
    return Meter(crowd, *servers)


def spent(meter):
    own, children = (1000 * seconds / meter.answers for seconds in (meter.own, meter.children))
    return (
        f"{1000 * meter.each:.2f} ms of CPU ({own:.2f} serving, {children:.2f} in children), "
        f"{meter.answers / meter.seconds:.0f} moves a second"
    )


def judge_cost(load, move, echo):
    heard, echoes = move.load.heard, move.each / echo.each
    assert all(heard[kind] for kind in ("hint", "coach", "arrival", "departure")), heard
    assert not heard["told"] + heard["refusal"], heard
    print(f"move {load}: {spent(move)}")
    print(
        f"  {move.answers} moves, {heard['hint']} hints, {heard['coach']} lines of the coach, "
        f"{heard['arrival']} arrivals, {heard['departure']} departures; "
        f"{heard['several boxes']} of {heard['bet']} bets on several boxes"
    )
    return judged(f"a move {load}, in all processes: {echoes:.1f} echoes", "at most 9", echoes <= 9)


async def cost():
    with new_site() as site, new_site() as other, ExitStack() as stack:
        sites = [(s.groups(BUSY_GROUPS), stack.enter_context(s.server())) for s in (site, other)]
        echo_server, callers = stack.enter_context(EchoServer()), Callers()
        await callers.join(f"http://127.0.0.1:{echo_server.port}", ECHO_CLIENTS)
        await callers.run(0.5)
        plain, boxes = await busy_crowd(*sites[0]), await busy_crowd(*sites[1], with_boxes=True)
        echo = Meter(callers, echo_server)
        await in_turns([(plain, 5), (boxes, 5), (echo, 1)], spells=4)
    assert boxes.load.heard["several boxes"]
    print(f"echo: {echo.each * 1000:.3f} ms of CPU, over {echo.answers} echoes")
    are_met = [judge_cost(ONE_BOX, plain, echo), judge_cost(WITH_BOXES, boxes, echo)]
    print(f"move cost: {plain.each / echo.each:.1f} echoes")
    return all(are_met)


async def idle():
    with new_site() as plain, new_site() as crowded, ExitStack() as stack:
        lone_tables = crowded.call("tables", IDLE_SOCKETS, 1)
        sites = [(s.groups(BUSY_GROUPS), stack.enter_context(s.server())) for s in (plain, crowded)]
        server, sockets = sites[1][1], []
        process = psutil.Process(server.process.pid)
        before = process.memory_info().rss
        for table in lone_tables:
            path = f"/ws/tables/{table['code']}/"
            sockets.append(await open_socket(server.url, path, table["sessions"][0]))
            await sockets[-1].recv()
        kilobytes = (process.memory_info().rss - before) / IDLE_SOCKETS / 1000
        meters = [await busy_crowd(*site) for site in sites]
        await in_turns([(meter, 5) for meter in meters], spells=6)
        assert all(socket.close_code is None for socket in sockets)
        for socket in sockets:
            socket.transport.abort()
    ratio = meters[1].each / meters[0].each
    figure = f"with {IDLE_SOCKETS} idle sockets, a move costs {ratio:.2f} times as much"
    is_met = judged(figure, "at most 1.2", ratio <= 1.2)
    return judged(f"an idle socket: {kilobytes:.0f} KB", "at most 60", kilobytes <= 60) and is_met


async def holds(crowd, players):
    """Whether, in every window, 95% of the moves due are made and 99% take under 100 ms."""
    await crowd.run(3)
    crowd.line_delays.clear()
    windows = [await crowd.run(WINDOW_SECONDS) for _ in range(WINDOWS)]
    made = min(map(len, windows)) / (WINDOW_SECONDS * players / MOVE_EVERY)
    slowest = ", ".join(f"{p99(window):.0f}" for window in windows)
    print(
        f"  {players} players: 99th percentiles {slowest} ms, {made:.0%} of the moves due; "
        f"{crowd.heard['told'] + crowd.heard['refusal']} told so far that the site is full"
    )
    return made >= 0.95 and max(map(p99, windows)) < 100


async def capacity(with_boxes=False):
    with new_site() as site:
        groups, held, line = site.groups(CAPACITY_STEPS[-1]), 0, math.inf
        with site.server() as server:
            crowd = Crowd([server], is_paced=True, with_boxes=with_boxes)
            crowd.open_the_door()
            for step in CAPACITY_STEPS:
                await crowd.during(crowd.seat(groups[held:step]))
                if not await holds(crowd, step * GROUP):
                    break
                held, line = step, p99(crowd.line_delays)
            await crowd.close()
    load = WITH_BOXES if with_boxes else ONE_BOX
    figure = f"one process holds {held * GROUP} players {load}, and the arrivals"
    is_met = judged(figure, "450", held * GROUP >= 450)
    figure = f"with that many, 99% of the coach's lines come within {line:.0f} ms"
    return judged(figure, "a second", line <= 1000) and is_met


async def capacity_with_boxes():
    return await capacity(with_boxes=True)


async def processes():
    with Postgres() as postgres, Redis() as redis, ExitStack() as stack:
        sites = []
        for count in (1, 2):
            urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.database(count)}
            site = stack.enter_context(new_site(**urls))
            groups = site.groups(BUSY_GROUPS)
            sites.append((groups, *(stack.enter_context(site.server()) for _ in range(count))))
        one, two = [await busy_crowd(*site) for site in sites]
        await in_turns([(one, 5), (two, 5)], spells=5)
    print(f"  a move with one process, on PostgreSQL and Redis: {spent(one)}")
    print(f"  with two: {spent(two)}")
    ratio = two.each / one.each
    return judged(f"two processes: {ratio:.2f} times the CPU of one", "at most 1.2", ratio <= 1.2)


if __name__ == "__main__":
    run_parts(cost, idle, capacity, capacity_with_boxes, processes)
