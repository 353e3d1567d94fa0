"""Loading a player's tournaments, and in prepared SQL the rows that every answer needs."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F, Q

from tables.accounts.models import Player
from tables.common.rows import Rows, marks, shape_of
from tables.tournaments.models import MISSED_HANDS_ALLOWED, Entry, Kind, PlayedHand, Tournament

LISTED = 40


def load_tournament(rows: Rows, code: str, *, lock: bool = False) -> Tournament:
    """The tournament with this code, or `Tournament.DoesNotExist`."""
    if found := rows.select(Tournament, "code = %s", [code], lock=lock):
        return found[0]
    raise Tournament.DoesNotExist


def load_entries(rows: Rows, tournament: Tournament, players: Collection[int]) -> dict[int, Entry]:
    """What `Tournament.entry_of` gives for each of some players who has an entry, with its name."""
    shape = shape_of(Entry)
    found = rows.query(
        f"SELECT {shape.columns}, player.username, player.id FROM {shape.table}"
        f" JOIN {Player._meta.db_table} player ON player.id = player_id"
        f" WHERE tournament_id = %s AND player_id IN ({marks(len(players))}) ORDER BY is_practice",
        [tournament.pk, *players],
    )
    entries = {}
    for *columns, username, player_id in found:
        entries[player_id] = rows.adopt(Entry, columns)
        entries[player_id].username = username
    return entries


def load_plays(
    rows: Rows, tournament: Tournament, entries: Collection[Entry]
) -> dict[int, PlayedHand]:
    """The present hand of each of some entrants who has a bet on it, by the entry's id."""
    plays: dict[int, PlayedHand] = {}
    for number in {tournament.hand_of(entry) for entry in entries}:
        ids = [entry.pk for entry in entries if tournament.hand_of(entry) == number]
        where = f"number = %s AND entry_id IN ({marks(len(ids))})"
        plays |= {play.entry_id: play for play in rows.select(PlayedHand, where, [number, *ids])}
    return plays


def is_anyone_awaited(rows: Rows, tournament: Tournament) -> bool:
    """Whether any of `EntryQuerySet.present` owes an answer."""
    return bool(
        rows.query(
            f"SELECT 1 FROM {shape_of(Entry).table} WHERE tournament_id = %s AND owes_answer"
            " AND NOT (is_removed OR has_left) AND missed < %s AND player_id IS NOT NULL LIMIT 1",
            [tournament.pk, MISSED_HANDS_ALLOWED],
        )
    )


class Listed(NamedTuple):
    """A tournament, with the reader's entry in it, if any, and whether they organise it."""

    tournament: Tournament
    entry: Entry | None
    is_own: bool


def tournaments_of(player_id: int | None) -> list[Listed]:
    """What a player organised, joined or sent a bot to, but daily deals and a club's."""
    if player_id is None:
        return []
    joined = Entry.objects.competing().filter(player_id=player_id)
    entered = Entry.objects.competing().answered_for_by(player_id)
    theirs = Q(organiser_id=player_id) | Q(pk__in=entered.values("tournament"))
    found = Tournament.objects.filter(theirs, club=None).exclude(kind=Kind.DAILY)
    newest = list(found.order_by(F("ended_at").desc(nulls_first=True), "-pk")[:LISTED])
    entries = {entry.tournament_id: entry for entry in joined.filter(tournament__in=newest)}
    return [Listed(each, entries.get(each.pk), each.is_organised_by(player_id)) for each in newest]
