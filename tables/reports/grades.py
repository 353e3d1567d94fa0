"""The grades of single plays, and house edges that are already known."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tables.coach.advice import Advice
from tables.coach.chart import chart_key
from tables.coach.decisions import decisions
from tables.coach.grade import Grade
from tables.coach.situation import Situation
from tables.engine.rules import Rules
from tables.models import Play
from tables.models.coaching import GradedPlay, StoredChart

Adviser = Callable[[Situation], Advice]


@dataclass(frozen=True, slots=True)
class Mistakes:
    """A player's mistakes in a round, their cost, and how many decisions were graded or not."""

    count: int
    cost: float
    unmarked: int = 0
    decisions: int = field(default=0, compare=False)


def grades_of(play: Play) -> list[Grade] | None:
    """A play's decisions in order, or None while it waits to be graded.

    A move that was the chart's may have no values. `with_values` adds them.
    """
    graded = GradedPlay.objects.filter(play=play).first()
    return graded.grades if graded else None


def with_values(play: Play, grades: list[Grade], advise: Adviser) -> list[Grade]:
    """A play's grades, with the values that the grader left out asked of `advise`."""
    lacking = {grade.step for grade in grades if not grade.advice.options}
    if not lacking:
        return grades
    record = play.round
    game = record.replay()
    bets, before = game.bets.values(), record.counts
    found = decisions(rules=game.rules, bets=bets, log=game.log, before=before, seats=[play.seat])
    advice = {faced.step: advise(faced.situation) for faced in found if faced.step in lacking}
    return [grade._replace(advice=advice.get(grade.step, grade.advice)) for grade in grades]


def mistakes_in(play_ids: Iterable[int]) -> dict[int, Mistakes]:
    """The mistakes in each of these plays, by its id. One that waits to be graded is absent."""
    graded = GradedPlay.objects.filter(play__in=list(play_ids))
    rows = graded.values_list("pk", "mistakes", "cost", "unmarked", "decisions")
    return {row[0]: Mistakes(*row[1:]) for row in rows}


def known_edge(rules: Rules) -> float | None:
    """The house edge (0.0033 is 0.33%), if the chart for these rules is in the cache."""
    stored = StoredChart.objects.filter(key=chart_key(rules))
    return stored.values_list("house_edge", flat=True).first()
