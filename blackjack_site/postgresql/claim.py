"""A server's claim on a PostgreSQL database: advisory locks, on a connection kept for them."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from django.db import connection
from django.utils.crypto import salted_hmac

from blackjack_site.backends import CLAIM_SECONDS
from blackjack_site.environment import SettingError
from blackjack_site.hosting.outages import one_line
from blackjack_site.postgresql.base import has_hung_up, set_up_session

SERVING, MIGRATING, SECRET_KEY = 2101, 2102, 2103
log = logging.getLogger(__name__)


class AdvisoryClaim:
    """Seen from every machine, and taken again when PostgreSQL restarts."""

    _connection: psycopg.Connection[Any]

    def __init__(self) -> None:
        """Claim nothing yet."""
        self._parameters = {**connection.get_connection_params(), "autocommit": True}
        self._key_mark = int(salted_hmac(__name__, "", algorithm="sha256").hexdigest()[:7], 16)

    def take(self, *, alone: bool) -> bool:
        """Take the lock, and keep it from now on."""
        self._connection = self._connect()
        taken = self._lock(alone)
        if taken:
            threading.Thread(target=self._keep, args=[alone], name="claim", daemon=True).start()
        return taken

    def has_rival_key(self) -> bool:
        """Compare the marks that servers leave, each a few bits derived from its key."""
        rivals = self._connection.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database WHERE "
            "locktype = 'advisory' AND datname = current_database() "
            "AND classid = %s AND objid <> %s",
            [SECRET_KEY, self._key_mark],
        )
        return rivals.fetchone() is not None

    @contextmanager
    def migrating(self) -> Iterator[None]:
        """Hold a lock for as long as a connection of its own is open."""
        with self._connect() as holder:
            holder.execute("SET lock_timeout = 0")
            holder.execute("SELECT pg_advisory_lock(%s, 0)", [MIGRATING])
            yield

    @contextmanager
    def excluding_servers(self) -> Iterator[bool]:
        """Hold the servers' lock alone, on a connection of its own."""
        with self._connect() as holder:
            yield _lock_serving(holder, alone=True)

    def _connect(self) -> psycopg.Connection[Any]:
        """A connection outside the pool, or a refusal that says why there is none."""
        try:
            opened: psycopg.Connection[Any] = psycopg.connect(**self._parameters)
            set_up_session(opened)
        except psycopg.Error as error:
            raise SettingError(
                f"PostgreSQL can't be used ({one_line(error)}). Start it, and check the host, "
                "port, user, password and database name in DATABASE_URL."
            ) from None
        return opened

    def _lock(self, alone: bool) -> bool:
        """Take the lock of a running server, and leave the key's mark."""
        if not _lock_serving(self._connection, alone=alone):
            return False
        mark = [SECRET_KEY, self._key_mark]
        self._connection.execute("SELECT pg_advisory_lock_shared(%s, %s)", mark)
        return True

    def _keep(self, alone: bool) -> None:
        """Take the claim again whenever the connection is lost."""
        while True:
            time.sleep(1)
            # A failure means that PostgreSQL is still down, which the pool reports.
            with suppress(psycopg.Error, SettingError):
                if has_hung_up(self._connection):
                    self._connection.close()
                    self._connection = self._connect()
                    if not self._lock(alone):
                        log.error("Another server has started here. Give every one a REDIS_URL.")


def _lock_serving(holder: psycopg.Connection[Any], *, alone: bool) -> bool:
    """Take the lock that running servers hold, unless another's hold is in the way."""
    function = "pg_advisory_lock" if alone else "pg_advisory_lock_shared"
    holder.execute(f"SET lock_timeout = '{CLAIM_SECONDS}s'")
    try:
        holder.execute(f"SELECT {function}(%s, 0)", [SERVING])
    except psycopg.errors.LockNotAvailable:
        return False
    return True
