"""Processes die under load. `make faults` runs this with 50 kills on each database."""

import os
import random
import signal
import time

from tests.faults.bots import Crowd
from tests.hosting.sites import CLEAN
from tests.server import wait_until
from tests.sockets import Socket

KILLS = int(os.environ.get("TEST_KILLS", 3))
TABLES = (("strip", 7), ("casino", 3), ("classic", 2), *[("strip", 1), ("casino", 1)] * 3)
NO_CLOCKS = {"TEST_BET_SECONDS": "3600", "TEST_DECISION_SECONDS": "3600"}


def start_servers(site):
    count = 2 if site.env["REDIS_URL"] else 1
    servers = [site.server(**NO_CLOCKS).launch() for _ in range(count)]
    return [server.wait_until_ready() for server in servers]


def check_and_report(site, crowd, ordeal):
    for bot in crowd.bots:
        bot.check_against(site)
    statuses = dict(site.query("SELECT status, count(*) FROM tables_roundrecord GROUP BY status"))
    assert "playing" not in statuses
    assert site.query("SELECT id FROM tables_seat WHERE bet > 0") == []
    assert CLEAN in site.do("audit")
    print(f"\n{ordeal}: {statuses['settled']} rounds, commands {dict(crowd.counts)}, audit clean")


def test_a_server_killed_at_random_loses_no_confirmed_move(either_site):
    guests, rng = either_site.seat(*TABLES), random.Random(7)
    servers = start_servers(either_site)
    with Crowd(guests, servers) as crowd:
        for kill in range(KILLS):
            crowd.wait_for_moves(40)
            time.sleep(rng.random())
            # Take them in turn, as the players have all fled to the one that lived.
            victim = servers[kill % len(servers)]
            victim.kill()
            victim.start()
        crowd.wait_for_everyone()
        crowd.finish_rounds(either_site)
    check_and_report(either_site, crowd, f"{KILLS} kills")


def test_play_goes_on_after_postgresql_and_redis_stop_or_crash(cluster, postgres, redis):
    guests, rng = cluster.seat(*TABLES), random.Random(7)
    faults = [(postgres, postgres.CRASH), (redis, signal.SIGKILL), (postgres, None), (redis, None)]
    faults *= max(1, KILLS // 10)
    with Crowd(guests, start_servers(cluster)) as crowd:
        for program, how in faults:
            crowd.wait_for_everyone()
            time.sleep(rng.random())
            program.stop(how)
            time.sleep(rng.uniform(0, 4))
            program.start()
        crowd.wait_for_everyone()
        crowd.finish_rounds(cluster)
    check_and_report(cluster, crowd, f"{len(faults)} restarts")


def test_a_round_whose_server_was_killed_finishes_with_nobody_there(either_site):
    guests = either_site.seat(("strip", 2))
    server = either_site.server(TEST_BET_SECONDS="2").start()
    table = Socket(server, guests[0].code, session=guests[0].session).play("bet")
    server.kill()
    table.close()
    either_site.server(TEST_DECISION_SECONDS="0.1").start()
    statuses = "SELECT status FROM tables_roundrecord"
    wait_until(lambda: either_site.query(statuses) == [("settled",)], 60)
    assert CLEAN in either_site.do("audit")
