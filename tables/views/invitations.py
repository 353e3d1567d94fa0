"""A visitor's ways in without an account: an invitation to a table, or going on as a guest."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme

from tables.engine.errors import RefusalError
from tables.models import Player
from tables.models.site import SiteSettings
from tables.reports.lobby import Invitation, invitation
from tables.services import seating
from tables.views.visitors import player_or_guest, suspended_player


class Offer(NamedTuple):
    """What the login page shows above its form."""

    admits_guest: bool
    is_for_table: bool
    invitation: Invitation | None


def offer_for(request: HttpRequest, address: str) -> Offer | None:
    """What to offer a visitor who was sent to log in on the way to a table, or to New table."""
    try:
        route = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    if route.url_name not in ("table", "new_table") or suspended_player(request):
        return None
    admits = SiteSettings.current().admits_guests
    if route.url_name == "table":
        return Offer(admits, True, invitation(route.kwargs["code"]))
    return Offer(True, False, None) if admits else None


def admitted(request: HttpRequest) -> Player | None:
    """The player behind a POST, as a new guest if need be. None means that they must log in."""
    try:
        return player_or_guest(request)
    except RefusalError as refusal:
        # The login page itself tells a suspended player, and a private site needs no excuse.
        if SiteSettings.current().admits_guests and not suspended_player(request):
            messages.error(request, str(refusal))
        return None


def join(request: HttpRequest, code: str) -> HttpResponse:
    """Accept an invitation: take a seat, or watch if there is none to take."""
    table = reverse("table", args=[code])
    invited = invitation(code) if request.method == "POST" else None
    player = admitted(request) if invited else None
    if invited and player and invited.table.mode.seats_others:
        try:
            seating.sit_down(code=code, player=player)
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
    return redirect(table)


def continue_as_guest(request: HttpRequest) -> HttpResponse:
    """Become a guest, and go on to `next`."""
    address = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(address, {request.get_host()}):
        address = reverse("lobby")
    if request.method == "POST" and admitted(request):
        return HttpResponseRedirect(address)
    return redirect_to_login(address)
