"""`backup`: copy a running SQLite site to a file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import filesizeformat

from blackjack_site.hosting.backups import BackupError, back_up, database_file


class Command(BaseCommand):
    """Take a backup."""

    help = "Write a consistent copy of an SQLite site to a file, even while it is running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Take the file to write."""
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        """Write the file, and say so."""
        file = file.absolute()
        try:
            back_up(file, overwrite=overwrite)
        except BackupError as error:
            raise CommandError(error) from None
        size = filesizeformat(file.stat().st_size)
        self.stdout.write(f"Backed up {database_file()} to {file} ({size}).")
