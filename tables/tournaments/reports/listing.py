"""The tournaments that one player has a part in."""

from typing import NamedTuple

from django.db.models import F, Q

from tables.tournaments.models import Entry, Kind, Tournament

LISTED = 40


class Listed(NamedTuple):
    """A tournament, with the reader's entry in it, if any, and whether they organise it."""

    tournament: Tournament
    entry: Entry | None
    is_own: bool


def tournaments_of(player_id: int | None) -> list[Listed]:
    """What a player organised or joined, without daily deals: open ones first, then the newest."""
    if player_id is None:
        return []
    joined = Entry.objects.competing().filter(player_id=player_id)
    theirs = Q(organiser_id=player_id) | Q(pk__in=joined.values("tournament"))
    found = Tournament.objects.filter(theirs).exclude(kind=Kind.DAILY)
    newest = list(found.order_by(F("ended_at").desc(nulls_first=True), "-pk")[:LISTED])
    entries = {entry.tournament_id: entry for entry in joined.filter(tournament__in=newest)}
    return [Listed(each, entries.get(each.pk), each.is_organised_by(player_id)) for each in newest]
