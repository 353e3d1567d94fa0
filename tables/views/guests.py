"""A guest's login: kept alive by their visits."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from tables.models import Player
from tables.services import guests


def guest_of(request: HttpRequest) -> Player | None:
    """The guest behind a request, if it is a guest's."""
    return request.user if isinstance(request.user, Player) and request.user.is_guest else None


class GuestMiddleware:
    """Counts a guest's idle days, and the life of their cookie, from their last page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Wrap the rest of the site."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Note the visit, then answer."""
        if (guest := guest_of(request)) and guests.note_visit(guest):
            request.session.set_expiry(guests.LOGIN_SECONDS)
        return self.get_response(request)
