"""The database is there but can't be written to, or is gone for a while."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN, sign_up
from tests.server import wait_until

WATCHED = ("player", "bankroll", "ledgerentry", "roundrecord", "table", "seat", "shoerecord")


@contextmanager
def locked(site, server, request):
    with site.connect() as other_program:
        if site.env["DATABASE_URL"]:
            other_program.execute("BEGIN; LOCK tables_table, tables_player IN EXCLUSIVE MODE")
        else:
            other_program.execute("BEGIN IMMEDIATE")
        yield "locked"


@contextmanager
def full(site, server, request):
    """No commit fits. The kernel refuses SQLite's writes; PostgreSQL is made to raise its error."""
    if site.env["DATABASE_URL"]:
        with site.connect() as operator:
            operator.execute(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER no_room AFTER INSERT ON tables_ledgerentry"
                " EXECUTE FUNCTION no_room()"
            )
            yield "full"
            operator.execute("DROP FUNCTION no_room CASCADE")
    else:
        if not hasattr(psutil, "RLIMIT_FSIZE"):
            pytest.skip("Only Linux can limit the files of a running process.")
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
        yield "full"
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def stopped(site, server, request):
    postgres = request.getfixturevalue("postgres")
    postgres.stop()
    try:
        yield "reach"
    finally:
        postgres.start()


def stored(site):
    rows = {name: site.query(f"SELECT * FROM tables_{name} ORDER BY id") for name in WATCHED}
    # A heartbeat may mark a player as online at any time.
    return {**rows, "player": len(rows["player"])}


@pytest.mark.parametrize(
    ("either_site", "outage"),
    [
        ("site", locked),
        ("site", full),
        ("cluster", locked),
        ("cluster", full),
        ("cluster", stopped),
    ],
    indirect=["either_site"],
)
def test_the_player_is_told_nothing_changes_and_play_goes_on(either_site, outage, request):
    [guest] = either_site.seat(("strip", 1))
    server = either_site.server().start()
    before = stored(either_site)
    with closing(Socket(server, guest.code, session=guest.session)) as table:
        table.expect("chat")  # The last thing that a new socket reads from the database.
        with outage(either_site, server, request) as cause, ThreadPoolExecutor() as visitor:
            signing_up = visitor.submit(sign_up, server, "ann")
            message = table.refused("bet")
            page = signing_up.result()
        assert cause in message
        assert "Nothing was changed" in message
        assert (page.status, page.headers["Retry-After"]) == (503, "10")
        assert cause in page.text
        assert "site.css" in page.text
        assert stored(either_site) == before

        wait_until(lambda: sign_up(server, "ann").status == 302)
        table.play("bet")
    assert CLEAN in either_site.do("audit")
