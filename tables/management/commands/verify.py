"""`manage.py verify`: check a shoe's or a tournament's receipt, with no server or database."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.engine.describe import decks_in_words
from tables.engine.errors import Cause, RefusalError
from tables.engine.receipt import Receipt
from tables.tournaments.receipts import KIND, TournamentReceipt

# The receipt of the largest shoe takes 17 KB.
MAX_RECEIPT_BYTES = 1_000_000


class Command(BaseCommand):
    """Recompute a shuffle from its receipt."""

    help = "Check a receipt offline. Exits 0 if it holds, else 1 with what differs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        """Take the receipt's path."""
        parser.add_argument(
            "receipt", type=Path, metavar="RECEIPT.json", help="a shoe's or a tournament's receipt"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        """Say that the receipt holds, or list what differs and fail."""
        receipt = read_receipt(Path(options["receipt"]))
        if differences := receipt.differences():
            self.stdout.write("\n".join(differences))
            raise CommandError("The receipt does not hold.")
        if isinstance(receipt, TournamentReceipt):
            self.stdout.write(receipt.confirmation())
        else:
            self._confirm(receipt)

    def _confirm(self, receipt: Receipt) -> None:
        """Say what a shoe's receipt proves."""
        self.stdout.write(f"The receipt holds. The server seed matches {receipt.commitment}.")
        if receipt.dealt:
            self.stdout.write(
                f"Every card dealt ({len(receipt.dealt)} from {decks_in_words(receipt.decks)}) "
                "is the one that the seeds give."
            )
        else:
            self.stdout.write("It lists no cards as dealt.")


def read_receipt(path: Path) -> Receipt | TournamentReceipt:
    """The receipt in a file, or a CommandError that says what is wrong with the file."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_RECEIPT_BYTES + 1)
        if len(content) > MAX_RECEIPT_BYTES:
            raise RefusalError(
                "It is over a megabyte, far more than any shoe needs.", Cause.BAD_RECEIPT
            )
        # Given bytes, `json` itself recognises UTF-8, UTF-16 and their byte order marks.
        data = json.loads(content)
        is_tournament = isinstance(data, dict) and data.get("kind") == KIND
        return TournamentReceipt.from_json(data) if is_tournament else Receipt.from_json(data)
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path} can't be read as JSON: {error}.") from error
    except RefusalError as error:
        raise CommandError(f"{path} is not a receipt. {error}") from error
