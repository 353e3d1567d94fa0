"""The database's side of the coach at a table. The solver's answers are awaited elsewhere."""

from typing import NamedTuple

from tables.accounts.models import Coaching, Player
from tables.coach.decisions import FacedDecision, decisions
from tables.coach.remarks import RoundGrades
from tables.coach.sitting import Ungraded
from tables.coach.situation import Situation, seat_situation
from tables.common.rows import Rows
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Decider, Move
from tables.engine.log import read_log
from tables.engine.rules import Rules
from tables.play.live_table import LiveTable
from tables.play.models.rounds import RoundRecord
from tables.play.models.tables import Seat
from tables.play.services import dealer, moves, sittings
from tables.play.services.change import changing, hosting, seated, unannounced
from tables.realtime.messages import StaleError


class Faced(NamedTuple):
    """A seat's decisions in one round, and the rules that they were made under."""

    rules: Rules
    decisions: list[FacedDecision]


def choose(*, code: str, player_id: int, level: str) -> None:
    """Set when the coach speaks to a player, at every table."""
    if level not in Coaching.values:
        raise RefusalError(
            f'That command needs "level": {", ".join(Coaching.values)}.', Cause.BAD_MESSAGE
        )
    # Before the table's lock is taken, since opening a table locks the player first.
    Player.objects.filter(pk=player_id).update(coaching=level)
    if Seat.objects.filter(table__code=code, player_id=player_id).exists():
        with changing(code, even_if_stopped=True) as live:
            sittings.edit(live, [player_id])


def doubt(
    *,
    code: str,
    player_id: int,
    turn: int,
    move: Move,
    amount: int | None = None,
    is_asked: bool = True,
) -> FacedDecision | None:
    """An allowed move that the solver must look at before it is played, if hints are allowed.

    Unless a check `is_asked` for, that is only while a warning may be up.
    """
    live = LiveTable.load(code)
    sitter = seated(live, player_id)
    if turn != sitter.seat.turn:
        raise StaleError
    if not (is_asked or (sitter.coaching == Coaching.WARN and sitter.seat.hinted_turn == turn)):
        return None
    if not (live.table.allows_hints and live.game and live.has_hand(sitter)):
        return None
    decision = dealer.decision_of(
        live, sitter, move, moves.stake_of(sitter, move, amount), Decider.PLAYER
    )
    if live.game.refusal(decision) or dealer.is_charts_move(live, decision):
        return None
    return dealer.faced(live, decision)


def read_decisions(played: Ungraded) -> Faced:
    """What a seat faced in a settled round."""
    [record] = Rows().select(RoundRecord, "id = %s", [played.round_id])
    log, rules = read_log(record.log), record.rules
    found = decisions(
        rules=rules, bets=record.bets, log=log, before=record.counts, seats=[played.seat]
    )
    return Faced(rules, list(found))


def add_grades(code: str, player_id: int, played: Ungraded, grades: RoundGrades) -> None:
    """Add a round's grades to a player's sitting, unless another process has."""
    with unannounced(code) as live:
        sitting = sittings.edit(live, [player_id])[player_id]
        figures = sitting.figures
        figures.add_grades(played, grades)
        sitting.figures = figures


def ask_hint(*, code: str, player_id: int, turn: int) -> Situation:
    """Mark the player's decision as hinted, and give the question for the solver."""
    with unannounced(code) as live:
        sitter = seated(live, player_id)
        seat, funds = sitter.seat, sitter.bankroll.balance
        if turn != seat.turn:
            raise StaleError
        if not live.table.allows_hints:
            raise RefusalError("The host has turned hints off at this table.", Cause.HINTS_OFF)
        if not (live.record and live.game and live.has_hand(sitter)):
            raise RefusalError("You have no decision to make now.", Cause.NOT_YOUR_TURN)
        seat.hinted_turn = turn
        view, counts = live.game.view(), live.record.counts
        return seat_situation(live.record.rules, view, counts, seat=seat.number, funds=funds)


def allow_hints(*, code: str, player_id: int, allowed: bool) -> None:
    """Have the host turn hints and the count on or off."""
    with changing(code) as live:
        hosting(live, player_id, "Only the host may turn hints on or off.")
        live.table.allows_hints = allowed


def show_count(*, code: str, player_id: int, shown: bool) -> None:
    """Show a player the Hi-Lo count from now on, at every table that allows hints, or stop."""
    with changing(code) as live:
        seated(live, player_id).shows_count = shown
    # After the table's lock is let go, since opening a table locks the player first.
    Player.objects.filter(pk=player_id).update(shows_count=shown)
