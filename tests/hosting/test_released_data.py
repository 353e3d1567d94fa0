import sqlite3
from contextlib import closing

from tests.cases import CASES
from tests.hosting.sites import CLEAN

FIGURES = [
    "SELECT id, balance, hands_played FROM tables_bankroll ORDER BY id",
    "SELECT id, amount, balance FROM tables_ledgerentry ORDER BY id",
    "SELECT id, round_id, net FROM tables_play ORDER BY id",
    "SELECT id, text FROM tables_chatline ORDER BY id",
]


def test_a_site_of_release_1_opens_whole_and_finishes_its_round(site, tmp_path):
    backup = tmp_path / "release 1.backup"
    with closing(sqlite3.connect(backup)) as released:
        released.executescript((CASES / "release_1.sql").read_text(encoding="utf-8"))
        stored = [released.execute(sql).fetchall() for sql in FIGURES]
    site.do("restore", backup)
    assert [site.query(sql) for sql in FIGURES] == stored
    assert CLEAN in site.do("audit")
    assert site.call("finish_rounds") == ["settled"]
    assert CLEAN in site.do("audit")
