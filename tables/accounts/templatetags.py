"""The site's switches, and the reader's standing and notices: `{% load accounts %}`."""

from typing import cast

from django import template

from tables.accounts.models import Player, SiteSettings, StaffNotice
from tables.accounts.visitors import suspended_player

register = template.Library()


def _switches(context: template.Context) -> SiteSettings:
    """The site's switches, read once for a page and all that it includes."""
    page = cast(dict[type, SiteSettings], context.render_context.dicts[0])
    if SiteSettings not in page:
        page[SiteSettings] = SiteSettings.current()
    return page[SiteSettings]


@register.simple_tag(takes_context=True)
def signups_open(context: template.Context) -> bool:
    """Whether a visitor may make an account."""
    return _switches(context).signups_open


@register.simple_tag(takes_context=True)
def admits_guests(context: template.Context) -> bool:
    """Whether a visitor may play without an account."""
    return _switches(context).admits_guests


@register.simple_tag(takes_context=True)
def suspension_notice(context: template.RequestContext) -> str:
    """What to tell a reader whose login ended in a suspension, or else nothing."""
    player = suspended_player(context.request)
    return player.suspension_notice if player else ""


@register.simple_tag(takes_context=True)
def return_path(context: template.RequestContext) -> str:
    """Where logging in or signing up should lead: on to `next`, or else back to this page."""
    request = context.request
    if request.path == "/" or request.path.startswith("/accounts/"):
        return str(context.get("next") or "")
    return request.get_full_path() if request.method == "GET" else ""


@register.simple_tag(takes_context=True)
def unseen_notices(context: template.Context) -> list[StaffNotice]:
    """The reader's notices that they have not dismissed, the oldest first."""
    reader = context.get("user")
    if not isinstance(reader, Player):
        return []
    return list(reader.staff_notices.filter(seen_at=None).order_by("pk"))
