"""How services tell the sockets of a change, after its commit, without importing them."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal

table_changed = Signal()  # live: the LiveTable as committed
sittings_changed = Signal()  # live: likewise, with its `sittings`
chat_changed = Signal()  # code: the table's
lobby_changed = Signal()


def announce(signal: Signal, **details: Any) -> None:
    """Send a signal once the transaction commits. A receiver's failure can't undo the change."""

    def send() -> None:
        """Tell the receivers."""
        signal.send(None, **details)

    transaction.on_commit(send, robust=True)
