"""Tournaments, their entrants, and each entrant's play of each hand."""

from tables.tournaments.models.entry import Entry, EntryQuerySet
from tables.tournaments.models.played_hand import PlayedHand, read_grades
from tables.tournaments.models.stages import Kind, Stage
from tables.tournaments.models.tournament import CODE_LENGTH, Tournament, new_code

__all__ = [
    "CODE_LENGTH",
    "Entry",
    "EntryQuerySet",
    "Kind",
    "PlayedHand",
    "Stage",
    "Tournament",
    "new_code",
    "read_grades",
]
