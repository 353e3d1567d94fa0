"""How a computer player bets and decides: by the chart, from what any player can see."""

from collections.abc import Sequence

from tables.coach.chart import Chart
from tables.coach.situation import seat_situation
from tables.engine.inputs import Bet, Decision
from tables.engine.round import Round
from tables.engine.rules import Rules

# Its money is pretend, and there is always enough of it to double or split.
SPARE_BETS = 1000


def computer_name(seat: int) -> str:
    """The name of the computer player at a seat, which is counted from 0."""
    return f"Computer {seat + 1}"


def computer_bet(rules: Rules, seat: int) -> Bet:
    """A computer player's first stake, which is the same in every round."""
    return Bet(seat, rules.default_bet, SPARE_BETS * rules.default_bet)


def computer_decision(game: Round, seat: int, chart: Chart, before: Sequence[int]) -> Decision:
    """The chart's move for an awaited seat. `before` is the shoe's counts as the round began."""
    view, bet = game.view(), game.bets[seat]
    funds = bet.amount + bet.funds - view.seat(seat).staked
    situation = seat_situation(game.rules, view, before, seat=seat, funds=funds)
    return Decision(seat, chart.move(situation), funds)
