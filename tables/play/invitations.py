"""The invitation on the login page: `{% load play %}`."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from tables.accounts.models import SiteSettings
from tables.accounts.visitors import suspended_player
from tables.play.queries import Invitation, invitation

register = template.Library()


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
