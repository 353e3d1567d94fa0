import re
from contextlib import closing
from subprocess import check_call

import pytest

from tests.faults.sitters import Crowd
from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN, Site
from tests.server import ROOT

TABLES = (("strip", 3), ("classic", 1))


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "club night.backup"


def test_a_backup_taken_in_mid_play_restores_to_a_site_that_plays_on(site, backup, tmp_path):
    guests = site.seat(*TABLES)
    with Crowd(guests, [site.server().start()]) as crowd:
        crowd.wait_for_moves(40)
        [(before,)] = site.query("SELECT count(*) FROM tables_ledgerentry")
        site.do("backup", backup)
        crowd.wait_for_moves(10)
        assert "Stop it first" in site.refusal("restore", backup)
    assert backup.stat().st_mode & 0o077 == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [backup.name, "site"]

    key = (site.folder / "secret_key").read_text()
    with closing(Site(tmp_path / "elsewhere", BLACKJACK_SECRET_KEY=key)) as restored:
        restored.do("restore", backup)
        ledger = restored.query("SELECT * FROM tables_ledgerentry ORDER BY id")
        assert len(ledger) >= before
        assert ledger == site.query("SELECT * FROM tables_ledgerentry ORDER BY id")[: len(ledger)]
        with Crowd(guests, [restored.server().start()]) as crowd:
            crowd.wait_for_moves(20)
        assert CLEAN in restored.do("audit")


def test_restoring_mends_a_damaged_site_and_keeps_what_it_replaced(site, backup):
    site.seat(*TABLES, rounds=2)
    site.do("backup", backup)
    site.database.write_text("damaged")
    kept = site.do("restore", backup).split("kept in ")[1].removesuffix(".\n")
    assert (site.folder / kept).read_text() == "damaged"
    assert CLEAN in site.do("audit")


def test_moving_to_postgresql_loses_nothing(site, cluster, backup):
    guests = site.seat(*TABLES, rounds=8)
    wasted = site.call("grade_and_waste_an_id")
    rows = site.call("every_row")
    site.do("backup", backup)

    cluster.do("restore", backup)
    assert cluster.call("every_row") == rows
    assert cluster.call("add_player") == wasted + 1
    assert "already holds a site" in cluster.refusal("restore", backup)
    assert "pg_dump" in cluster.refusal("backup", backup)

    server = cluster.server(BLACKJACK_SECRET_KEY=(site.folder / "secret_key").read_text()).start()
    with closing(Socket(server, guests[-1].code, session=guests[-1].session)) as table:
        assert table.play("bet").table["round"] > 16
    assert CLEAN in cluster.do("audit")


def test_postgresql_is_backed_up_and_restored_with_its_own_tools(cluster, postgres, tmp_path):
    cluster.seat(*TABLES, rounds=2)
    old, new = cluster.env["DATABASE_URL"], postgres.new_database()
    ledger = cluster.query("SELECT * FROM tables_ledgerentry ORDER BY id")
    manual = (ROOT / "docs" / "hosting.md").read_text()
    recipe = re.findall(r"^.*pg_(?:dump|restore) --.*", manual, re.MULTILINE)
    for line, url in zip(recipe, (old, new), strict=True):
        env = {"PATH": str(postgres.programs), "DATABASE_URL": url}
        check_call(line, shell=True, cwd=tmp_path, env=env, umask=0o022)
    assert (tmp_path / "site.dump").stat().st_mode & 0o077 == 0
    cluster.env["DATABASE_URL"] = new
    assert cluster.query("SELECT * FROM tables_ledgerentry ORDER BY id") == ledger
    assert CLEAN in cluster.do("audit")


def test_a_mistaken_file_is_refused_and_nothing_is_lost(site, backup):
    assert "no site in" in site.refusal("backup", backup)
    site.seat(("strip", 1))
    backup.write_text("my notes " * 100)
    assert "--overwrite" in site.refusal("backup", backup)
    assert "not a database" in site.refusal("restore", backup)
    assert backup.read_text().startswith("my notes")
    assert "own files" in site.refusal("backup", site.database, "--overwrite")
    assert "can't be written" in site.refusal("backup", backup / "below")
    site.do("backup", backup, "--overwrite")
    backup.write_bytes(backup.read_bytes()[:-9000])
    assert backup.name in site.refusal("restore", backup)
    assert site.query("SELECT username FROM tables_player") == [("player0",)]
