"""The module in which Django looks for a backend's `DatabaseWrapper`."""

import selectors
import time
from typing import Any, ClassVar

from django.db.backends.postgresql import base
from psycopg import Connection
from psycopg_pool import PoolTimeout

from blackjack_site.backends import LOCK_SECONDS

REST_SECONDS = 0.5
# Both ends probe a silent peer, so that a lost machine soon gives up its locks.
SESSION_SETTINGS = {
    "lock_timeout": f"{LOCK_SECONDS}s",
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
}


def has_hung_up(connection: Connection[Any]) -> bool:
    """Whether the server has left an idle connection, found without asking it anything.

    Nothing arrives on an idle connection but the server's farewell.
    """
    if connection.closed:
        return True
    # Unlike the default selector, this needs no file descriptor of its own.
    with selectors.PollSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))


def set_up_session(connection: Connection[Any]) -> None:
    """Apply those `SESSION_SETTINGS` that DATABASE_URL does not set.

    PgBouncer would refuse them as options of the connection itself.
    """
    connection.execute(
        "SELECT set_config(name, wanted, false)"
        " FROM unnest(%s::text[], %s::text[]) AS ours (name, wanted) JOIN pg_settings USING (name)"
        " WHERE source <> 'client'",
        [list(SESSION_SETTINGS), list(SESSION_SETTINGS.values())],
    )


class DatabaseWrapper(base.DatabaseWrapper):
    """Never hands out a connection that a restart has cut, and fails quickly in an outage.

    CONN_HEALTH_CHECKS backs off for a second or more after each cut connection. With 8 in the pool,
    it failed two queries in a row after a restart, 3 s each, where this answers the first in 40 ms.
    Its round trip also takes 0.13 ms of CPU for each connection handed out, against 0.03 ms.
    """

    pool: Any
    _resting_until: ClassVar[float] = 0

    def _configure_connection(self, connection: Connection[Any]) -> bool:
        """Set up a connection that has just been opened, and ask for that to be committed."""
        super()._configure_connection(connection)  # type: ignore[misc]
        set_up_session(connection)
        return True

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """A live connection from the pool."""
        # Moves share a thread. If each in the queue waited its turn out, the last would
        # hear of the outage minutes later.
        if time.monotonic() < DatabaseWrapper._resting_until:
            raise PoolTimeout("PostgreSQL is not answering.")
        try:
            connection = super().get_new_connection(conn_params)
            while self.pool and has_hung_up(connection):
                connection.close()
                self.pool.putconn(connection)
                connection = super().get_new_connection(conn_params)
        except PoolTimeout:
            DatabaseWrapper._resting_until = time.monotonic() + REST_SECONDS
            raise
        return connection
