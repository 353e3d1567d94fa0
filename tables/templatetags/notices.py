"""What staff changed in the reader's account, for templates: {% load notices %}."""

from django import template

from tables.models import Player
from tables.models.notices import StaffNotice

register = template.Library()


@register.simple_tag(takes_context=True)
def unseen_notices(context: template.Context) -> list[StaffNotice]:
    """The reader's notices that they have not dismissed, the oldest first."""
    reader = context.get("user")
    if not isinstance(reader, Player):
        return []
    return list(reader.staff_notices.filter(seen_at=None).order_by("pk"))
