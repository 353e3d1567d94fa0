import json
import sqlite3
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from ipaddress import IPv4Address
from operator import itemgetter

import pytest

from tests.cases import CASES
from tests.hosting.sites import CLEAN

RELEASE_1 = [
    "SELECT id, username FROM tables_player ORDER BY id",
    "SELECT id, balance, hands_played FROM tables_bankroll ORDER BY id",
    "SELECT id, amount, balance FROM tables_ledgerentry ORDER BY id",
    "SELECT id, round_id, net FROM tables_play ORDER BY id",
    "SELECT id, text FROM tables_chatline ORDER BY id",
]
RELEASE_2 = [
    *RELEASE_1,
    "SELECT id, coaching FROM tables_player WHERE is_guest OR coaching = 'warn' ORDER BY id",
    "SELECT id, log, computers_text FROM tables_roundrecord ORDER BY id",
    "SELECT id, player_id, table_id FROM tables_sitting ORDER BY id",
    "SELECT id, code, stage, server_seed FROM tournaments_tournament ORDER BY id",
    "SELECT id, player_id, stack, place FROM tournaments_entry ORDER BY id",
    "SELECT id, log, net FROM tournaments_playedhand ORDER BY id",
    "SELECT player_id, hands_done FROM learning_lessonprogress ORDER BY player_id",
    "SELECT id, step, asked FROM learning_courseresult ORDER BY id",
    "SELECT id, token, status FROM simulations_run ORDER BY id",
]
PLAIN_BOXES = (
    "SELECT DISTINCT box, boxes, others_net, sides_text, side_staked, side_net, side_cost"
    " FROM tables_play"
)


# Django numbers these as it makes them, so a later release may add to them.
DJANGOS_OWN = ("django_migrations", "django_content_type", "auth_permission", "sqlite_sequence")


def restore_release(site, release, folder):
    backup = folder / f"release {release}.backup"
    released = sqlite3.connect(backup)
    released.executescript((CASES / f"release_{release}.sql").read_text(encoding="utf-8"))
    site.do("restore", backup)
    return closing(released)


def check_that_it_goes_on(site, *, rounds, tournaments):
    assert CLEAN in site.do("audit")
    assert site.call("go_on") == {
        "pages_that_fail": [],
        "rounds": ["settled"] * rounds,
        "tournaments": ["ended"] * tournaments,
        "findings": [],
    }
    assert site.query("SELECT COUNT(*) FROM tables_gradedplay WHERE unmarked > 0") == [(0,)]


@pytest.mark.parametrize(("release", "figures"), [(1, RELEASE_1), (2, RELEASE_2)], ids=["1", "2"])
def test_a_released_site_opens_whole_and_finishes_its_round(
    either_site, release, figures, tmp_path
):
    site = either_site
    with restore_release(site, release, tmp_path) as released:
        stored = [released.execute(sql).fetchall() for sql in figures]
    assert all(stored)
    assert [site.query(sql) for sql in figures] == stored
    assert site.query(PLAIN_BOXES) == [(0, 1, 0, "", 0, 0, 0)]
    check_that_it_goes_on(site, rounds=1, tournaments=release - 1)


def as_sqlite_has_it(value):
    if isinstance(value, datetime):
        return str(value.replace(tzinfo=None) - (value.utcoffset() or timedelta()))
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(value)
    return str(value) if isinstance(value, date | IPv4Address) else value


def rows_of(connection, table, columns):
    names = ", ".join(f'"{name}"' for name in columns)
    rows = connection.execute(f"SELECT {names} FROM {table}").fetchall()
    return sorted(([*map(as_sqlite_has_it, row)] for row in rows), key=itemgetter(0))


def test_every_value_of_release_3_is_kept_and_its_play_goes_on(either_site, tmp_path):
    site = either_site
    with restore_release(site, 3, tmp_path) as released, site.connect() as restored:
        listed = released.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for table in {name for (name,) in listed} - {*DJANGOS_OWN}:
            info = released.execute(f"SELECT name FROM pragma_table_info('{table}') ORDER BY -pk")
            columns = [name for (name,) in info]
            stored = rows_of(released, table, columns)
            assert stored or table.startswith("axes_"), table
            assert rows_of(restored, table, columns) == stored, table
    check_that_it_goes_on(site, rounds=2, tournaments=1)
    assert site.query("SELECT COUNT(*) FROM tables_pendingplay") == [(0,)]
    assert site.call("status_for_token", "bjbot_" + "33" * 24) == 200
