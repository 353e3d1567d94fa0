"""The site's navigation, with the reader's present section marked: `{% load home %}`."""

from typing import NamedTuple

from django import template
from django.utils.encoding import escape_uri_path

register = template.Library()

LEARNING = (
    "/learn/",
    "/strategy/",
    "/drill/",
    "/counting/",
    "/simulator/",
    "/rules/",
    "/my-system/",
)


class NavLink(NamedTuple):
    """A link in the navigation."""

    name: str
    address: str
    is_current: bool


@register.simple_tag(takes_context=True)
def site_sections(context: template.Context) -> list[NavLink]:
    """The links of the navigation. An error page has no request, and so marks none."""
    request = context.get("request")
    path = escape_uri_path(request.path) if request else ""
    return [
        NavLink("Play", "/", path == "/" or path.startswith("/tables/")),
        NavLink("Learn", "/learn/", path.startswith(LEARNING)),
        NavLink("Tournaments", "/tournaments/", path.startswith(("/tournaments/", "/daily/"))),
        NavLink("Clubs", "/clubs/", path.startswith("/clubs/")),
        NavLink("Leaderboard", "/leaderboard/", path == "/leaderboard/"),
    ]
