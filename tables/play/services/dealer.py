"""The dealer: everything that follows at a locked table without anyone being asked."""

from tables.bank.models import EntryKind
from tables.coach.computer import computer_bet, computer_decision
from tables.common.rows import unsaved
from tables.engine.errors import Cause, RefusalError
from tables.engine.feeding import CardQueue, next_input
from tables.engine.inputs import Bet, Decider, Decision, Input, Move
from tables.engine.log import write_log
from tables.engine.notices import Notice
from tables.engine.round import Round
from tables.engine.view import CardNeed
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.pending import PendingPlay
from tables.play.models.rounds import RoundRecord, RoundStatus
from tables.play.models.tables import Departure
from tables.play.shoes import services as shoes
from tables.strategy.charts import CHARTS

MISSED_BETS_ALLOWED = 3
_STAKES = {
    Move.DOUBLE: EntryKind.DOUBLE,
    Move.SPLIT: EntryKind.SPLIT,
    Move.INSURE: EntryKind.INSURANCE,
}


def advance(live: LiveTable) -> None:
    """Deal if all have bet, play on until someone must be asked, and settle a finished round."""
    if live.bettors and all(s.seat.bet or s.seat.sits_out for s in live.sitters):
        deal(live)
    record, game = live.record, live.game
    if record and game and live.in_play:
        while game.need and _step(live, game):
            pass
        if game.need is None:
            _settle(live, record, game)


def deal(live: LiveTable) -> None:
    """Close the bets and begin the round."""
    table, bettors = live.table, live.bettors
    table.announce(None)
    if table.rules.needs_shuffle(live.shoe.cards_left, len(bettors) + len(table.computers)):
        shoes.shuffle(live, Notice.of_due_shuffle(table.rules))
    [record] = live.rows.select(RoundRecord, "id = %s", [table.next_round_id])
    table.round_id, table.next_round_id = record.pk, None
    record.rules, record.computers = table.rules, table.computers
    bets = [Bet(s.seat.number, s.seat.bet, s.bankroll.balance) for s in bettors]
    record.bets = sorted(bets + [computer_bet(table.rules, seat) for seat in table.computers])
    record.shoe_id, record.first_card = live.shoe.pk, live.shoe.dealt
    record.counts = shoes.open_shoe(live).shoe().counts()
    record.status, record.dealt_at = RoundStatus.PLAYING, live.now
    live.record, live.game = record, Round(record.rules, record.bets)
    for seat in (sitter.seat for sitter in live.sitters):
        seat.missed_bets = 0 if seat.bet or seat.sits_out else seat.missed_bets + 1
        if seat.missed_bets >= MISSED_BETS_ALLOWED:
            seat.departure = Departure.MISSED_BETS
        if seat.bet:
            seat.round_id, seat.last_bet, seat.turn = record.pk, seat.bet, table.version
        seat.bet, seat.sits_out = 0, False


def decide(
    live: LiveTable, sitter: Sitter, move: Move, *, amount: int = 0, by: Decider = Decider.PLAYER
) -> None:
    """Make one decision for a seat, and take any further stake."""
    seat, record, game = sitter.seat, live.record, live.game
    if not (record and game and live.in_play):
        raise RefusalError("No round is in play. Place a bet first.", Cause.NOT_YOUR_TURN)
    if not live.was_dealt_in(sitter):
        raise RefusalError("You have no hand in this round.", Cause.NOT_YOUR_TURN)
    decision = decision_of(live, sitter, move, amount, by)
    feed(live, decision)
    live.table.announce(None)
    if move in _STAKES:
        cost = game.cost(decision)
        live.move_stake(sitter, _STAKES[move], -cost, record.pk)
    seat.turn = live.table.version


def decision_of(live: LiveTable, sitter: Sitter, move: Move, amount: int, by: Decider) -> Decision:
    """A move as the round's log would hold it."""
    seat = sitter.seat
    is_hinted, at = seat.hinted_turn == seat.turn, _milliseconds_played(live)
    return Decision(seat.number, move, sitter.bankroll.balance, amount, by, is_hinted, at)


def decide_for(live: LiveTable, sitter: Sitter, by: Decider) -> None:
    """Stand, or turn down what is offered, for a player who is not answering."""
    decide(live, sitter, live.game.phase.default_move if live.game else Move.STAND, by=by)


def feed(live: LiveTable, entry: Input) -> None:
    """Give the round in play an input, and add it to the stored log."""
    assert live.game is not None
    assert live.record is not None
    live.game.apply(entry)
    live.record.log = f"{live.record.log} {write_log([entry])}".lstrip()


def _step(live: LiveTable, game: Round) -> bool:
    """Supply what the round needs, and say whether that could be done without asking anyone."""
    if not isinstance(game.need, CardNeed):
        if (computer := live.awaited_computer()) is not None:
            return _play_computer(live, game, computer)
        absent = next((sitter for sitter in live.awaited() if sitter.seat.is_absent), None)
        if absent:
            decide_for(live, absent, Decider.ABSENCE)
        return absent is not None
    table, supply = live.table, shoes.TableShoe(live)
    if not table.mode.cards_are_typed:
        fed = next_input(game.rules, supply)
    else:
        queue = CardQueue.from_text(table.cards_ahead)
        fed = next_input(game.rules, supply, queue, demo=_is_attended(live))
        table.cards_ahead = str(queue)
        if fed.notice:
            table.announce(fed.notice, fed.lacking)
    if fed.entry is not None:
        feed(live, fed.entry)
    return fed.entry is not None


def _play_computer(live: LiveTable, game: Round, seat: int) -> bool:
    """Make a computer player's decision, and say so, unless it must wait for a new chart."""
    assert live.record is not None
    if chart := CHARTS.ready(game.rules):
        decision = computer_decision(game, seat, chart, live.record.counts)
    elif _is_attended(live):
        return False
    else:
        decision = Decision(seat, game.phase.default_move, by=Decider.ABSENCE)
    feed(live, decision._replace(at=_milliseconds_played(live)))
    return True


def _is_attended(live: LiveTable) -> bool:
    """Whether anyone is staying at the table, so that the round can wait."""
    return not all(sitter.seat.is_absent for sitter in live.sitters)


def _milliseconds_played(live: LiveTable) -> int:
    """How long ago the round on the felt was dealt."""
    dealt_at = (live.record and live.record.dealt_at) or live.now
    return max(0, round((live.now - dealt_at).total_seconds() * 1000))


def _settle(live: LiveTable, record: RoundRecord, game: Round) -> None:
    """Pay every seat, leave its play for the bookkeeper, and shuffle if the shoe is low."""
    view = game.view()
    for sitter in filter(live.was_dealt_in, live.sitters):
        seat = sitter.seat
        live.move_stake(sitter, EntryKind.PAYOUT, view.seat(seat.number).returned, record.pk)
        seat.turn = live.table.version
        live.rows.add(
            unsaved(
                PendingPlay,
                round_id=record.pk,
                seat=seat.number,
                player_id=seat.player_id,
                bankroll_id=seat.bankroll_id,
                balance=sitter.bankroll.balance,
                version=live.table.version,
            )
        )
    record.status, record.ended_at = RoundStatus.SETTLED, live.now
    shoes.reveal_retired(live)
    if view.ran_out:
        shoes.shuffle(live, Notice.RAN_OUT)
    elif game.rules.needs_shuffle(live.shoe.cards_left, len(game.bets)):
        shoes.shuffle(live, Notice.of_due_shuffle(game.rules))
