"""Grading the decisions in a round's log."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.grade import Grade, Verdict, is_right
from tables.coach.situation import Situation, seat_situation
from tables.coach.solver import advise
from tables.engine.inputs import Bet, Decision, Input, Move
from tables.engine.round import Round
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
) -> tuple[Grade, ...]:
    """Grade a seat's decisions in order, or everyone's, each by what could be seen at the time.

    `before` is the shoe's counts as the round began.
    """
    played = Round(rules, bets)
    grades = []
    for step, entry in enumerate(log):
        if isinstance(entry, Decision) and seat in (None, entry.seat):
            view = played.view()
            situation = seat_situation(rules, view, before, seat=entry.seat, funds=entry.funds)
            bet = played.bets[entry.seat].amount
            grades.append(grade_decision(situation, entry, chart=chart, bet=bet, step=step))
        played.apply(entry)
    return tuple(grades)


def grade_decision(
    situation: Situation, decision: Decision, *, chart: Chart, bet: int, step: int = 0
) -> Grade:
    """Grade one allowed move: right if it is the chart's, or the best for the cards left."""
    advice = _advise(situation)
    chart_move = chart.move(situation)
    shortfall = advice.shortfall(decision.move)
    cost = 0.0
    if advice.approximate:
        verdict = Verdict.APPROXIMATE
    elif is_right(decision.move, chart_move, advice):
        verdict = Verdict.RIGHT
    else:
        verdict = Verdict.MISTAKE
        # The advice is for the most insurance, and the player may have taken less.
        partial = decision.move is Move.INSURE and decision.amount
        cost = shortfall * (decision.amount / situation.half_bet if partial else bet)
    return Grade(
        step=step,
        seat=decision.seat,
        cell=Cell.of(situation),
        move=decision.move,
        chart_move=chart_move,
        advice=advice,
        verdict=verdict,
        cost=cost,
        by=decision.by,
        hinted=decision.hinted,
    )
