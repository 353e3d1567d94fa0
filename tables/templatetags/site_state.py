"""The site's switches, for templates: {% load site_state %}."""

from django import template

from tables.models.site import SiteSettings

register = template.Library()


@register.simple_tag
def signups_open() -> bool:
    """Whether a visitor may make an account."""
    return SiteSettings.current().signups_open
