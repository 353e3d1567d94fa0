"""Counts and indices in templates: `{% load counts %}`."""

from django import template

from tables.coach.sheet import index_code
from tables.coach.systems import signed

register = template.Library()
register.filter("count", signed)
register.filter("index_code", index_code)


@register.filter
def chance(share: float) -> str:
    """A chance to a tenth of a percent."""
    return f"{share:.1%}"
