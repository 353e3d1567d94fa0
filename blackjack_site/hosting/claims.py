"""A server's claim on its database, by which servers that can't work together find each other.

With no Redis a server must be alone, and its claim is exclusive. The operating system or
PostgreSQL drops the claim of a process that dies, so a crash leaves nothing to clear up.
Every version takes the same locks, which is how a newer one knows not to migrate under an older.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from django.conf import settings
from django.db import connection
from filelock import FileLock, ReadWriteLock, Timeout

from blackjack_site.backends import CLAIM_SECONDS


class Claim(Protocol):
    """Held from start-up until the process ends."""

    def take(self, *, alone: bool) -> bool:
        """Claim the database, unless another's claim is in the way."""

    def has_rival_key(self) -> bool:
        """Whether another server on this database has a different secret key."""

    @contextmanager
    def migrating(self) -> Iterator[None]:
        """Be the only one to migrate, waiting for any other that does."""
        yield

    @contextmanager
    def excluding_servers(self) -> Iterator[bool]:
        """Keep servers from starting. Gives False if one is running, of whatever version."""
        yield True


class FileClaim:
    """A claim on an SQLite database: locks on files beside it."""

    def __init__(self) -> None:
        """Claim nothing yet."""
        self._lock = ReadWriteLock(settings.DATA_DIR / "servers.lock", timeout=CLAIM_SECONDS)

    def take(self, *, alone: bool) -> bool:
        """Lock the file."""
        acquire = self._lock.acquire_write if alone else self._lock.acquire_read
        try:
            acquire(timeout=CLAIM_SECONDS)
        except Timeout:
            return False
        return True

    def has_rival_key(self) -> bool:
        """Servers that share a data folder share the key in it."""
        return False

    @contextmanager
    def migrating(self) -> Iterator[None]:
        """Hold another file's lock."""
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield

    @contextmanager
    def excluding_servers(self) -> Iterator[bool]:
        """Hold the servers' lock alone, for a while."""
        is_taken = self.take(alone=True)
        try:
            yield is_taken
        finally:
            if is_taken:
                self._lock.release()


def new_claim() -> Claim:
    """A claim, not yet taken, of the kind that the database needs."""
    if connection.vendor == "sqlite":
        return FileClaim()
    from blackjack_site.postgresql.claim import AdvisoryClaim

    return AdvisoryClaim()
