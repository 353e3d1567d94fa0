"""The dealer: everything that follows at a locked table without anyone being asked."""

from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet, Decider, Decision, Input, Move, ShoeEvent
from tables.engine.log import write_log
from tables.engine.parsing import parse_card
from tables.engine.round import Round
from tables.engine.rules import RunOut
from tables.engine.view import CardNeed, Phase
from tables.models import Departure, EntryKind, RoundRecord, RoundStatus
from tables.models.live_table import LiveTable, Sitter
from tables.services import bank, records, shoes

MISSED_BETS_ALLOWED = 3
LOW_SHOE = "The shoe is low. "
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
    table.notice = ""
    if table.rules.needs_shuffle(live.shoe.cards_left, len(bettors)):
        shoes.shuffle(live, LOW_SHOE)
    [record] = live.rows.select(RoundRecord, "id = %s", [table.next_round_id])
    table.round_id, table.next_round_id = record.pk, None
    record.rules = table.rules
    record.bets = [Bet(s.seat.number, s.seat.bet, s.bankroll.balance) for s in bettors]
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
    if not (record and record.dealt_at and game and live.in_play):
        raise RefusalError("No round is in play. Place a bet first.")
    decision = Decision(
        seat=seat.number,
        move=move,
        funds=sitter.bankroll.balance,
        amount=amount,
        by=by,
        hinted=seat.hinted_turn == seat.turn,
        at=max(0, round((live.now - record.dealt_at).total_seconds() * 1000)),
    )
    feed(live, decision)
    if move in _STAKES:
        cost = game.cost(decision)
        bank.move_stake(live, sitter.bankroll, kind=_STAKES[move], amount=-cost, round_id=record.pk)
    seat.turn = live.table.version


def decide_for(live: LiveTable, sitter: Sitter, by: Decider) -> None:
    """Stand, or decline insurance, for a player who is not answering."""
    insuring = live.game is not None and live.game.phase is Phase.INSURANCE
    decide(live, sitter, Move.DECLINE if insuring else Move.STAND, by=by)


def feed(live: LiveTable, entry: Input) -> None:
    """Give the round in play an input, and add it to the stored log."""
    assert live.game is not None
    assert live.record is not None
    live.game.apply(entry)
    live.record.log = f"{live.record.log} {write_log([entry])}".lstrip()


def _step(live: LiveTable, game: Round) -> bool:
    """Supply what the round needs, and say whether that could be done without asking anyone."""
    if not isinstance(game.need, CardNeed):
        absent = next((sitter for sitter in live.awaited() if sitter.seat.is_absent), None)
        if absent:
            decide_for(live, absent, Decider.ABSENCE)
        return absent is not None
    if not live.shoe.cards_left:
        _run_out(live, game)
    elif live.table.is_demo and not all(sitter.seat.is_absent for sitter in live.sitters):
        return _deal_typed_card(live)
    else:
        feed(live, shoes.draw(live))
    return True


def _run_out(live: LiveTable, game: Round) -> None:
    """Do what the rules say when a card is needed and none is left."""
    if game.rules.run_out is RunOut.RESHUFFLE:
        shoes.change_shoe(live)
        live.table.notice = "Reshuffling ..."
        feed(live, ShoeEvent.RESHUFFLE)
    else:
        feed(live, ShoeEvent.RUN_OUT)


def _deal_typed_card(live: LiveTable) -> bool:
    """Deal or skip the first card typed ahead, and say whether there was one."""
    table = live.table
    word, _, table.cards_ahead = table.cards_ahead.partition(" ")
    if word:
        try:
            feed(live, shoes.take(live, parse_card(word)))
        except RefusalError as refusal:
            table.notice = f"Skipped a card. {refusal}"
    return bool(word)


def _settle(live: LiveTable, record: RoundRecord, game: Round) -> None:
    """Pay every seat, count its hands, and shuffle if the shoe is low."""
    view = game.view()
    players = [sitter for sitter in live.sitters if live.was_dealt_in(sitter)]
    for sitter in players:
        bankroll, number = sitter.bankroll, sitter.seat.number
        paid = view.seat(number).returned
        bank.move_stake(live, bankroll, kind=EntryKind.PAYOUT, amount=paid, round_id=record.pk)
        bankroll.tally = bankroll.tally.plus(view.tally(number))
        sitter.seat.turn = live.table.version
    record.status, record.ended_at = RoundStatus.SETTLED, live.now
    if not live.table.is_demo:
        records.record_plays(live, record, view, players)
    shoes.reveal_retired(live)
    if view.ran_out:
        shoes.shuffle(live, "The shoe ran out, so every undecided hand wins. ")
    elif game.rules.needs_shuffle(live.shoe.cards_left, len(players)):
        shoes.shuffle(live, LOW_SHOE)
