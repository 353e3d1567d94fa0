"""`manage.py audit`: check that the money, the history and the shoes all agree."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from tables.bank.audit import audit_ledger
from tables.bank.models import LedgerEntry
from tables.common.auditing import Advance
from tables.common.reading import snapshot
from tables.history.audit.rounds import audit_rounds
from tables.history.audit.summaries import audit_grades, audit_totals
from tables.history.models.plays import Play
from tables.play.models.rounds import RoundRecord
from tables.play.shoes.audit import audit_shoes
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import PlayedHand


class AuditStep(NamedTuple):
    """A part of the audit, and the rows by which its progress is told."""

    name: str
    check: Callable[[Advance], Iterator[str]]
    rows: QuerySet[Any]


STEPS = (
    AuditStep("Ledger", audit_ledger, LedgerEntry.objects.all()),
    AuditStep("Rounds", audit_rounds, RoundRecord.objects.all()),
    AuditStep("Summaries", audit_totals, Play.objects.all()),
    AuditStep("Grades", audit_grades, Play.objects.filter(is_graded=True, player__isnull=False)),
    AuditStep("Shoes", audit_shoes, RoundRecord.objects.exclude(dealt_at=None)),
    AuditStep("Tournaments", audit_tournaments, PlayedHand.objects.all()),
)


class Command(BaseCommand):
    """Shows a progress bar on a terminal, prints each finding, and exits 1 if there is any."""

    help = (
        "Check every balance against its ledger, every round against its replay, the summaries "
        "and grades against the history, and every shoe against its seeds. It is safe on a running "
        "site."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        """Run the audit."""
        try:
            need_current_tables()
            findings = audit(progress=options["verbosity"] > 0)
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


def audit(*, shoes: bool = True, progress: bool = False) -> list[str]:
    """Everything that differs from what it should be. Tests that rig a shoe leave `shoes` out."""
    steps = [step for step in STEPS if shoes or step.check is not audit_shoes]
    findings: list[str] = []
    with snapshot():
        for number, step in enumerate(steps, start=1):
            rows = step.rows.count()
            with tqdm(
                desc=f"{number} of {len(steps)}, {step.name}",
                # A step with no rows shows as done.
                total=rows or 1,
                initial=0 if rows else 1,
                bar_format="{l_bar}{bar}| {elapsed}, {remaining} left",
                # None leaves it to whether standard error is a terminal.
                disable=None if progress else True,
            ) as bar:
                findings += step.check(bar.update)
    return findings
