"""The `blackjack` command, which `manage.py` runs too."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

# These run with no settings, so they never touch a database or the data folder.
OFFLINE_COMMANDS = ("advise", "play", "verify")


def main() -> None:
    """Run the management command named on the command line."""
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    if name in OFFLINE_COMMANDS:
        settings.configure()
        load_command_class("tables", name).run_from_argv(sys.argv)
        return
    if name == "runserver":
        os.environ.setdefault("BLACKJACK_DEBUG", "true")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    execute_from_command_line(sys.argv)
