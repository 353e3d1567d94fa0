"""Times are shown in the reader's zone: a player's own, or else their browser's."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from tables.accounts.models import Player

# Set by device-zone.js.
COOKIE = "time_zone"


@cache
def time_zones() -> dict[str, str]:
    """Every time zone that can be chosen, with its label."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name: name.replace("_", " ") for name in names}


class TimeZoneMiddleware:
    """Renders each page in its reader's time zone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Wrap the rest of the site."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Answer a request in the player's zone, or for a visitor in their browser's."""
        zone = request.COOKIES.get(COOKIE, "")
        if isinstance(player := request.user, Player):
            if zone in time_zones() and not player.is_zone_known:
                _learn_zone(player, zone)
            zone = player.time_zone
        # A zone may be missing from this machine's zone database.
        with timezone.override(zone if zone in time_zones() else None):
            return self.get_response(request)


def _learn_zone(player: Player, zone: str) -> None:
    """Give their browser's zone to a player who came with none, as a guest or by a command."""
    player.is_zone_known = True
    if player.time_zone == "UTC":
        player.time_zone = zone
    player.save(update_fields=["time_zone", "is_zone_known"])
