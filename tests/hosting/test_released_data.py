import sqlite3
from contextlib import closing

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


@pytest.mark.parametrize(("release", "figures"), [(1, RELEASE_1), (2, RELEASE_2)], ids=["1", "2"])
def test_a_released_site_opens_whole_and_finishes_its_round(
    either_site, release, figures, tmp_path
):
    site, backup = either_site, tmp_path / f"release {release}.backup"
    with closing(sqlite3.connect(backup)) as released:
        released.executescript((CASES / f"release_{release}.sql").read_text(encoding="utf-8"))
        stored = [released.execute(sql).fetchall() for sql in figures]
    assert all(stored)
    site.do("restore", backup)
    assert [site.query(sql) for sql in figures] == stored
    assert site.query(PLAIN_BOXES) == [(0, 1, 0, "", 0, 0, 0)]
    assert CLEAN in site.do("audit")
    assert site.call("pages_that_fail") == []
    assert site.call("finish_rounds") == ["settled"]
    assert site.call("finish_tournament_hands") == ["result"] * (release - 1)
    assert CLEAN in site.do("audit")
    site.do("grade")
    assert site.query("SELECT COUNT(*) FROM tables_gradedplay WHERE unmarked > 0") == [(0,)]
    assert CLEAN in site.do("audit")
