"""A server's claim on its database, by which servers that can't work together find each other.

With no Redis a server must be alone, and its claim is exclusive. The operating system or
PostgreSQL drops the claim of a process that dies, so a crash leaves nothing to clear up.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from django.conf import settings
from django.db import connection
from filelock import FileLock, ReadWriteLock, Timeout

from blackjack_site.backends import CLAIM_SECONDS

WAIT_SECONDS = CLAIM_SECONDS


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


class FileClaim:
    """A claim on an SQLite database: locks on files beside it."""

    def __init__(self) -> None:
        """Claim nothing yet."""
        self._lock = ReadWriteLock(settings.DATA_DIR / "servers.lock", timeout=WAIT_SECONDS)

    def take(self, *, alone: bool) -> bool:
        """Lock the file."""
        acquire = self._lock.acquire_write if alone else self._lock.acquire_read
        try:
            acquire(timeout=WAIT_SECONDS)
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


def new_claim() -> Claim:
    """A claim, not yet taken, of the kind that the database needs."""
    if connection.vendor == "sqlite":
        return FileClaim()
    from blackjack_site.postgresql.claim import AdvisoryClaim

    return AdvisoryClaim()
