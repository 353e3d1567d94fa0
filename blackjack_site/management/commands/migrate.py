"""`migrate`: Django's own, with the safeguards that `serve` has."""

from typing import Any

from django.core.management.commands import migrate

from blackjack_site.hosting.claims import new_claim
from blackjack_site.hosting.migrating import safe_to_migrate


class Command(migrate.Command):
    """Migrate, unless a server is running, and on SQLite after a backup."""

    def handle(self, *args: Any, **options: Any) -> None:
        """Run Django's command inside the safeguards."""
        claim = new_claim()
        with claim.migrating(), safe_to_migrate(claim):
            super().handle(*args, **options)
