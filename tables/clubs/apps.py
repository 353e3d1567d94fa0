"""The clubs' Django app."""

from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    """Registers the clubs' models and their migrations."""

    name = "tables.clubs"
    label = "clubs"

    def ready(self) -> None:
        """Connect the receivers by which work, events and invitations follow the members."""
        import_module("tables.clubs.work.following")
        import_module("tables.clubs.events.following")
        import_module("tables.clubs.pupils.inviting")
