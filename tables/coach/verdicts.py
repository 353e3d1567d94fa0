"""The decisions in a round's log, and their grades. Only `grade_round` loads the solver."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tables.coach.advice import Advice
from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.grade import NO_VALUES, TIE, Grade, Verdict, is_right
from tables.coach.situation import Situation, counted_situation, seat_situation
from tables.engine.inputs import Bet, Decision, Input, Move
from tables.engine.round import Round
from tables.engine.rules import Rules

Adviser = Callable[[Situation], Advice]


class FacedDecision(NamedTuple):
    """Entry `step` of a log, with what the player could see and their first bet.

    `counted` is the `counted_situation`, where there is one. No warning may draw on it.
    """

    step: int
    decision: Decision
    situation: Situation
    bet: int
    counted: Situation | None = None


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
    found = decisions(Round(rules, bets), log, before, seats)
    return tuple(grade_decision(faced, chart, _solve, all_values=all_values) for faced in found)


def decisions(
    game: Round, log: Iterable[Input], before: Sequence[int], seats: Container[int] | None
) -> Iterator[FacedDecision]:
    """Play a log on a new round, and yield each decision of these seats, or of all, on the way.

    `before` is the shoe's counts as the round began.
    """
    for step, entry in enumerate(log):
        if isinstance(entry, Decision) and (seats is None or entry.seat in seats):
            seat, funds, view = entry.seat, entry.funds, game.view()
            situation = seat_situation(game.rules, view, before, seat=seat, funds=funds)
            counted = counted_situation(situation, view, before)
            yield FacedDecision(step, entry, situation, game.bets[seat].amount, counted)
        game.apply(entry)


def is_charts_move(faced: FacedDecision, chart: Chart) -> bool:
    """Whether a move is the chart's, and so is right whatever the solver would say."""
    return faced.decision.move is chart.move(faced.situation)


def grade_decision(
    faced: FacedDecision, chart: Chart, advise: Adviser, *, all_values: bool = False
) -> Grade:
    """Grade an allowed move: right if it is the chart's, or the best for the cards left.

    The chart's move gets no values, unless `all_values` are wanted. A mistake must be one for
    `faced.counted` too, whatever other hands draw, and it costs the least that it can.
    """
    decision = faced.decision
    if not all_values and is_charts_move(faced, chart):
        return _grade(faced, decision.move, NO_VALUES, Verdict.RIGHT)
    chart_move, advice = chart.move(faced.situation), advise(faced.situation)
    opinions = [advice, advise(faced.counted)] if faced.counted else [advice]
    if right := [each for each in opinions if is_right(decision.move, chart_move, each)]:
        return _grade(faced, chart_move, right[0], Verdict.RIGHT)
    shortfall = min(each.least_shortfall(decision.move) for each in opinions)
    if shortfall < TIE:
        return _grade(faced, chart_move, advice, Verdict.APPROXIMATE)
    # The advice is for the most insurance, and the player may have taken less.
    is_partial = decision.move is Move.INSURE and decision.amount
    stake = decision.amount / faced.situation.half_bet if is_partial else faced.bet
    return _grade(faced, chart_move, advice, Verdict.MISTAKE, shortfall * stake)


def _grade(
    faced: FacedDecision, chart_move: Move, advice: Advice, verdict: Verdict, cost: float = 0.0
) -> Grade:
    """A decision with its verdict."""
    return Grade(
        step=faced.step,
        seat=faced.decision.seat,
        cell=Cell.of(faced.situation),
        move=faced.decision.move,
        chart_move=chart_move,
        advice=advice._replace(least_shortfalls=()),
        verdict=verdict,
        cost=cost,
        by=faced.decision.by,
        hinted=faced.decision.hinted,
    )


# The first decisions of new shoes come up again and again.
@lru_cache(maxsize=4096)
def _solve(situation: Situation) -> Advice:
    """Solve in this process. The import is late, since the serving process never loads NumPy."""
    from tables.coach.solver import advise

    return advise(situation)
