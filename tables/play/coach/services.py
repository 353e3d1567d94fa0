"""The database's side of the coach at a table. The solver's answers are awaited elsewhere."""

from tables.accounts.models import Coaching, Player
from tables.coach.situation import Situation, seat_situation
from tables.coach.verdicts import FacedDecision, is_charts_move
from tables.common.rows import Rows
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Decider, Move
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.rounds import RoundRecord
from tables.play.models.tables import Seat
from tables.play.services import dealer, moves, sittings
from tables.play.services.change import changing, require_host, seated, unannounced
from tables.realtime.messages import StaleError
from tables.strategy.charts import CHARTS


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
            sittings.edit(live, player_id)


def move_to_check(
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
        live, sitter, move, moves.stake_of(live, sitter, move, amount), Decider.PLAYER
    )
    game, seat = live.game, decision.seat
    if game.refusal(decision):
        return None
    situation = _situation(live, sitter)
    faced = FacedDecision(len(game.log), decision, situation, game.bets[seat].amount)
    chart = CHARTS.known(game.rules)
    return None if chart and is_charts_move(faced, chart) else faced


def read_round(round_id: int) -> RoundRecord:
    """A round, for grading."""
    [record] = Rows().select(RoundRecord, "id = %s", [round_id])
    return record


def ask_hint(*, code: str, player_id: int, turn: int) -> Situation:
    """Mark the player's decision as hinted, and give the question for the solver."""
    with unannounced(code) as live:
        sitter = seated(live, player_id)
        seat = sitter.seat
        if turn != seat.turn:
            raise StaleError
        if not live.table.allows_hints:
            raise RefusalError("The host has turned hints off at this table.", Cause.HINTS_OFF)
        if not (live.record and live.game and live.has_hand(sitter)):
            raise RefusalError("You have no decision to make now.", Cause.NOT_YOUR_TURN)
        seat.hinted_turn = turn
        return _situation(live, sitter)


def _situation(live: LiveTable, sitter: Sitter) -> Situation:
    """The decision that the round in play waits for from a player."""
    assert live.game is not None
    assert live.record is not None
    game, seat, funds = live.game, live.box_asked(sitter), sitter.bankroll.balance
    return seat_situation(game.rules, game.view(), live.record.counts, seat=seat, funds=funds)


def allow_hints(*, code: str, player_id: int, allowed: bool) -> None:
    """Have the host turn hints and the count on or off."""
    with changing(code) as live:
        require_host(live, player_id, "Only the host may turn hints on or off.")
        live.table.allows_hints = allowed


def show_count(*, code: str, player_id: int, shown: bool) -> None:
    """Show a player their count from now on, at every table that allows hints, or stop."""
    with changing(code) as live:
        seated(live, player_id).shows_count = shown
    # After the table's lock is let go, since opening a table locks the player first.
    Player.objects.filter(pk=player_id).update(shows_count=shown)
