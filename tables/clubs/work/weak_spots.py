"""The hands that a club's members find hardest."""

from typing import NamedTuple

from django.db.models import Count, Sum

from tables.clubs.models.clubs import Club
from tables.coach.cells import Cell
from tables.history.models.grades import WeakSpot


class SharedWeakSpot(NamedTuple):
    """A square of the chart, how many members are weak at it, and their misses together."""

    cell: Cell
    members: int
    misses: int


def weak_spots_of(club: Club, most: int) -> list[SharedWeakSpot]:
    """The squares that most members are weak at. The leaders' own are left out."""
    players = club.members.learners().values("player")
    spots = (
        WeakSpot.objects.filter(player__in=players, misses__gt=0)
        .values_list("cell")
        .annotate(members=Count("pk"), all_misses=Sum("misses"))
        .order_by("-members", "-all_misses", "cell")
    )
    return [SharedWeakSpot(Cell.from_key(key), n, int(misses)) for key, n, misses in spots[:most]]
