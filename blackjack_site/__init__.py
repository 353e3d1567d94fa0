"""The Django project: settings, URLs, the ASGI application and the `blackjack` command."""

__version__ = "3.0.0"
