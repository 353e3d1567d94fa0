"""Released names of a table's sentences, which are in `tables.felt.sentences`."""

from tables.engine.view import RoundView
from tables.felt.sentences import farewell, seat_status, warning, watcher_status
from tables.models.live_table import LiveTable, Sitter

__all__ = ["farewell", "seated", "warning", "watching"]


def watching(live: LiveTable) -> str:
    """The sentence for someone without a seat."""
    return watcher_status(live).text


def seated(live: LiveTable, view: RoundView | None, sitter: Sitter, commands: list[str]) -> str:
    """The sentence for a seated player."""
    return seat_status(live, view, sitter, commands).text
