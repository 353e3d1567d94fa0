"""The tournaments' Django app."""

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class TournamentsConfig(AppConfig):
    """Registers the tournaments' models, and their part in deleting an account."""

    name = "tables.tournaments"
    label = "tournaments"

    def ready(self) -> None:
        """Listen for accounts being deleted."""
        from tables.tournaments.holdings import before_deletion

        pre_delete.connect(before_deletion, sender=settings.AUTH_USER_MODEL)
