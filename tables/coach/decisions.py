"""The decisions in a round's log, and their grades. Nothing here loads the solver."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from tables.coach.advice import Advice
from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.grade import NO_VALUES, Grade, Verdict, is_right
from tables.coach.situation import Situation, seat_situation
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import Bet, Decision, Input, Move
from tables.engine.round import Round
from tables.engine.rules import Rules


class FacedDecision(NamedTuple):
    """Entry `step` of a log, with what the player could see and their first bet."""

    step: int
    decision: Decision
    situation: Situation
    bet: int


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
            seat, funds = entry.seat, entry.funds
            situation = seat_situation(game.rules, game.view(), before, seat=seat, funds=funds)
            yield FacedDecision(step, entry, situation, game.bets[seat].amount)
        game.apply(entry)


def chart_grade(faced: FacedDecision, chart: Chart) -> Grade | None:
    """The grade of the chart's own move, without values. None if it takes the solver to say."""
    move = faced.decision.move
    if move is not chart.move(faced.situation) or _may_be_approximate(faced.situation):
        return None
    return _grade(faced, move, NO_VALUES, Verdict.RIGHT)


def solved_grade(faced: FacedDecision, chart: Chart, advice: Advice) -> Grade:
    """Grade an allowed move: right if it is the chart's, or the best for the cards left."""
    decision, chart_move = faced.decision, chart.move(faced.situation)
    if advice.approximate:
        return _grade(faced, chart_move, advice, Verdict.APPROXIMATE)
    if is_right(decision.move, chart_move, advice):
        return _grade(faced, chart_move, advice, Verdict.RIGHT)
    # The advice is for the most insurance, and the player may have taken less.
    is_partial = decision.move is Move.INSURE and decision.amount
    stake = decision.amount / faced.situation.half_bet if is_partial else faced.bet
    cost = advice.shortfall(decision.move) * stake
    return _grade(faced, chart_move, advice, Verdict.MISTAKE, cost)


def _may_be_approximate(situation: Situation) -> bool:
    """Whether the shoe is so short or so odd that the solver may find no exact values."""
    unseen = situation.unseen
    points = sum(value * count for value, count in enumerate(unseen, start=1))
    return situation.approximate or points < 2 * TWENTY_ONE or max(unseen) == sum(unseen)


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
        advice=advice,
        verdict=verdict,
        cost=cost,
        by=faced.decision.by,
        hinted=faced.decision.hinted,
    )
