"""The tournaments' Django app."""

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    """Registers the tournaments' models and their migrations."""

    name = "tables.tournaments"
    label = "tournaments"
