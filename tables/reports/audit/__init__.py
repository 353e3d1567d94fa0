"""The audit: does everything stored agree? Findings name rows, and never a card or a seed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from tables.reports.audit.ledger import audit_ledger
from tables.reports.audit.rounds import audit_rounds
from tables.reports.audit.shoes import audit_shoes
from tables.reports.audit.totals import audit_totals


def audit(*, shoes: bool = True) -> list[str]:
    """Everything that differs from what it should be. Tests that rig a shoe leave `shoes` out."""
    with _snapshot():
        return [
            *audit_ledger(),
            *audit_rounds(),
            *audit_totals(),
            *(audit_shoes() if shoes else ()),
        ]


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read the database as one moment left it, while play goes on."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would begin with IMMEDIATE, and so hold every table up until the audit ended.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
