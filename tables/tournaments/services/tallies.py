"""Keeping a locked tournament's tallies in step with its graded hands."""

from collections.abc import Collection

from tables.common.rows import Rows
from tables.tournaments.models import MoveTally, PlayedHand, Tournament, moves_in
from tables.tournaments.queries.bulk import load_at_once


def add(tournament: Tournament, plays: Collection[PlayedHand], *, each: int) -> None:
    """Add some graded hands to the tallies: 1 each, -1 to take them out, or 0 only as samples."""
    if not plays:
        return
    stored = tournament.tallies.filter(number__in={play.number for play in plays})
    known = {(tally.number, tally.opening, tally.moves): tally for tally in load_at_once(stored)}
    changed = {}
    for play in plays:
        key = number, opening, moves = play.number, play.opening, moves_in(play.log)
        if key not in known:
            known[key] = MoveTally(
                tournament=tournament, number=number, opening=opening, moves=moves
            )
        tally = changed[key] = known[key]
        tally.players += each
        tally.slips += each * bool(play.cost)
        tally.cost += each * (play.cost or 0)
        tally.sample = max(tally.sample, play.pk)
    old = [tally for tally in changed.values() if tally.pk]
    MoveTally.objects.bulk_create(tally for tally in changed.values() if not tally.pk)
    Rows().save_all(old, "players", "slips", "cost", "sample")
