"""No command migrates without a backup, or under a running server."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.sites import PASSWORD

APPLIED = "SELECT app, name FROM django_migrations ORDER BY id"
NAMES = "SELECT username FROM tables_player"


@pytest.fixture
def outdated(site):
    """A site with a player, which lacks one quick migration."""
    site.prepare().call("add_player")
    site.query("DELETE FROM django_migrations WHERE app = 'axes' AND name >= '0010'")
    site.query("DROP TABLE axes_accessattemptexpiration")
    return site


def backups_of(site):
    return sorted(site.folder.glob("before-upgrade-*"))


@pytest.mark.parametrize("command", ["migrate", "createsuperuser --no-input --username boss"])
def test_a_migration_follows_a_private_backup_and_the_last_three_are_kept(outdated, command):
    site, applied = outdated, outdated.query(APPLIED)
    older = [site.folder / f"before-upgrade-200{n}0101-000000-schema{n}.sqlite3" for n in (1, 2, 3)]
    for path in older:
        path.touch()
    said = site.run(*command.split(), DJANGO_SUPERUSER_PASSWORD=PASSWORD).stderr
    *kept, backup = backups_of(site)
    assert kept == older[1:]
    assert str(backup) in said
    assert backup.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute(APPLIED).fetchall() == applied != site.query(APPLIED)
        assert copy.execute(NAMES).fetchall() == [("newcomer",)]


def test_with_nothing_to_migrate_no_backup_is_taken_and_a_server_is_not_in_the_way(site):
    site.prepare().server().start()
    site.do("migrate")
    assert backups_of(site) == []


def test_a_migration_that_keeps_failing_pushes_out_no_earlier_backup(outdated):
    outdated.query("CREATE TABLE axes_accessattemptexpiration (in_the_way)")
    earlier = outdated.folder / "before-upgrade-20010101-000000-schema1.sqlite3"
    earlier.touch()
    schema = len(outdated.query(APPLIED))
    for second in (1, 2):
        (outdated.folder / f"before-upgrade-20020101-00000{second}-schema{schema}.sqlite3").touch()
    assert "already exists" in outdated.run("serve", "--port", 0).stderr
    first, last = backups_of(outdated)
    assert first == earlier
    assert last.stat().st_size


def test_nothing_is_migrated_when_the_backup_fails_its_check(outdated):
    applied = outdated.query(APPLIED)
    with outdated.connect() as database:
        database.executescript(
            "CREATE TABLE t (n); INSERT INTO t VALUES (NULL); PRAGMA writable_schema=ON;"
            "UPDATE sqlite_master SET sql = 'CREATE TABLE t (n NOT NULL)' WHERE name = 't'"
        )
    refusal = outdated.refusal("serve", "--port", 0)
    assert "was not migrated" in refusal
    assert "is damaged" in refusal
    assert (outdated.query(APPLIED), backups_of(outdated)) == (applied, [])


@pytest.mark.parametrize("command", ["grade", "grade --watch"])
def test_the_grader_leaves_data_alone_until_it_has_been_migrated(outdated, command):
    assert "run `migrate` first" in outdated.refusal(*command.split())
