"""Making a backup the site's data, on SQLite or PostgreSQL."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils import timezone

from blackjack_site import backends
from blackjack_site.hosting.backups import (
    BackupError,
    checked_copy,
    database_file,
    move_durably,
    with_journal,
)
from blackjack_site.hosting.claims import new_claim
from blackjack_site.hosting.migrating import migrate

BACKUP_ALIAS = "backup"


def restore(backup: Path) -> Path | None:
    """Make a backup the site's data. Returns where an SQLite site's old data was put."""
    try:
        backup.open("rb").close()
    except (FileNotFoundError, IsADirectoryError):
        raise BackupError(f"There is no file {backup}.") from None
    except OSError as error:
        raise BackupError(f"{backup} can't be read: {error.strerror}.") from None
    with new_claim().excluding_servers() as is_alone:
        if not is_alone:
            raise BackupError("A server is using this database. Stop it first.")
        with TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as folder:
            return _put_in_place(checked_copy(backup, Path(folder)))


def _put_in_place(copy: Path) -> Path | None:
    """Migrate a copy of the backup, and give its data to the site."""
    added = connections.configure_settings({"default": backends.sqlite(copy)})["default"]
    connections.settings[BACKUP_ALIAS] = added
    with closing(connections[BACKUP_ALIAS]):
        migrate(BACKUP_ALIAS)
        if connection.vendor != "sqlite":
            _move_to_postgresql()
            return None
    return _swap_in(copy)


def _move_to_postgresql() -> None:
    """Fill a new PostgreSQL site from the open backup."""
    from blackjack_site.postgresql.moving import copy_site, is_in_use

    if is_in_use():
        raise BackupError("The database in DATABASE_URL already holds a site. Name an empty one.")
    migrate(DEFAULT_DB_ALIAS)
    copy_site(BACKUP_ALIAS)


def _swap_in(copy: Path) -> Path | None:
    """Move the database aside, even a damaged one, and put a copy in its place."""
    connection.close()
    database = database_file()
    kept = database.with_name(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for old, new in zip(with_journal(database), with_journal(kept), strict=True):
        if old.exists():
            old.rename(new)
    move_durably(copy, database)
    return kept if kept.exists() else None
