"""Play again: opening the tournament after one that has ended, and following it there.

Nobody is entered from a list. Each page that is still open asks for its own player, so the next
tournament never waits for someone who has gone home.
"""

from contextlib import suppress

from django.db import transaction

from tables.accounts.models import Player
from tables.engine.errors import Cause, RefusalError
from tables.tournaments.models import Entry, Kind, Tournament
from tables.tournaments.services import change as changes
from tables.tournaments.services import grading, joining, organising, tv_links

SETTINGS = (
    "name",
    "rules",
    "hands",
    "stack",
    "allows_rebuys",
    "needs_account",
    "admits_bots",
    "bet_seconds",
    "decision_seconds",
    "result_seconds",
)


@transaction.atomic
def open_next(*, code: str, player_id: int, changed: Tournament | None = None) -> Tournament:
    """The next tournament, made with the same or `changed` settings unless it exists already."""
    found = Tournament.objects.get(code=code)
    if found.club_id and not found.next_code:
        # A club is locked before its tournaments, as when it is deleted.
        organising.lock_open_club(found.club_id)
    with changes.organising(code, player_id) as change:
        last = change.tournament
        if not (last.is_live and last.has_ended):
            raise RefusalError("Play again is for a live tournament that has ended.", Cause.NOT_NOW)
        if last.next_code:
            return Tournament.objects.get(code=last.next_code)
        new = changed or Tournament(kind=Kind.LIVE, **{s: getattr(last, s) for s in SETTINGS})
        new.club_id = last.club_id
        new.tv_key = "" if tv_links.has_expired(last) else last.tv_key
        organiser = Player.objects.get(pk=player_id)
        organising.create(new, organiser)
        grading.prepare(new.rules)
        Tournament.objects.filter(next_code=code).update(next_code=new.code)
        last.next_code, change.is_for_everyone = new.code, True
        if (own := last.entry_of(player_id)) and own.comes_along:
            _enter(new.code, organiser, own)
        return new


def follow(last: Tournament, player: Player) -> None:
    """Enter an entrant in the next tournament under the same name. The removed stay behind."""
    entry = last.entry_of(player.pk)
    if last.next_code and entry and not entry.is_removed:
        with suppress(Tournament.DoesNotExist):
            _enter(last.next_code, player, entry)


def _enter(code: str, player: Player, before: Entry) -> None:
    """Enter a player under the name of an earlier entry."""
    joining.join(code=code, player=player, typed_name=before.typed_name, comes_along=True)
