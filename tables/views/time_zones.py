"""Times are shown in the zone that the player chose."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone


class TimeZoneMiddleware:
    """Renders each page in its reader's time zone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Wrap the rest of the site."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Answer a request in the player's zone, or the site's for a visitor."""
        with timezone.override(getattr(request.user, "time_zone", None)):
            return self.get_response(request)
