"""The audit: does everything stored agree? Findings name rows, and never a card or a seed."""

from django.conf import settings
from django.utils.module_loading import import_string

from tables.models.snapshot import snapshot
from tables.reports.audit.grades import audit_grades
from tables.reports.audit.ledger import audit_ledger
from tables.reports.audit.rounds import audit_rounds
from tables.reports.audit.shoes import audit_shoes
from tables.reports.audit.totals import audit_totals


def audit(*, shoes: bool = True) -> list[str]:
    """Everything that differs from what it should be. Tests that rig a shoe leave `shoes` out."""
    with snapshot():
        return [
            *audit_ledger(),
            *audit_rounds(),
            *audit_totals(),
            *audit_grades(),
            *(audit_shoes() if shoes else ()),
            *(finding for check in settings.AUDIT_CHECKS for finding in import_string(check)()),
        ]
