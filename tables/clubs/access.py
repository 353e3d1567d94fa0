"""Who may open a club's pages, and what its views share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from tables.accounts.memberships import MEMBERS_ONLY
from tables.clubs.models.clubs import Club, FormerCode, Member
from tables.engine.errors import RefusalError

View = Callable[..., HttpResponseBase]


def look_up(request: HttpRequest, code: str) -> tuple[Club, Member | None]:
    """A club, and the reader's row in it. A former code finds it only for those it still awaits."""
    code = code.lower()
    former = FormerCode.objects.filter(code=code).values("club")
    club = Club.objects.filter(Q(code=code) | Q(pk__in=former)).first()
    if club is None:
        raise Http404
    own = club.members.filter(player=request.user.pk).first() if request.user.pk else None
    if club.code != code and not (own and (own.belongs or own.is_pending)):
        raise Http404
    return club, own


def for_members(view: View) -> View:
    """Guard a view, which is given the reader's `Member` in place of the club's code."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str, **arguments: Any) -> HttpResponseBase:
        """Let in only those who belong."""
        _, reader = look_up(request, code)
        if not (reader and reader.belongs):
            raise PermissionDenied(MEMBERS_ONLY)
        return view(request, reader, **arguments)

    return login_required(guarded)


def for_leaders(view: View) -> View:
    """Like `for_members`, for a view that only leaders may open."""

    @wraps(view)
    def guarded(request: HttpRequest, reader: Member, **arguments: Any) -> HttpResponseBase:
        """Let in only leaders."""
        if not reader.is_leader:
            club = reader.club
            raise PermissionDenied(f"Only the {club.kind}'s {club.leader_word}s may open this.")
        return view(request, reader, **arguments)

    return for_members(guarded)


def show(request: HttpRequest, reader: Member, template: str, **context: Any) -> HttpResponse:
    """One of a club's pages, with the `club` and the `reader` that its frame needs."""
    return render(request, f"clubs/{template}", {"club": reader.club, "reader": reader, **context})


@contextmanager
def telling_refusal(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into a message on the next page."""
    try:
        yield
    except RefusalError as refusal:
        messages.error(request, str(refusal))


class Confirmation(NamedTuple):
    """What `clubs/confirm.html` asks before a step, and where Cancel leads."""

    title: str
    text: str
    button: str
    back: str
    is_dangerous: bool = True
