"""Times are shown in the zone that the player chose."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from tables.forms.accounts import time_zones


class TimeZoneMiddleware:
    """Renders each page in its reader's time zone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Wrap the rest of the site."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Answer a request in the player's zone, or the site's for a visitor."""
        zone = getattr(request.user, "time_zone", None)
        # A stored zone may be missing from this machine's zone database.
        with timezone.override(zone if zone in time_zones() else None):
            return self.get_response(request)
