"""Copying a running SQLite site to a file, and putting such a file back."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, connections
from django.utils import timezone

from blackjack_site import backends
from blackjack_site.hosting import startup
from blackjack_site.hosting.claims import Claim, new_claim

BACKUP_ALIAS = "backup"


class BackupError(Exception):
    """A backup or a restore was not made, and nothing was changed. The text says why."""


def back_up(target: Path, *, overwrite: bool) -> None:
    """Write the database as it stood at one moment. The file appears whole or not at all."""
    if connection.vendor != "sqlite":
        raise BackupError(
            "This site is on PostgreSQL, which has its own tool: "
            'pg_dump --format=custom --file=FILE "$DATABASE_URL"'
        )
    database = _database_file()
    if not database.exists():
        raise BackupError(f"There is no site in {database.parent}. Set BLACKJACK_DATA_DIR.")
    if target.is_dir():
        raise BackupError(f"{target} is a folder. Name a file, such as {target / 'site.backup'}.")
    if target.resolve() in [*_with_journal(database), settings.DATA_DIR / "secret_key"]:
        raise BackupError(f"{target} is one of the site's own files. Name another.")
    if target.exists() and not overwrite:
        raise BackupError(f"{target} exists. Name another file, or add --overwrite.")
    try:
        with TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
            os.replace(_checked_copy(database, Path(folder)), target)
    except OSError as error:
        raise BackupError(f"{target} can't be written: {error.strerror}.") from None


def restore(backup: Path) -> Path | None:
    """Make a backup the site's data. Returns where an SQLite site's old data was put."""
    if not backup.is_file():
        raise BackupError(f"There is no file {backup}.")
    claim = new_claim()
    if not claim.take(alone=True):
        raise BackupError("A server is using this database. Stop it first.")
    with TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as folder:
        copy = _checked_copy(backup, Path(folder))
        added = connections.configure_settings({"default": backends.sqlite(copy)})["default"]
        connections.settings[BACKUP_ALIAS] = added
        with closing(connections[BACKUP_ALIAS]):
            startup.migrate(BACKUP_ALIAS)
            if connection.vendor != "sqlite":
                _move_to_postgresql(claim)
                return None
        return _swap_in(copy)


def _move_to_postgresql(claim: Claim) -> None:
    """Fill a new PostgreSQL site from the open backup."""
    from blackjack_site.postgresql.moving import copy_site, is_in_use

    startup.bring_up_to_date(claim)
    if is_in_use():
        raise BackupError("The database in DATABASE_URL already holds a site. Name an empty one.")
    copy_site(BACKUP_ALIAS)


def _swap_in(copy: Path) -> Path | None:
    """Move the database aside, even a damaged one, and put a copy in its place."""
    connection.close()
    database = _database_file()
    kept = database.with_name(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for old, new in zip(_with_journal(database), _with_journal(kept), strict=True):
        if old.exists():
            old.rename(new)
    copy.rename(database)
    return kept if kept.exists() else None


def _checked_copy(source: Path, folder: Path) -> Path:
    """Copy a site's database into a folder, as one sound file that only its owner can read."""
    path = folder / "copy.sqlite3"
    path.touch(mode=0o600)
    try:
        with (
            closing(sqlite3.connect(source, timeout=backends.LOCK_SECONDS)) as original,
            closing(sqlite3.connect(path)) as copy,
        ):
            # This fails on a lock where `backup` would wait for ever, and fixes the moment copied.
            original.execute("BEGIN")
            tables = original.execute("SELECT name FROM sqlite_master").fetchall()
            if ("tables_bankroll",) not in tables:
                raise BackupError(f"{source} does not hold a Blackjack site.")
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise BackupError(f"{source} is damaged.")
    except sqlite3.Error as error:
        raise BackupError(f"{source} can't be copied: {error}.") from None
    return path


def _database_file() -> Path:
    """The SQLite site's database."""
    return Path(connection.settings_dict["NAME"])


def _with_journal(database: Path) -> list[Path]:
    """A database, and the two files that hold its latest commits."""
    return [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm")]
