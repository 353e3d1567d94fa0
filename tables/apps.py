"""The app's Django configuration."""

from importlib import import_module

from django.apps import AppConfig


class TablesConfig(AppConfig):
    """The app of every feature whose tables are under the label `tables`."""

    name = "tables"
    verbose_name = "Blackjack"

    def ready(self) -> None:
        """Connect the receivers that set up players and bots, record a round and tell sockets."""
        import_module("tables.accounts.services")
        import_module("tables.play.sockets")
        import_module("tables.history.recording")
        import_module("tables.bots.services")
