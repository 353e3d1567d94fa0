"""Grading the decisions in a round's log, with the solver."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tables.coach.chart import Chart
from tables.coach.decisions import FacedDecision, chart_grade, decisions, solved_grade
from tables.coach.grade import Grade
from tables.coach.situation import Situation
from tables.coach.solver import advise
from tables.engine.inputs import Bet, Decision, Input
from tables.engine.rules import Rules

# The first decisions of new shoes come up again and again.
_advise = lru_cache(maxsize=4096)(advise)


def grade_round(
    *,
    rules: Rules,
    bets: Iterable[Bet],
    log: Iterable[Input],
    before: Sequence[int],
    chart: Chart,
    seat: int | None = None,
    all_values: bool = True,
) -> tuple[Grade, ...]:
    """Grade a seat's decisions in order, or everyone's, each by what could be seen at the time.

    `before` is the shoe's counts as the round began. Without `all_values`, the chart's own moves
    are called right with no work for the solver, and their advice is empty.
    """
    seats = None if seat is None else [seat]
    found = decisions(rules=rules, bets=bets, log=log, before=before, seats=seats)
    return tuple(grade_faced(faced, chart, all_values=all_values) for faced in found)


def grade_decision(
    situation: Situation,
    decision: Decision,
    *,
    chart: Chart,
    bet: int,
    step: int = 0,
    all_values: bool = True,
) -> Grade:
    """Grade one allowed move: right if it is the chart's, or the best for the cards left."""
    return grade_faced(FacedDecision(step, decision, situation, bet), chart, all_values=all_values)


def grade_faced(faced: FacedDecision, chart: Chart, *, all_values: bool) -> Grade:
    """Grade a decision from a log, asking the solver only if its answer is needed or wanted."""
    if not all_values and (plain := chart_grade(faced, chart)):
        return plain
    counted = _advise(faced.counted) if faced.counted else None
    return solved_grade(faced, chart, _advise(faced.situation), counted)
