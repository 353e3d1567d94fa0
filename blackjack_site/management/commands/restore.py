"""`restore`: make a backup the site's data, on SQLite or PostgreSQL."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from blackjack_site.hosting.backups import BackupError
from blackjack_site.hosting.restoring import restore


class Command(BaseCommand):
    """Restore a backup."""

    help = (
        "Make a file from `backup` the site's data. With DATABASE_URL set, this moves the site "
        "into that PostgreSQL database. Stop the server first."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Take the file to read."""
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        """Restore the file, and say where it and the old data went."""
        file = file.absolute()
        try:
            kept = restore(file)
        except BackupError as error:
            raise CommandError(error) from None
        name = connection.settings_dict["NAME"]
        place = name if connection.vendor == "sqlite" else f"the PostgreSQL database {name}"
        self.stdout.write(f"Restored {file} into {place}. Run `audit` to check it.")
        if kept:
            self.stdout.write(f"The data that it replaced is kept in {kept}.")
