"""SQLite's WAL-reset bug needs a commit during a checkpoint, so there must never be one."""

import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from django.db import connections, transaction

from blackjack_site import backends
from blackjack_site.sqlite.base import DatabaseWrapper
from blackjack_site.sqlite.checkpoints import LOG_BYTES, checkpoint

ROW_BYTES = LOG_BYTES // 4
ADD_ROW = f"INSERT INTO filler VALUES (zeroblob({ROW_BYTES})) RETURNING rowid"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "site.sqlite3"


@pytest.fixture
def ours(path, django_db_blocker):
    settings = connections.configure_settings({"default": backends.sqlite(path)})["default"]
    connections["scratch"] = DatabaseWrapper(settings, "scratch")
    with django_db_blocker.unblock(), closing(connections["scratch"]) as connection:
        connection.cursor().execute("CREATE TABLE filler (bytes)")
        yield connection
    del connections["scratch"]


@pytest.fixture
def other(path, ours):
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        yield connection


def can_write(connection):
    try:
        connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.OperationalError:
        return False
    return True


@pytest.mark.parametrize("in_transaction", [True, False])
def test_the_log_stays_short_and_nobody_can_write_during_a_checkpoint(
    path, ours, other, in_transaction
):
    could_write = []
    ours.connection.set_trace_callback(
        lambda sql: "wal_checkpoint" in sql and could_write.append(can_write(other))
    )
    for _ in range(14):
        with transaction.atomic("scratch") if in_transaction else nullcontext():
            ours.cursor().execute(ADD_ROW).fetchall()
        assert Path(f"{path}-wal").stat().st_size < LOG_BYTES + 2 * ROW_BYTES
    assert could_write == [False] * 3
    assert can_write(other)


def test_sqlite_never_checkpoints_by_itself_nor_do_we_beside_a_writer(path, ours, other):
    for _ in range(6):
        ours.connection.execute(ADD_ROW).fetchall()
    other.execute("BEGIN IMMEDIATE")
    checkpoint(ours.connection, path)
    assert path.stat().st_size < ROW_BYTES
    other.execute("ROLLBACK")
    checkpoint(ours.connection, path)
    assert path.stat().st_size > 6 * ROW_BYTES
