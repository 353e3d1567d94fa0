"""The decisions in a round's log, and their grades. Nothing here loads the solver."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from tables.coach.advice import Advice
from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.grade import NO_VALUES, TIE, Grade, Verdict, is_right
from tables.coach.situation import Situation, counted_situation, seat_situation
from tables.engine.inputs import Bet, Decision, Input, Move
from tables.engine.round import Round
from tables.engine.rules import Rules


class FacedDecision(NamedTuple):
    """Entry `step` of a log, with what the player could see and their first bet.

    `counted` is the `counted_situation`, where there is one. No warning may draw on it.
    """

    step: int
    decision: Decision
    situation: Situation
    bet: int
    counted: Situation | None = None


def decisions(
    *,
    rules: Rules,
    bets: Iterable[Bet],
    log: Iterable[Input],
    before: Sequence[int],
    seats: Container[int] | None = None,
) -> Iterator[FacedDecision]:
    """The decisions of some seats, or of all. `before` is the shoe's counts as the round began."""
    return replay_decisions(Round(rules, bets), log, before, seats)


def replay_decisions(
    game: Round, log: Iterable[Input], before: Sequence[int], seats: Container[int] | None
) -> Iterator[FacedDecision]:
    """Play a log on a new round, and yield each decision of these seats on the way."""
    for step, entry in enumerate(log):
        if isinstance(entry, Decision) and (seats is None or entry.seat in seats):
            seat, funds, view = entry.seat, entry.funds, game.view()
            situation = seat_situation(game.rules, view, before, seat=seat, funds=funds)
            counted = counted_situation(situation, view, before)
            yield FacedDecision(step, entry, situation, game.bets[seat].amount, counted)
        game.apply(entry)


def chart_grade(faced: FacedDecision, chart: Chart) -> Grade | None:
    """The grade of the chart's own move, without values. None if it takes the solver to say."""
    move = faced.decision.move
    if move is not chart.move(faced.situation):
        return None
    return _grade(faced, move, NO_VALUES, Verdict.RIGHT)


def solved_grade(
    faced: FacedDecision, chart: Chart, advice: Advice, counted: Advice | None = None
) -> Grade:
    """Grade an allowed move: right if it is the chart's, or the best for the cards left.

    `counted` is the advice for `faced.counted`. A mistake must be one by both, whatever other hands
    draw, and it costs the least that it can.
    """
    decision, chart_move = faced.decision, chart.move(faced.situation)
    opinions = [advice, counted] if counted else [advice]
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
