"""The Django project: settings, URLs, the ASGI application and the `blackjack` command."""
