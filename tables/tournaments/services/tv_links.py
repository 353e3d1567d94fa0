"""The secret link by which a TV shows a club's big screen, with nobody logged in on it."""

from datetime import timedelta

from django.utils import timezone

from tables.common import hourly_limits
from tables.tournaments.limits import TV_LINK_HOURS, WRONG_TV_KEYS_AN_HOUR
from tables.tournaments.models import TV_KEY_LENGTH, Tournament, new_code
from tables.tournaments.services.change import organising

WRONG_KEYS = hourly_limits.Limit(WRONG_TV_KEYS_AN_HOUR, "wrong TV links from one network address")


def shown_by(key: str, *, address: str) -> Tournament | None:
    """The newest tournament with a key, if that still works. Too many misses raise `LimitError`."""
    hourly_limits.check(WRONG_KEYS, address)
    newest = Tournament.objects.filter(tv_key=key.lower()).order_by("pk").last()
    if key and newest and not has_expired(newest):
        return newest
    hourly_limits.spend(WRONG_KEYS, address)
    return None


def has_expired(tournament: Tournament) -> bool:
    """Whether a tournament ended too long ago for its key to work."""
    ended = tournament.ended_at
    return ended is not None and ended < timezone.now() - timedelta(hours=TV_LINK_HOURS)


def replace(*, code: str, player_id: int, shown_key: str) -> None:
    """Make a key and cut off any old one's screens, unless that is not the one a page showed."""
    with organising(code, player_id) as change:
        tournament = change.tournament
        if tournament.club_id and tournament.tv_key == shown_key:
            change.need_running()
            if shown_key:
                Tournament.objects.filter(tv_key=shown_key).exclude(code=code).update(tv_key="")
            tournament.tv_key, change.changes_roster = new_code(TV_KEY_LENGTH), True
