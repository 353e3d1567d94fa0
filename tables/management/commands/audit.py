"""`manage.py audit`: check that the money, the history and the shoes all agree."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.template.defaultfilters import pluralize

from tables.bank.audit import audit_ledger
from tables.common.reading import snapshot
from tables.history.audit.rounds import audit_rounds
from tables.history.audit.summaries import audit_grades, audit_totals
from tables.play.shoes.audit import audit_shoes
from tables.tournaments.audit import audit_tournaments


class Command(BaseCommand):
    """Prints each finding, and exits 1 if there is any."""

    help = (
        "Check every balance against its ledger, every round against its replay, the summaries "
        "and grades against the history, and every shoe against its seeds. It is safe on a running "
        "site."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        """Run the audit."""
        try:
            need_current_tables()
            findings = audit()
        except DatabaseError as error:
            raise CommandError(f"The database could not be read: {error}") from error
        for finding in findings:
            self.stdout.write(finding)
        if findings:
            raise CommandError(f"The audit found {len(findings)} fault{pluralize(findings)}.")
        self.stdout.write("The audit is clean: balances, rounds, counters and shoes all agree.")


def need_current_tables() -> None:
    """Refuse a database that this version has not set up."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            "The database is empty or from an earlier version. "
            "Check BLACKJACK_DATA_DIR and DATABASE_URL, or run `migrate` first."
        )


def audit(*, shoes: bool = True) -> list[str]:
    """Everything that differs from what it should be. Tests that rig a shoe leave `shoes` out."""
    with snapshot():
        return [
            *audit_ledger(),
            *audit_rounds(),
            *audit_totals(),
            *audit_grades(),
            *(audit_shoes() if shoes else ()),
            *audit_tournaments(),
        ]
