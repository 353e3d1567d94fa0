"""Every finished try: in rows for a player, and in the session for a visitor until they log in."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.common.reading import in_batches
from tables.learning.models import CourseTry

# A visitor's session keeps only the latest so many.
MOST_IN_SESSION = 300
_SESSION_KEY = "counting_tries"
_EXPORTED = ("system", "step", "passed", "right", "asked", "seconds", "speed", "decks", "at_a_time")
_STORED = ("token", "second", *_EXPORTED)


def keep_try(request: HttpRequest, tried: CourseTry) -> None:
    """Add a try to those of whoever is behind a request, unless one with its token is there."""
    if isinstance(request.user, Player):
        _store(request.user, [tried])
    elif all(each.token != tried.token for each in session_tries(request)):
        held = request.session.get(_SESSION_KEY, [])
        added = [*held, [getattr(tried, name) for name in _STORED]]
        request.session[_SESSION_KEY] = added[-MOST_IN_SESSION:]


def session_tries(request: HttpRequest) -> list[CourseTry]:
    """A visitor's tries, the oldest first, as rows that are not saved."""
    stored = request.session.get(_SESSION_KEY, [])
    return [CourseTry(**dict(zip(_STORED, values, strict=True))) for values in stored]


def latest_tries(request: HttpRequest, most: int, step: str | None = None) -> list[CourseTry]:
    """Someone's last few tries in any system, at one step or at all, the latest first."""
    if isinstance(request.user, Player):
        rows = CourseTry.objects.filter(player=request.user).order_by("-second", "-id")
        return list((rows.filter(step=step) if step else rows)[:most])
    return [each for each in reversed(session_tries(request)) if step in (None, each.step)][:most]


def exported_tries(player: Player) -> Iterator[dict[str, Any]]:
    """A player's tries, as their download has them."""
    for tried in chain.from_iterable(in_batches(CourseTry.objects.filter(player=player))):
        yield {"tried_at": tried.tried_at} | {name: getattr(tried, name) for name in _EXPORTED}


def bring_tries_along(guest: Player, account: Player) -> None:
    """Give a guest's tries to the account that they log in to."""
    held = CourseTry.objects.filter(player=account).values("token")
    CourseTry.objects.filter(player=guest).exclude(token__in=held).update(player=account)


@receiver(user_logged_in)
def take_from_session(request: HttpRequest, user: Player, **_: Any) -> None:
    """Give a visitor's tries to the player that they become."""
    if tries := session_tries(request):
        _store(user, tries)
        del request.session[_SESSION_KEY]


def _store(player: Player, tries: Iterable[CourseTry]) -> None:
    """Write those of some tries that a player does not have yet."""
    rows = list(tries)
    for row in rows:
        row.player = player
    CourseTry.objects.bulk_create(rows, ignore_conflicts=True)
