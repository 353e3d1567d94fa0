"""Who is told of changes to tables."""

from django.dispatch import Signal

LOBBY = "lobby"
WAITING = "waiting"
# Sent inside the transaction, with `live`. Frames are drawn from what the services know, so the
# services can't import them.
table_saved = Signal()


def table_room(code: str) -> str:
    """The room of everyone at a table."""
    return f"table.{code}"
