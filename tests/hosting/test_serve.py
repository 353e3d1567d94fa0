import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import psutil
import pytest

from blackjack_site import __version__
from tests.helpers.sockets import Socket
from tests.hosting.sites import PASSWORD, fetch, post, sign_up
from tests.server import is_listening, wait_until

OTHER_KEY = "another key, quite long enough to be taken for a secret key"


def test_a_port_in_use_and_a_bad_address_are_refused(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use. Choose another" in site.refusal("serve", "--port", port)
    assert "up to 65535" in site.refusal("serve", "--port", 70000)
    assert "not an address of this machine" in site.refusal("serve", "--host", "1:2")
    assert not site.database.exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/site"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0"),
        ("BLACKJACK_URL", "club.example"),
        ("BLACKJACK_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_setting_that_cannot_work_stops_start_up_and_is_named(site, name, value):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        message = site.refusal(
            "serve", "--port", 0, **{name: value.format(port=deaf.getsockname()[1])}
        )
    assert name in message
    assert "hunter2" not in message


def test_a_database_that_is_damaged_or_from_a_later_version_is_refused(site):
    site.prepare()
    site.query("INSERT INTO django_migrations VALUES (999, 'tables', '9999_later', '2030-01-01')")
    assert "later version" in site.refusal("serve", "--port", 0)
    site.database.write_text("not a database" * 100)
    assert "run `restore`" in site.refusal("serve", "--port", 0)


def test_a_second_server_needs_redis_but_a_dead_one_is_not_in_the_way(either_site, redis):
    first = either_site.prepare().server(REDIS_URL="").start()
    assert "REDIS_URL" in either_site.refusal("serve", "--port", 0, REDIS_URL="")
    first.kill()
    either_site.server(REDIS_URL=redis.url).start()
    assert "REDIS_URL" in either_site.refusal("serve", "--port", 0, REDIS_URL="")


def test_servers_that_start_at_once_on_a_new_database_all_serve(either_site, redis):
    servers = [either_site.server(REDIS_URL=redis.url).launch() for _ in range(3)]
    assert [fetch(server.wait_until_ready(), "/healthz").status for server in servers] == [200] * 3
    applied = either_site.query("SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied))


def test_servers_must_share_a_key_even_after_postgresql_restarts(cluster, postgres):
    cluster.prepare().server().start()
    postgres.restart()
    wait_until(lambda: len(cluster.query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")) > 1)
    message = cluster.refusal("serve", "--port", 0, BLACKJACK_SECRET_KEY=OTHER_KEY)
    assert "same BLACKJACK_SECRET_KEY" in message


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_server_and_its_children_stop_cleanly_with_a_table_open(either_site, how):
    [guest] = either_site.seat(("strip", 1))
    server = either_site.server().start()
    table = Socket(server, guest.code, session=guest.session).play("bet")
    children = wait_until(psutil.Process(server.process.pid).children)
    # A terminal and a service manager both signal every process of the site.
    for child in children:
        os.kill(child.pid, how)
    server.stop(how)
    table.close()
    assert server.process.returncode == 0
    assert server.log.endswith("Blackjack has stopped.\n")
    assert not psutil.wait_procs(children, 10)[1]


def test_the_server_stops_cleanly_while_it_is_busy_with_pages(site):
    server = site.prepare().server().start()

    def ask_until_it_stops():
        with suppress(OSError, HTTPException):
            while True:
                fetch(server, "/")

    with ThreadPoolExecutor(6) as visitors:
        for _ in range(6):
            visitors.submit(ask_until_it_stops)
        try:
            wait_until(lambda: server.log.count("GET / 200") > 20)
        finally:
            server.stop()
    assert server.process.returncode == 0
    assert "Traceback" not in server.log


def test_on_a_home_network_the_machines_own_names_work_and_no_others(site):
    server = site.prepare().server(host="0.0.0.0").start()
    offered = [line.split("/")[2] for line in server.log.splitlines() if "Other devices" in line]
    for host in [*offered, f"{socket.gethostname().partition('.')[0]}.local:{server.port}"]:
        page = fetch(server, "/rules/", Host=host)
        assert page.status == 200
        assert f"connect-src 'self' ws://{host}" in page.headers["Content-Security-Policy"]
    assert fetch(server, "/rules/", Host="club.example").status == 400
    assert "add it to BLACKJACK_URL" in server.log
    assert fetch(server, "/rules/", Host="192.0.2.7:8000").status == 400
    assert fetch(server, "/healthz", Host="192.0.2.7:8000").status == 200


def test_a_refused_request_is_one_line_in_the_log_and_no_traceback(site):
    ann, bob = site.seat(("strip", 2))
    server = site.server().start()
    page = fetch(server, f"/players/{ann.name}/history/", Cookie=f"sessionid={bob.session}")
    assert page.status == 403
    assert server.log.count("/history/") == 1
    assert fetch(server, "/accounts/login/?" + "a=&" * 2000).status == 400
    assert "Traceback" not in server.log


def test_a_reset_link_is_mailed_and_never_logged(site, tmp_path):
    mailbox = tmp_path / "mail"
    server = site.prepare().server(
        EMAIL_URL=f"filemail:///{mailbox}", BLACKJACK_MAIL_FROM="a@club.example"
    )
    assert sign_up(server.start(), "ann").status == 302
    site.query("UPDATE tables_player SET email = 'ann@club.example'")
    post(server, "/accounts/password_reset/", {"email": "ann@club.example"})
    letter = wait_until(lambda: "".join(path.read_text() for path in mailbox.glob("*")))
    assert "From: a@club.example" in letter
    link = letter.split(server.url)[-1].split()[0]
    assert fetch(server, link).status == 302
    assert fetch(server, link + "typo").status == 404
    assert "127.0.0.1 GET /accounts/reset/<uidb64>/<token>/ 302" in server.log
    assert link.split("/")[-2] not in server.log
    assert PASSWORD not in server.log


def test_an_administrator_can_be_made_before_the_first_start(site):
    words = ("createsuperuser", "--no-input", "--username", "boss")
    site.do(*words, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert site.query("SELECT username FROM tables_player WHERE is_staff") == [("boss",)]


def test_the_version_is_told_without_making_a_site_and_in_the_servers_first_line(site):
    assert site.do("--version").startswith(f"Blackjack {__version__} ")
    assert not site.database.exists()
    assert f"(version {__version__}," in site.prepare().server().start().log.splitlines()[0]


def test_importing_the_application_starts_nothing(site):
    code = (
        "import asyncio, blackjack_site.asgi; from daphne.server import twisted_loop as loop\n"
        "loop.run_until_complete(asyncio.sleep(0)); print(len(asyncio.all_tasks(loop)))"
    )
    assert site.do("shell", "--no-imports", "-c", code) == "0\n"


def test_runserver_works_on_a_new_site(site):
    server = site.server(PYTHONUNBUFFERED="1")
    server.command = lambda: [
        sys.executable,
        "manage.py",
        "runserver",
        "--noreload",
        f"{server.port}",
    ]
    server.launch()
    wait_until(lambda: server.process.poll() is not None or is_listening(server.port), 90)
    assert sign_up(server, "ann").status == 302
    assert fetch(server, "/static/tables/css/site.css").status == 200
    assert wait_until((site.folder / "grader.lock").exists), "the grader has started"
