"""A player's costliest mistakes: those that recur, and single ones."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Max, QuerySet, Sum

from tables.coach.cells import Cell
from tables.coach.grade import Grade
from tables.engine.inputs import Move
from tables.engine.rules import Rules
from tables.models import RoundRecord
from tables.models.coaching import GradedPlay, MistakeSum

MOST_HABITS = 5
MOST_BLUNDERS = 5


class Habit(NamedTuple):
    """A mistake made more than once, with the latest round that shows it and that round's rules."""

    cell: Cell
    move: Move
    chart_move: Move
    times: int
    cost: float
    round_id: int
    rules: Rules


class Blunder(NamedTuple):
    """One costly mistake, with its round and that round's rules."""

    grade: Grade
    round_id: int
    rules: Rules

    @property
    def cell(self) -> Cell:
        """Where on the chart it was made."""
        return self.grade.cell


def habits(mistakes: QuerySet[MistakeSum]) -> list[Habit]:
    """The recurring mistakes that cost most."""
    rows = list(
        mistakes.values_list("cell", "move", "chart_move")
        .annotate(all_times=Sum("times"), all_cost=Sum("cost"), latest=Max("last_round"))
        .filter(all_times__gt=1)
        .order_by("-all_cost", "cell", "move")[:MOST_HABITS]
    )
    rounds = RoundRecord.objects.only("rules_json").in_bulk([row[-1] for row in rows])
    return [
        Habit(Cell.from_key(cell), Move(move), Move(better), times, cost, pk, rounds[pk].rules)
        for cell, move, better, times, cost, pk in rows
    ]


def blunders(play_ids: Iterable[int]) -> list[Blunder]:
    """The costliest mistakes in some plays, the worst first."""
    rows = GradedPlay.objects.filter(pk__in=list(play_ids)).select_related("play__round")
    found = [
        Blunder(grade, row.play.round_id, row.play.round.rules)
        for row in rows
        for grade in row.grades
        if grade.is_charged
    ]
    return sorted(found, key=lambda each: (-each.grade.cost, -each.round_id))[:MOST_BLUNDERS]
