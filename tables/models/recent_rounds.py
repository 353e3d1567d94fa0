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
    text = f"{record.rules_json}|{record.bets_text}|{record.log} "
    known = _recent.get(record.table_id)
    if known is None or known.text != text:
        start = known.game.fork() if known and text.startswith(known.text) else None
        known = Replayed(text, record.replay(start))
        if known.game.need is None:
            # A settled round is drawn again for each bet, and forks share its view.
            known.game.view()
        if len(_recent) >= TABLES_KEPT:
            _recent.clear()
        _recent[record.table_id] = known
    return known.game.fork()
