"""The dealer: everything that follows at a locked table without anyone being asked."""

from tables.bank.models import EntryKind
from tables.coach.computer import computer_bet, computer_decision
from tables.coach.side_bets import cards_left
from tables.common.rows import unsaved
from tables.engine.errors import Cause, RefusalError
from tables.engine.feeding import CardQueue, next_input
from tables.engine.inputs import Bet, Decider, Decision, Input, Move
from tables.engine.log import write_log
from tables.engine.notices import Notice
from tables.engine.round import Round
from tables.engine.view import CardNeed, Phase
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
    if live.bettors and all(_has_answered(live, sitter) for sitter in live.sitters):
        deal(live)
    record, game = live.record, live.game
    if record and game and live.in_play:
        while game.need and _step(live, game):
            pass
        if game.need is None:
            _settle(live, record, game)


def deal(live: LiveTable) -> None:
    """Close the bets and begin the round."""
    table = live.table
    bets = [bet for sitter in live.bettors for bet in _bets_of(sitter)]
    bets += [computer_bet(table.rules, seat) for seat in table.computers]
    table.announce(None)
    if table.rules.needs_shuffle(live.shoe.cards_left, len(bets)):
        shoes.shuffle(live, Notice.of_due_shuffle(table.rules))
    [record] = live.rows.select(RoundRecord, "id = %s", [table.next_round_id])
    table.round_id, table.next_round_id = record.pk, None
    record.rules, record.computers = table.rules, table.computers
    record.bets = sorted(bets)
    record.shoe_id, record.first_card = live.shoe.pk, live.shoe.dealt
    shoe = shoes.open_shoe(live).shoe()
    record.counts = shoe.counts()
    if any(bet.sides for bet in bets):
        record.card_counts = cards_left(live.shoe.decks, shoe.dealt)
    record.status, record.dealt_at = RoundStatus.PLAYING, live.now
    live.record, live.game = record, Round(record.rules, bets)
    for seat, has_answered in [(s.seat, _has_answered(live, s)) for s in live.sitters]:
        seat.missed_bets = 0 if has_answered else seat.missed_bets + 1
        if seat.missed_bets >= MISSED_BETS_ALLOWED:
            seat.departure = Departure.MISSED_BETS
        if seat.bet:
            seat.round_id, seat.turn = record.pk, table.version
            seat.last_boxes, seat.boxes = list(seat.boxes.values()), {}
        seat.sits_out = False


def decide(
    live: LiveTable, sitter: Sitter, move: Move, *, amount: int = 0, by: Decider = Decider.PLAYER
) -> None:
    """Make one decision for a player's box that is being asked, and take any further stake."""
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
    return Decision(
        live.box_asked(sitter), move, sitter.bankroll.balance, amount, by, is_hinted, at
    )


def decide_for(live: LiveTable, sitter: Sitter, by: Decider) -> None:
    """Stand for a player who is not answering, or turn down an offer on all of their boxes."""
    assert live.game is not None
    phase = live.game.phase
    decide(live, sitter, phase.default_move, by=by)
    while phase.asks_all and live.game.phase is phase and sitter in live.awaited():
        decide(live, sitter, phase.default_move, by=by)


def feed(live: LiveTable, entry: Input) -> None:
    """Give the round in play an input, and store it. The end of the deal pays the side bets."""
    assert live.game is not None
    assert live.record is not None
    was_dealing = live.game.phase is Phase.DEALING
    live.game.apply(entry)
    live.record.log = f"{live.record.log} {write_log([entry])}".lstrip()
    if was_dealing and live.game.phase is not Phase.DEALING and live.record.card_counts_text:
        for sitter in filter(live.was_dealt_in, live.sitters):
            paid = sum(box.side_returned for box in live.game.view().boxes(sitter.seat.number))
            live.move_stake(sitter, EntryKind.SIDE_PAYOUT, paid, live.record.pk)


def refund_bet(live: LiveTable, sitter: Sitter) -> None:
    """Give back the bets that have not been dealt to, if there are any."""
    bet, sitter.seat.boxes = sitter.seat.bet, {}
    round_id = live.table.next_round_id
    live.move_stake(sitter, EntryKind.REFUND, bet, round_id)


def send_off(live: LiveTable, sitter: Sitter, departure: Departure) -> None:
    """Mark a seat to be given up, and return a bet that has not been dealt to."""
    refund_bet(live, sitter)
    sitter.seat.departure = departure


def _has_answered(live: LiveTable, sitter: Sitter) -> bool:
    """Whether the deal need not wait for a player."""
    return bool(sitter.seat.bet) or sitter.seat.sits_out or live.is_kept_out(sitter)


def _bets_of(sitter: Sitter) -> list[Bet]:
    """A player's bets on the round that is being dealt."""
    own, funds = sitter.seat.number, sitter.bankroll.balance
    return [
        Bet(seat, box.amount, funds, box.sides, None if seat == own else own)
        for seat, box in sitter.seat.boxes.items()
    ]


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
    """Pay every player, leave their plays for the bookkeeper, and shuffle if the shoe is low."""
    view = game.view()
    for sitter in filter(live.was_dealt_in, live.sitters):
        seat = sitter.seat
        payout = sum(box.payout for box in view.boxes(seat.number))
        live.move_stake(sitter, EntryKind.PAYOUT, payout, record.pk)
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
