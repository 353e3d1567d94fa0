"""What history holds on a person: their rounds, grades and weak spots."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.http import HttpRequest

from tables.accounts.models import Player
from tables.accounts.personal_data import ExportSection, PersonalData
from tables.coach.verdicts import Adviser
from tables.common.admin.base import may
from tables.common.downloads import letting_others_download
from tables.common.reading import in_batches
from tables.engine.errors import RefusalError
from tables.history.exports import round_rows
from tables.history.models.grades import WeakSpot
from tables.history.models.plays import Play
from tables.history.queries.grades import with_values
from tables.history.queries.plays import with_titles
from tables.play.models.rounds import DamagedRoundError
from tables.strategy.solver_client import BULK

RECENT = 10


class HistoryData(PersonalData):
    """History stays with the money that it explains. A deleted player's rounds lose their name."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """Only settled rounds are read, so no live card is in it."""
        yield ExportSection("rounds", round_rows(player))
        yield ExportSection("grades", _grade_rows(player))
        weak_spots = WeakSpot.objects.filter(player=player).order_by("cell")
        yield ExportSection("weak_spots", weak_spots.values("cell", "misses"))

    def admin_context(self, request: HttpRequest, player: Player) -> dict[str, Any]:
        """The latest rounds."""
        if not may(request, "view", Play):
            return {}
        return {"plays": with_titles(player.plays.order_by("-pk")[:RECENT])}


def _grade_rows(player: Player) -> Iterator[dict[str, Any]]:
    """The coach's judgement of each box that it has graded."""
    advise: Adviser | None = letting_others_download()(BULK.advise)
    plays = player.plays.filter(graded__isnull=False).select_related("round", "graded")
    for play in chain.from_iterable(in_batches(plays, size=100)):
        grades = play.graded.grades
        try:
            grades = with_values(play, grades, advise) if advise else grades
        except DamagedRoundError:
            pass  # A round that was damaged after it was graded still has its verdicts.
        except RefusalError:
            # The solver is failing, and each further question could wait minutes for it.
            advise = None
        yield {
            "round": play.round_id,
            "box": play.box + 1,
            "mistakes": play.graded.mistakes,
            "cost": play.graded.cost,
            "has_all_values": all(grade.advice.options for grade in grades),
            "decisions": [grade.to_json() | {"advice": grade.advice.to_json()} for grade in grades],
        }


PERSONAL_DATA = HistoryData()
