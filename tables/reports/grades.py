"""The grades of single plays, and house edges that are already known."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from tables.coach.chart import chart_key
from tables.coach.grade import Grade
from tables.engine.rules import Rules
from tables.models import Play
from tables.models.coaching import GradedPlay, StoredChart


@dataclass(frozen=True, slots=True)
class Mistakes:
    """How many mistakes a player made in a round, their cost, and what could not be marked."""

    count: int
    cost: float
    unmarked: int = 0


def grades_of(play: Play) -> list[Grade] | None:
    """A play's decisions in order, or None while it waits to be graded."""
    text = GradedPlay.objects.filter(play=play).values_list("grades_json", flat=True).first()
    return None if text is None else [Grade.from_json(grade) for grade in json.loads(text)]


def mistakes_in(play_ids: Iterable[int]) -> dict[int, Mistakes]:
    """The mistakes in each of these plays, by its id. One that waits to be graded is absent."""
    graded = GradedPlay.objects.filter(play__in=list(play_ids))
    rows = graded.values_list("pk", "mistakes", "cost", "unmarked")
    return {pk: Mistakes(count, cost, unmarked) for pk, count, cost, unmarked in rows}


def known_edge(rules: Rules) -> float | None:
    """The house edge (0.0033 is 0.33%), if the chart for these rules is in the cache."""
    stored = StoredChart.objects.filter(key=chart_key(rules))
    return stored.values_list("house_edge", flat=True).first()
