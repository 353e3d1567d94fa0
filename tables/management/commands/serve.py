"""`serve`: run the whole site."""

from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.management import BaseCommand, call_command

# Daphne applies this to what it sends too, so it stands well above the largest frame.
MESSAGE_BYTES = 1024 * 1024


class Command(BaseCommand):
    """Migrate, then serve through Daphne."""

    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Take the address to listen on."""
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        """Serve until stopped."""
        from blackjack_site.asgi import application

        def print_address() -> None:
            """Say where the site is."""
            self.stdout.write(f"Blackjack is at http://{host}:{port}/ (Ctrl-C stops it)")
            self.stdout.flush()

        call_command("migrate", verbosity=0)
        Server(
            application=application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ready_callable=print_address,
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_max_frame_size=MESSAGE_BYTES,
        ).run()
