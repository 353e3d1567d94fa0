"""Copying a running SQLite site to a file."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from blackjack_site import backends

# Every version of the site has this table.
SITE_TABLE = "tables_bankroll"
BEFORE_UPGRADE = "before-upgrade-"
BACKUPS_KEPT = 3


class BackupError(Exception):
    """A backup or a restore was not made, and nothing was changed. The text says why."""


def back_up(target: Path, *, overwrite: bool, without: str = "") -> None:
    """Write the database as it stood at one moment. The file appears whole or not at all."""
    if connection.vendor != "sqlite":
        raise BackupError(
            "This site is on PostgreSQL, which has its own tool: "
            '(umask 077; pg_dump --format=custom --file=FILE "$DATABASE_URL")'
        )
    database = database_file()
    if not database.exists():
        raise BackupError(f"There is no site in {database.parent}. Set BLACKJACK_DATA_DIR.")
    if target.is_dir():
        raise BackupError(f"{target} is a folder. Name a file, such as {target / 'site.backup'}.")
    if target.resolve() in [*with_journal(database), settings.DATA_DIR / "secret_key"]:
        raise BackupError(f"{target} is one of the site's own files. Name another.")
    if target.exists() and not overwrite:
        raise BackupError(f"{target} exists. Name another file, or add --overwrite.")
    try:
        with TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
            move_durably(checked_copy(database, Path(folder), without), target)
    except OSError as error:
        raise BackupError(f"{target} can't be written: {error.strerror}.") from None


def back_up_before_migrating() -> Path | None:
    """Back an SQLite site up into its data folder, and drop the oldest of such backups."""
    if connection.vendor != "sqlite" or SITE_TABLE not in connection.introspection.table_names():
        return None
    schema = f"-schema{len(MigrationRecorder(connection).applied_migrations())}.sqlite3"
    target = database_file().with_name(f"{BEFORE_UPGRADE}{timezone.now():%Y%m%d-%H%M%S}{schema}")
    earlier = sorted({*target.parent.glob(f"{BEFORE_UPGRADE}*-schema*.sqlite3")} - {target})
    # Release 2 stored forms' answers readably, a class's first passwords among them.
    back_up(target, overwrite=True, without="tables_submission")
    # One for each schema, or a migration that fails at every restart would push out all the rest.
    kept = [path for path in earlier if not path.name.endswith(schema)][1 - BACKUPS_KEPT :]
    for path in {*earlier} - {*kept}:
        path.unlink()
    return target


def move_durably(source: Path, target: Path) -> None:
    """Rename a file so that a power cut can't undo it."""
    source.replace(target)
    # Some network and removable disks can't sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def checked_copy(source: Path, folder: Path, without: str = "") -> Path:
    """Copy a site's database into a folder, as one sound file that only its owner can read.

    The rows of the table named by `without` are erased from the copy.
    """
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
            if (SITE_TABLE,) not in tables:
                raise BackupError(f"{source} does not hold a Blackjack site.")
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            if (without,) in tables:
                copy.executescript(f"PRAGMA secure_delete=ON; DELETE FROM {without}")
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise BackupError(f"{source} is damaged.")
    except sqlite3.Error as error:
        raise BackupError(f"{source} can't be copied: {error}.") from None
    return path


def database_file() -> Path:
    """The SQLite site's database."""
    return Path(connection.settings_dict["NAME"])


def with_journal(database: Path) -> list[Path]:
    """A database, and the two files that hold its latest commits."""
    return [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm")]
