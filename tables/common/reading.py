"""Reading many rows: a batch at a time, and as of one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def in_batches(rows: QuerySet[M], *, by: str = "id", size: int = 500) -> Iterator[list[M]]:
    """Some rows, in the order of a column that is unique among them. No cursor stays open."""
    ahead = rows = rows.order_by(by)
    while batch := list(ahead[:size]):
        yield batch
        ahead = rows.filter(**{f"{by}__gt": getattr(batch[-1], by)})


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as one moment left it, while play goes on."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would begin with IMMEDIATE, and so hold every table up until the reading ended.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
