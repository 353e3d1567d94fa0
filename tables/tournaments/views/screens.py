"""The big screen, for anyone with a tournament's link, and for a club's TV by its own link."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache

from tables.accounts.visitors import network, player_of
from tables.common.hourly_limits import LimitError
from tables.common.links import link_for_others
from tables.common.templatetags import qr_svg
from tables.engine.errors import RefusalError
from tables.felt.page import felt_context
from tables.tournaments.frames.room import read_screen
from tables.tournaments.limits import TV_LINK_HOURS
from tables.tournaments.models import Tournament
from tables.tournaments.services import tv_links
from tables.tournaments.views.index import find, find_own, link_to

LEADERS_SEE_MARKS = "Only the club's leaders see other members' homework."
ORGANISER_SEES_MARKS = "Until this homework closes, only its organiser can show its big screen."
NO_SUCH_TV_LINK = (
    f"This TV link is mistyped, was replaced, or is for a tournament that ended over "
    f"{TV_LINK_HOURS} hours ago. The organiser's page has the right one."
)


@never_cache
def screen_page(request: HttpRequest, code: str) -> HttpResponse:
    """The big screen. It holds no secret card, but homework's has everyone's marks."""
    tournament = find(request, code)
    if tournament.day:
        raise Http404
    if tournament.has_private_screen and not tournament.is_organised_by(request.user.pk):
        raise PermissionDenied(LEADERS_SEE_MARKS if tournament.club_id else ORGANISER_SEES_MARKS)
    context = screen_context(request, tournament, request.user.pk)
    return render(request, "tournaments/screen.html", context)


@never_cache
def tv_page(request: HttpRequest, key: str) -> HttpResponse:
    """A club's big screen, as a visitor would see it."""
    tournament = _shown_by(request, key)
    context = screen_context(request, tournament, None) | {
        "is_tv": True,
        "socket": f"/ws/tv/{tournament.tv_key}/",
        "qr": reverse("tv_qr", args=[tournament.tv_key]) + f"?{tournament.code}",
    }
    return render(request, "tournaments/screen.html", context)


@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    """The link as a QR code."""
    return _qr_code(request, find(request, code))


@never_cache
def tv_qr_code(request: HttpRequest, key: str) -> HttpResponse:
    """The players' link as a QR code, for a TV."""
    return _qr_code(request, _shown_by(request, key))


@login_required
def replace_tv_link(request: HttpRequest, code: str) -> HttpResponse:
    """Make homework's first TV link, or a new one as the old has got out."""
    tournament = find_own(request, code)
    if request.method == "POST":
        shown, leader = request.POST.get("key", ""), player_of(request)
        try:
            tv_links.replace(code=tournament.code, player_id=leader.pk, shown_key=shown)
        except RefusalError as refusal:
            messages.error(request, str(refusal))
        else:
            done = "The old TV link no longer works. Type the new one."
            messages.success(request, done if shown else "The TV link is ready.")
    return redirect("tournament_organise", tournament.code)


def tv_link(request: HttpRequest, tournament: Tournament) -> str:
    """The link that opens a club's big screen with no login, if there is one."""
    key = tournament.tv_key
    return key and link_for_others(request, reverse("tv", args=[key]))


def invitation(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """The ways in: the link, its QR code, and the address at which to type the code."""
    link = link_to(request, tournament)
    return {
        "tournament": tournament,
        "link": link,
        "qr": reverse("tournament_qr", args=[tournament.code]),
        "address": urlsplit(link).netloc + reverse("tournaments").rstrip("/"),
    }


def screen_context(
    request: HttpRequest, tournament: Tournament, viewer: int | None
) -> dict[str, Any]:
    """What the screen is drawn from: the same frame that its socket would send."""
    frame = read_screen(tournament.code, {viewer} if viewer else set()).frame_for(viewer)
    own = {
        "is_organiser": tournament.is_organised_by(viewer),
        "socket": f"/ws/tournaments/{tournament.code}/screen/",
    }
    return felt_context(tournament.rules, frame) | invitation(request, tournament) | own


def _shown_by(request: HttpRequest, key: str) -> Tournament:
    """The tournament that a TV link opens."""
    try:
        tournament = tv_links.shown_by(key, address=network(request))
    except LimitError as refusal:
        raise PermissionDenied(str(refusal)) from None
    if tournament is None:
        raise PermissionDenied(NO_SUCH_TV_LINK)
    return tournament


def _qr_code(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The picture of a tournament's link."""
    return HttpResponse(qr_svg(link_to(request, tournament)), content_type="image/svg+xml")
