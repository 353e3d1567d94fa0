"""Moving commits from SQLite's write-ahead log into the database file, while nobody writes.

Up to 3.51.2, SQLite can lose a commit that restarts the log just as another connection begins a
checkpoint (https://sqlite.org/wal.html#walresetbug). Its automatic checkpoints hold no write lock,
so they are off. These hold it, which keeps out the writers of every process.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

# About the 1,000 pages at which SQLite would do it. A log that restarts is cut back to this size.
LOG_BYTES = 4 * 1024 * 1024
PRAGMAS = f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES}"


def is_due(database: Path) -> bool:
    """Whether the log has outgrown its usual size."""
    try:
        return os.stat(f"{database}-wal").st_size > LOG_BYTES
    except OSError:
        return False


def checkpoint(connection: sqlite3.Connection, database: Path, *, wait_seconds: float = 0) -> None:
    """Copy what can be copied now. The rest is safe in the log, and waits for the next time."""
    # A FULL checkpoint takes the lock itself, but goes on without it when it is busy.
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(database, timeout=wait_seconds, isolation_level=None)) as guard,
    ):
        guard.execute("BEGIN IMMEDIATE")
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
