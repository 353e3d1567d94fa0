"""`serve`: run the whole site."""

import signal
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from blackjack_site import __version__
from blackjack_site.command import on_hangup
from blackjack_site.hosting import startup
from blackjack_site.hosting.server import SiteServer
from tables.common import links


class Command(BaseCommand):
    """Check the settings, migrate, then serve through Daphne."""

    help = "Bring the database up to date and serve the site."
    # Some checks open the database, which has to be found working first.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Take the address to listen on."""
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="0.0.0.0 opens the site to this machine's network (default: %(default)s)",
        )
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        """Serve until stopped."""
        host = host.strip("[]") or "127.0.0.1"
        startup.check_address(host, port)
        startup.check_redis()
        self.claim = startup.claim_database()
        settings.LISTEN_HOST = host
        server = SiteServer(host, port, on_ready=partial(self.greet, host))
        on_hangup(lambda: signal.raise_signal(signal.SIGTERM))
        server.run()
        if connection.vendor == "sqlite":
            connection.empty_log()  # type: ignore[attr-defined]
        # A hang-up may have ended the program that was reading this, such as `tee`.
        with suppress(OSError):
            self.stdout.write("Blackjack has stopped.")

    def greet(self, host: str, port: int) -> None:
        """Say where the site is, and what deserves the operator's attention."""
        here = links.in_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host))
        lines = [f"Blackjack is at http://{here}:{port}/ (version {__version__}, Ctrl-C stops it)"]
        nearby = [f"http://{name}:{port}" for name in links.network_addresses(host)]
        lines += [f"Other devices can open {url}/" for url in settings.PUBLIC_ORIGINS or nearby]
        if connection.vendor == "sqlite":
            lines.append(f"Its data is in {settings.DATA_DIR}")
        if settings.HTTPS_ONLY and not settings.TRUSTED_PROXIES:
            lines.append(
                "Warning: every player will seem to come from the proxy, and share its limits. "
                "Set BLACKJACK_PROXIES to its address, such as 127.0.0.1."
            )
        if settings.DEBUG:
            lines.append("Warning: error pages can show secrets. Unset BLACKJACK_DEBUG.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
