"""The grades of single plays, with the values that the grader left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tables.coach.grade import Grade
from tables.coach.verdicts import Adviser, decisions
from tables.engine.round import Round
from tables.history.models.grades import GradedPlay
from tables.history.models.plays import Play
from tables.strategy.solver_client import PAGES, CoachUnavailableError


@dataclass(frozen=True, slots=True)
class Mistakes:
    """A player's mistakes in a round, their cost, and how many decisions were graded or not."""

    count: int
    cost: float
    unmarked: int = 0
    decisions: int = field(default=0, compare=False)
    cost_in_bets: float = field(default=0, compare=False)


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
    found = decisions(Round(game.rules, record.bets), game.log, record.counts, [play.seat])
    advice = {faced.step: advise(faced.situation) for faced in found if faced.step in lacking}
    return [grade._replace(advice=advice.get(grade.step, grade.advice)) for grade in grades]


def mistakes_in(play_ids: Iterable[int]) -> dict[int, Mistakes]:
    """The mistakes in each of these plays, by its id. One that waits to be graded is absent."""
    graded = GradedPlay.objects.filter(play__in=list(play_ids))
    rows = graded.values_list("pk", "mistakes", "cost", "unmarked", "decisions", "cost_in_bets")
    return {row[0]: Mistakes(*row[1:]) for row in rows}


def valued_grades(play: Play) -> list[Grade] | None:
    """A play's grades with every value, or as they are stored if the solver is busy."""
    grades = grades_of(play)
    try:
        return grades and with_values(play, grades, PAGES.advise)
    except CoachUnavailableError:
        return grades
