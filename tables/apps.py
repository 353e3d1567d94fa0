"""The app's Django configuration."""

from importlib import import_module

from django.apps import AppConfig


class TablesConfig(AppConfig):
    """The one app of the site."""

    name = "tables"
    verbose_name = "Blackjack"

    def ready(self) -> None:
        """Have changes reach the sockets, whichever process makes them."""
        import_module("tables.live.broadcast")
