"""Who is at a table, and what each is called there."""

from collections import Counter
from typing import Any

from tables.accounts.guest_names import looks_of, without_mark
from tables.play.live_table import LiveTable


def short_names(live: LiveTable) -> dict[str, str]:
    """Each typed name without its mark, by the full name, unless a namesake is at the table."""
    if live.table.is_for_club:
        return {}
    everyone = live.sitters + live.gone
    short = {s.name: without_mark(s.name) for s in everyone if s.is_guest}
    if all(full == name for full, name in short.items()):
        return {}
    namesakes = Counter(looks_of(sitter.name) for sitter in everyone)
    return {full: name for full, name in short.items() if namesakes[looks_of(full)] == 1}


def people_part(live: LiveTable, short: dict[str, str]) -> list[dict[str, Any]]:
    """Each seated person once, whatever the felt shows at their seat."""
    return [
        {
            "seat": sitter.seat.number,
            "name": short.get(sitter.name, sitter.name),
            "username": sitter.name,
            "guest": sitter.is_guest,
            "bot": sitter.is_bot,
            "leaving": bool(sitter.seat.departure),
        }
        for sitter in live.sitters
    ]
