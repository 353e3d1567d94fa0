"""What an upgrade does to the pupils, the names and the stored redirects of release 2."""

import sqlite3
from contextlib import closing

from tests.cases import CASES

SEED = "the-seed-of-a-class"
NAMES = {
    11: ("Sıla", "sıla"),
    12: ("Sila", "sila"),
    13: ("Işık", "işık"),
    14: ("ışık", "ışık"),
    15: ("İsmail", "i\u0307smail"),
}
MADE = [
    (11, 4, "Created with a class."),
    (12, 4, "The account is created."),
    (13, 1, "The account is created."),
    (99, 4, "Created with a class."),
]
FIND = "print(*(Player.objects.named(name).get().pk for name in {}))"


def release_2_with_a_class(path):
    with closing(sqlite3.connect(path)) as site, site:
        site.executescript((CASES / "release_2.sql").read_text(encoding="utf-8"))
        site.execute("CREATE TEMP TABLE copy AS SELECT * FROM tables_player WHERE id = 2")
        for pk, (name, key) in NAMES.items():
            site.execute("UPDATE copy SET id = ?, username = ?, name_key = ?", (pk, name, key))
            site.execute("INSERT INTO tables_player SELECT * FROM copy")
        site.executemany(
            "INSERT INTO django_admin_log (object_id, user_id, change_message, object_repr,"
            " action_flag, action_time, content_type_id) SELECT ?, ?, ?, '', 1, '2026-12-25', id"
            " FROM django_content_type WHERE model = 'player'",
            MADE,
        )
        site.execute("UPDATE tables_submission SET location = ?", [f"/sheet/?class={SEED}"])


def test_pupils_become_private_no_secret_stays_and_nobody_is_locked_out(either_site, tmp_path):
    site, backup = either_site, tmp_path / "release 2.backup"
    release_2_with_a_class(backup)
    site.do("restore", backup)

    assert site.query("SELECT id FROM tables_player WHERE is_private ORDER BY id") == [(11,), (12,)]
    assert site.query("SELECT player_id FROM tables_staffnotice ORDER BY 1") == [(11,), (12,)]
    assert site.query("SELECT answer FROM tables_submission") == [("",)] * 2
    for table in ("tables_gradedplay", "tournaments_playedhand"):
        grades = str(site.query(f"SELECT grades_json FROM {table}"))
        assert ('"codes"' in grades, '"reason"' in grades) == (True, False)
    assert not any(SEED.encode() in path.read_bytes() for path in site.folder.glob("*.sqlite3*"))

    typed = {"sıla": 11, "SILA": 12, "Işık": 13, "ışık": 14, "IŞIK": 13, "ismail": 15, "İSMAİL": 15}
    printed = site.do("shell", "-v", "0", "-c", FIND.format(ascii(list(typed))))
    assert printed.split() == list(map(str, typed.values()))


def test_the_backup_taken_before_the_upgrade_holds_no_secret_either(site):
    site.folder.mkdir()
    release_2_with_a_class(site.database)
    assert SEED.encode() in site.database.read_bytes()
    site.do("migrate")
    [backup] = site.folder.glob("before-upgrade-*")
    assert "İsmail".encode() in backup.read_bytes()
    assert SEED.encode() not in backup.read_bytes()
