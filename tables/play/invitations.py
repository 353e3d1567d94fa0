"""An invitation to a table: what the login page offers a visitor, and accepting it."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse

from tables.accounts.models import SiteSettings
from tables.accounts.visitors import admitted, suspended_player
from tables.engine.errors import RefusalError
from tables.play.admission.views import sent_to_wait
from tables.play.queries import Invitation, invitation
from tables.play.services import seating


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


def join(request: HttpRequest, code: str) -> HttpResponse:
    """Accept an invitation: take a seat, or watch if there is none to take."""
    table = reverse("table", args=[code])
    invited = invitation(code) if request.method == "POST" else None
    player = admitted(request) if invited else None
    if invited and player and invited.table.mode.seats_others:
        if invited.has_seat and (waiting := sent_to_wait(request, player)):
            return waiting
        try:
            seating.sit_down(code=code, player=player)
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
    return redirect(table)
