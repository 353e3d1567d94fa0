"""The way back to a club, from the pages where its work is done."""

from django import template

from tables.clubs.models.assignments import Assignment, AssignmentKind
from tables.clubs.work.queries import work_done_at
from tables.coach.mastery import Mastery

register = template.Library()


@register.simple_tag(takes_context=True)
def club_work(context: template.RequestContext, kind: str, part: str = "") -> Assignment | None:
    """The reader's assignment of the lesson, or of a counting step, if they have one."""
    player_id = context.request.user.pk
    return work_done_at(player_id, kind, [part]) if player_id else None


@register.simple_tag(takes_context=True)
def mastered_club_work(context: template.RequestContext, mastery: Mastery) -> Assignment | None:
    """The reader's assignment of a part of the chart that they have just filled."""
    player_id = context.request.user.pk
    full = [table.section.value for table in mastery.tables if table.mastered == table.total]
    if not (player_id and full):
        return None
    return work_done_at(player_id, AssignmentKind.CHART, full, must_be_done=True)
