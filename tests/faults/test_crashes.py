"""Processes die under load. `make faults` runs this with 50 kills on each database."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException

from tests.faults.clients import inside
from tests.faults.entrants import Room
from tests.faults.homework import Homework
from tests.faults.sitters import Crowd
from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN, Seated, play_as_guest
from tests.server import wait_until

KILLS = int(os.environ.get("TEST_KILLS", 3))
TABLES = (("strip", 7), ("casino", 3), ("classic", 2), ("london", 2), ("vegas", 1), ("casino", 1))
GUESTS = 3
NO_CLOCKS = {"TEST_BET_SECONDS": "3600", "TEST_DECISION_SECONDS": "3600"}


def start_servers(site):
    count = 2 if site.env["REDIS_URL"] else 1
    servers = [site.server(**NO_CLOCKS).launch() for _ in range(count)]
    return [server.wait_until_ready() for server in servers]


def seat_everyone(site):
    """The servers, and players among whom are guests and bots. Three tables have computers."""
    players = site.seat(*TABLES)
    players += [Seated(*bot) for bot in inside(site, "seat_bots", players[7].code)]
    servers = start_servers(site)
    for _ in range(GUESTS):
        session, code = play_as_guest(servers[0])
        [(name,)] = site.query("SELECT username FROM tables_player ORDER BY id DESC LIMIT 1")
        players.append(Seated(name, session, code))
    for host in (players[10], players[12], players[-1]):
        with closing(Socket(servers[0], host.code, session=host.session)) as table:
            table.send("fill_computers").until(lambda t: not t["you"]["computers"]["free"])
    return servers, players


@contextmanager
def everyone_playing(site, servers, players, faults):
    """The crowd at the tables, beside a live tournament and a class's homework."""
    room, homework = Room(site, servers, faults), Homework(site, servers, faults)
    with Crowd(players, servers) as crowd, room, homework:
        yield crowd
        crowd.wait_for_everyone()
        crowd.finish_rounds(site)
    assert crowd.counts["confirmed to bots"]
    assert homework.counts["confirmed to bots"]


def kill_during_an_arrival(server, seconds):
    """Kill a server while a visitor presses Play now. Return the table that they got, if any."""
    with ThreadPoolExecutor() as visitor:
        arrival = visitor.submit(play_as_guest, server)
        time.sleep(seconds)
        server.kill()
    with suppress(OSError, HTTPException):
        return arrival.result()


def check_and_report(site, crowd, ordeal):
    wait_until(lambda: not site.query("SELECT id FROM tables_pendingplay"))
    for sitter in crowd.clients:
        sitter.check_against(site)
    statuses = dict(site.query("SELECT status, count(*) FROM tables_roundrecord GROUP BY status"))
    assert "playing" not in statuses
    assert site.query("SELECT id FROM tables_seat WHERE bet > 0") == []
    [(shared,)] = site.query("SELECT count(*) FROM tables_roundrecord WHERE computers_text <> ''")
    assert shared
    bets = [text for (text,) in site.query("SELECT bets_text FROM tables_roundrecord")]
    boxes, sides = (sum(sign in text for text in bets) for sign in "@=")
    assert boxes
    assert sides
    assert CLEAN in site.do("audit")
    print(f"\n{ordeal}: {statuses['settled']} rounds, {shared} with computer players, audit clean")
    print(f"  {boxes} with extra boxes, and {sides} with side bets")
    print(f"  commands: {dict(crowd.counts)}")


def test_a_server_killed_at_random_loses_no_confirmed_move(either_site):
    (servers, players), rng, arrivals = seat_everyone(either_site), random.Random(7), []
    window = 1.0
    with everyone_playing(either_site, servers, players, KILLS) as crowd:
        for kill in range(KILLS):
            crowd.wait_for_moves(40)
            time.sleep(rng.random())
            # Take them in turn, as the players have all fled to the one that lived.
            victim = servers[kill % len(servers)]
            arrivals.append(kill_during_an_arrival(victim, window * rng.uniform(0.5, 1)))
            # So that on any machine about half of the visitors are answered.
            window *= 2 / 3 if arrivals[-1] else 3 / 2
            victim.start()
    for session, code in filter(None, arrivals):
        with closing(Socket(servers[0], code, session=session).sync()) as table:
            assert table.you["balance"] == 1000
    check_and_report(either_site, crowd, f"{KILLS} kills")
    print(
        f"  {arrivals.count(None)} of {KILLS} arrivals were cut off, and the rest kept their seats"
    )


def test_play_goes_on_after_postgresql_and_redis_stop_or_crash(cluster, postgres, redis):
    (servers, players), rng = seat_everyone(cluster), random.Random(7)
    faults = [(postgres, postgres.CRASH), (redis, signal.SIGKILL), (postgres, None), (redis, None)]
    faults *= max(1, KILLS // 10)
    with everyone_playing(cluster, servers, players, len(faults)) as crowd:
        for program, how in faults:
            crowd.wait_for_everyone()
            time.sleep(rng.random())
            program.stop(how)
            time.sleep(rng.uniform(0, 4))
            program.start()
    check_and_report(cluster, crowd, f"{len(faults)} restarts")


def test_a_round_whose_server_was_killed_finishes_with_nobody_there(either_site):
    players = either_site.seat(("strip", 2))
    server = either_site.server(TEST_BET_SECONDS="2").start()
    table = Socket(server, players[0].code, session=players[0].session).play("bet")
    server.kill()
    table.close()
    either_site.server(TEST_DECISION_SECONDS="0.1").start()
    statuses = "SELECT status FROM tables_roundrecord"
    wait_until(lambda: either_site.query(statuses) == [("settled",)], 60)
    assert CLEAN in either_site.do("audit")
