"""Django's SQLite backend, except that a process's writers queue, with the tables first.

SQLite has one write lock, and whoever finds it taken sleeps for up to 100 ms between tries. In a
crowd a move would sleep while page after page took the lock. Here a waiter wakes as soon as the
lock is free. Writers in other processes still meet SQLite's own waiting.
"""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

from blackjack_site.sqlite import checkpoints

_WRITES = ("INSERT", "UPDATE", "DELETE")


@dataclass(frozen=True)
class _Queue:
    """The locks of one file."""

    # Pages pass this one at a time, so a move waits for one page at most.
    pages: Lock = field(default_factory=Lock)
    # Held while waiting to write. Otherwise a busy table thread could take every turn.
    next_in_line: Lock = field(default_factory=Lock)
    writer: Lock = field(default_factory=Lock)


_queues: dict[str, _Queue] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    """Holds its place in the queue for a transaction, or for one statement outside any."""

    # The table thread sets this on its own connection.
    writes_first = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Begin with no lock held."""
        super().__init__(*args, **kwargs)
        self._held: list[Lock] = []
        self.execute_wrappers.append(self._queue_lone_write)

    def empty_log(self) -> None:
        """Put every commit in the database file itself, whoever else still has it open."""
        self.ensure_connection()
        patience = self.settings_dict["OPTIONS"]["timeout"]
        checkpoints.checkpoint(self.connection, self.settings_dict["NAME"], wait_seconds=patience)
        self.close()

    def _start_transaction_under_autocommit(self) -> None:
        """Wait for a turn, and begin."""
        self._take_turn()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _commit(self) -> None:
        """Commit, and let the next writer in. Django rolls back a commit that fails."""
        super()._commit()  # type: ignore[misc]
        self._checkpoint_if_due()
        self._end_turn()

    def _rollback(self) -> None:
        """Roll back, and let the next writer in. Django closes a connection on which this fails."""
        super()._rollback()  # type: ignore[misc]
        self._end_turn()

    def _close(self) -> None:
        """Close, which ends any transaction."""
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _savepoint(self, sid: str) -> None:
        """Begin a savepoint."""
        self._at_savepoint("SAVEPOINT")

    def _savepoint_commit(self, sid: str) -> None:
        """End the innermost savepoint."""
        self._at_savepoint("RELEASE")

    def _savepoint_rollback(self, sid: str) -> None:
        """Undo what was done since the innermost savepoint."""
        self._at_savepoint("ROLLBACK TO")

    def _at_savepoint(self, verb: str) -> None:
        """Name a savepoint of `atomic` by its depth, so that its statements stay prepared."""
        with self.wrap_database_errors:
            self.connection.execute(f"{verb} level_{len(self.savepoint_ids)}")

    def _queue_lone_write(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """Run a statement, in its turn if it writes outside a transaction."""
        if self._held or not sql.startswith(_WRITES):
            return execute(sql, *rest)
        self._take_turn()
        try:
            # Afterwards would be too soon for a statement whose rows have yet to be fetched.
            self._checkpoint_if_due()
            return execute(sql, *rest)
        finally:
            self._end_turn()

    def _checkpoint_if_due(self) -> None:
        """Keep the write-ahead log short."""
        if checkpoints.is_due(self.settings_dict["NAME"]):
            checkpoints.checkpoint(self.connection, self.settings_dict["NAME"])

    def _take_turn(self) -> None:
        """Wait for the other writers, and fail as SQLite would if that takes too long."""
        queue = _queues.setdefault(str(self.settings_dict["NAME"]), _Queue())
        deadline = time.monotonic() + self.settings_dict["OPTIONS"]["timeout"]
        for lock in [queue.pages] * (not self.writes_first) + [queue.next_in_line, queue.writer]:
            if not lock.acquire(timeout=max(0, deadline - time.monotonic())):
                self._end_turn()
                error = sqlite3.OperationalError("database is locked")
                error.sqlite_errorcode = sqlite3.SQLITE_BUSY
                with self.wrap_database_errors:
                    raise error
            self._held.append(lock)
        self._held.pop(-2).release()

    def _end_turn(self) -> None:
        """Release what is held, the writer's lock first, so that a waiting move gets it."""
        while self._held:
            self._held.pop().release()
