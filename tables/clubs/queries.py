"""A player's clubs, for their list and their lobby."""

from typing import NamedTuple

from django.db.models import F

from tables.clubs.events.queries import Happening, happenings
from tables.clubs.models.clubs import Member, MemberStatus
from tables.clubs.work.queries import Task, tasks_of


class Agenda(NamedTuple):
    """What a player's clubs put in their lobby."""

    members: list[Member]
    happenings: list[Happening]
    tasks: list[Task]

    @property
    def invitations(self) -> list[Member]:
        """Their rows in the clubs that have invited them."""
        return [member for member in self.members if member.status == MemberStatus.INVITED]

    @property
    def belonging(self) -> list[Member]:
        """Their rows in the clubs that they are in."""
        return [member for member in self.members if member.belongs]


def clubs_of(player_id: int | None) -> list[Member]:
    """A player's row in each club that they are in or await, with the archived ones last."""
    if player_id is None:
        return []
    rows = Member.objects.filter(player=player_id).select_related("club")
    current = rows.exclude(status__in=[MemberStatus.LEFT, MemberStatus.REMOVED])
    return list(current.order_by(F("club__archived_at").desc(nulls_first=True), "-club_id"))


def agenda_of(player_id: int | None) -> Agenda:
    """The live events and the work of a player's clubs that are not archived."""
    members = [member for member in clubs_of(player_id) if not member.club.archived_at]
    inside = [member for member in members if member.belongs]
    return (
        Agenda(members, happenings(inside), tasks_of(inside)) if inside else Agenda(members, [], [])
    )
