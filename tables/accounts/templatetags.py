"""The site's switches, and the reader's standing and notices: `{% load accounts %}`."""

from django import template

from tables.accounts.models import Player, SiteSettings, StaffNotice
from tables.accounts.visitors import suspended_player

register = template.Library()


@register.simple_tag
def signups_open() -> bool:
    """Whether a visitor may make an account."""
    return SiteSettings.current().signups_open


@register.simple_tag
def admits_guests() -> bool:
    """Whether a visitor may play without an account."""
    return SiteSettings.current().admits_guests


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
