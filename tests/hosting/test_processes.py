import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil

from blackjack_site.backends import MOST_CONNECTIONS
from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN, fetch
from tests.server import wait_until

# Well under the heartbeat, which would make up for a layer that carried nothing.
AT_ONCE = 4


def health(server):
    response = fetch(server, "/healthz")
    parts = json.loads(response.text)
    assert response.status == (200 if set(parts.values()) == {"ok"} else 503)
    return parts["database"], parts["channel_layer"]


@contextmanager
def frozen(program):
    parent = psutil.Process(program.process.pid)
    parent.send_signal(signal.SIGSTOP)
    children = parent.children()
    try:
        for child in children:
            child.send_signal(signal.SIGSTOP)
        yield
    finally:
        for process in [*children, parent]:
            process.send_signal(signal.SIGCONT)


def play_and_watch(actor, watcher, command):
    actor.play(command)
    while watcher.table["version"] < actor.table["version"]:
        watcher.read(AT_ONCE)
    assert {**watcher.table, "you": None} == {**actor.table, "you": None}


def test_two_players_on_different_processes_share_a_table(cluster):
    guests = cluster.seat(("strip", 2))
    servers = [cluster.server().launch() for _ in guests]
    for server in servers:
        server.wait_until_ready()
    ann, bob = (
        Socket(server, guest.code, session=guest.session).sync()
        for server, guest in zip(servers, guests, strict=True)
    )
    settled = "SELECT id FROM tables_roundrecord WHERE status = 'settled'"
    with closing(ann), closing(bob):
        while len(cluster.query(settled)) < 3:
            for actor, watcher in ((ann, bob), (bob, ann)):
                for command in {"bet", "decline", "stand"} & set(actor.you["commands"]):
                    play_and_watch(actor, watcher, command)
        ann.send("chat", text="Good game")
        assert bob.expect("chat", where=lambda chat: "Good game" in chat["html"])
    assert CLEAN in cluster.do("audit")


def test_the_health_check_names_a_part_that_hangs_or_is_down(cluster, postgres, redis):
    server = cluster.prepare().server().start()
    assert health(server) == ("ok", "ok")
    with frozen(redis):
        assert health(server) == ("ok", "no answer")
    with frozen(postgres):
        assert health(server)[0] == "no answer"
    redis.stop()
    assert health(server)[1] != "ok"
    redis.start()
    wait_until(lambda: health(server) == ("ok", "ok"))


def test_the_first_move_and_page_after_a_restart_of_postgresql_succeed(cluster, postgres):
    [guest] = cluster.seat(("strip", 1))
    server = cluster.server().start()

    def page(_=None):
        return fetch(server, "/rules/", Cookie=f"sessionid={guest.session}").status

    with ThreadPoolExecutor(3 * MOST_CONNECTIONS) as crowd:
        assert set(crowd.map(page, range(3 * MOST_CONNECTIONS))) == {200}
    with closing(Socket(server, guest.code, session=guest.session)) as table:
        table.expect("chat")
        postgres.restart()
        table.play("bet")
        assert page() == 200
