"""Rounds that this process replayed lately, so that a move replays only what is new.

A remembered round is used only if the stored one begins with exactly the same text, so the
database still decides everything.
"""

from typing import NamedTuple

from tables.engine.round import Round
from tables.models.rounds import RoundRecord

TABLES_KEPT = 1000


class Replayed(NamedTuple):
    """A round's stored text, and the round that it led to, which is never played on."""

    text: str
    game: Round


_recent: dict[int, Replayed] = {}


def replay(record: RoundRecord) -> Round:
    """The round as its log leaves it, for the caller to play on."""
    text = _text(record)
    known = _recent.get(record.table_id)
    if known is None or known.text != text:
        start = known.game.fork() if known and text.startswith(known.text) else None
        known = remember(record, record.replay(start))
    return known.game.fork()


def remember(record: RoundRecord, game: Round) -> Replayed:
    """Keep a copy of the round that a record's log leads to."""
    # Forks share the view, which the next frame and the next decision both need.
    game.view()
    if len(_recent) >= TABLES_KEPT and record.table_id not in _recent:
        _recent.clear()
    known = _recent[record.table_id] = Replayed(_text(record), game.fork())
    return known


def forget(table_id: int) -> None:
    """Drop the round of a table that has closed."""
    _recent.pop(table_id, None)


def _text(record: RoundRecord) -> str:
    """All of a stored round that its replay depends on."""
    return f"{record.rules_json}|{record.bets_text}|{record.log} "
