"""Counting SQL statements at the driver, since Django's query log misses those of `Rows`."""

from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection

# PostgreSQL's driver sends some of these without a cursor, and a test's transaction adds others.
TRANSACTION_CONTROL = ("BEGIN", "COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE")


@contextmanager
def counted_statements():
    """Yield a list that gains each statement run on this thread's connection.

    Transaction control is left out, and `executemany` counts once for each row. Only SQLite
    fills in the parameters.
    """
    statements = []

    def note(sql):
        if not sql.startswith(TRANSACTION_CONTROL):
            statements.append(sql)

    connection.ensure_connection()
    trace = _trace_sqlite if connection.vendor == "sqlite" else _trace_postgresql
    with trace(note):
        yield statements


@contextmanager
def _trace_sqlite(note):
    driver = connection.connection
    driver.set_trace_callback(note)
    try:
        yield
    finally:
        driver.set_trace_callback(None)


@contextmanager
def _trace_postgresql(note):
    driver, psycopg = connection.connection, connection.Database

    def noting(kind, name):
        run = getattr(kind, name)

        def noted(cursor, sql, params=None, **options):
            params = list(params) if name == "executemany" else params
            if cursor.connection is driver:
                for _ in params if name == "executemany" else [params]:
                    note(str(sql))
            return run(cursor, sql, params, **options)

        return patch.object(kind, name, noted)

    with (
        noting(psycopg.Cursor, "execute"),
        noting(psycopg.Cursor, "executemany"),
        noting(psycopg.ServerCursor, "execute"),
    ):
        yield
