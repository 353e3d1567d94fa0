"""Long histories, dealt by the real dealer from true shoes, at the times that a test chooses."""

from itertools import islice
from types import SimpleNamespace
from unittest.mock import patch

from tables.bank.models import EntryKind, LedgerEntry
from tables.engine.boxes import BoxBet, total_staked
from tables.engine.inputs import Decider, Move
from tables.engine.side_bets import SIDE_BETS, SideStake
from tables.play.bookkeeping.services import catch_up
from tables.play.models.rounds import RoundRecord
from tables.play.services import dealer
from tables.play.services.change import changing

ROUNDS_A_TRANSACTION = 25


def seeded_shoes(rng):
    """While this is in force, new shoes take their seeds from `rng`."""
    return patch("tables.play.shoes.services.secrets", SimpleNamespace(token_bytes=rng.randbytes))


def play_history(game, moments, rng, whim=0.25, spread=0):
    """Play a round for everyone seated at each moment. `whim` is the share of random moves.

    `spread` is the share of bets that may take more boxes and side bets, where the rules have them.
    """
    moments = iter(moments)
    while batch := list(islice(moments, ROUNDS_A_TRANSACTION)):
        with changing(game.code) as live:
            for live.now in batch:
                _play_round(live, rng, whim, spread)
                live.rows.flush()
        catch_up()


def _play_round(live, rng, whim, spread):
    table = live.table
    record = RoundRecord(table_id=table.pk)
    record.rules = table.rules
    table.next_round_id = live.rows.create(record).pk
    live.rows.flush()
    for sitter in live.sitters:
        _bet(live, sitter, rng)
        if spread and table.rules.side_bets and rng.random() < spread:
            _spread(live, sitter, rng)
    dealer.advance(live)
    while live.in_play:
        _decide(live, live.awaited()[0], rng, whim)
        dealer.advance(live)


def _bet(live, sitter, rng):
    rules, bankroll = live.table.rules, sitter.bankroll
    if bankroll.is_spent:
        amount = rules.currency.opening - bankroll.balance
        bankroll.balance += amount
        entry = LedgerEntry(bankroll=bankroll, kind=EntryKind.RESTART.value, amount=amount)
        entry.balance, entry.created_at = bankroll.balance, live.now
        live.rows.add(entry)
    bet = min(rng.choice((10, 10, 15, 20, 33, 50)), bankroll.balance)
    sitter.seat.bet = bet = bet - bet % rules.bet_step
    round_id = live.table.next_round_id
    live.move_stake(sitter, EntryKind.BET, -bet, round_id)


def _spread(live, sitter, rng):
    seat, least = sitter.seat, live.table.rules.min_bet
    free = live.open_boxes(sitter)[1:]
    amounts = {seat.number: seat.bet} | dict.fromkeys(free[: rng.randrange(3)], 2 * least)
    boxes = {
        number: BoxBet(amount, tuple(SideStake(k, least) for k in SIDE_BETS if rng.random() < 0.5))
        for number, amount in amounts.items()
    }
    more = total_staked(list(boxes.values())) - seat.bet
    if more <= sitter.bankroll.balance:
        seat.boxes = boxes
        live.move_stake(sitter, EntryKind.BET, -more, live.table.next_round_id)


def _decide(live, sitter, rng, whim):
    game, seat, chance = live.game, sitter.seat, rng.random()
    seat.hinted_turn = seat.turn if rng.random() < 0.02 else 0
    if chance > 0.995:
        dealer.decide_for(live, sitter, Decider.CLOCK)
        return
    box = live.box_asked(sitter)
    moves = game.moves(box, sitter.bankroll.balance)
    move = rng.choice(moves) if chance < whim else _sensible(game, box, moves)
    dealer.decide(live, sitter, move, amount=int(move is Move.INSURE))


def _sensible(game, seat, moves):
    if game.phase.asks_all:
        return game.phase.default_move
    view = game.view()
    hand, weak = view.seat(seat).hands[game.need.hand], 2 <= view.up_card.points <= 6
    points, soft = hand.total
    if Move.SPLIT in moves and hand.cards[0].points in (1, 8):
        return Move.SPLIT
    if Move.DOUBLE in moves and points in (10, 11):
        return Move.DOUBLE
    return Move.HIT if points < (18 if soft else 12 if weak else 17) else Move.STAND
