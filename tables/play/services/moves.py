"""What a seated player does: bet, decide, shuffle, start again."""

from collections.abc import Sequence

from tables.bank import services as bank
from tables.bank.models import EntryKind
from tables.common.rows import unsaved
from tables.engine.boxes import BoxBet, check_boxes
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.legal import most_insurance
from tables.engine.notices import Notice
from tables.engine.shuffle import PLAYER_SEED
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.rounds import RoundRecord
from tables.play.pupils import NO_SIDE_BETS
from tables.play.services import dealer
from tables.play.services.change import answering, require_host
from tables.play.shoes import services as shoes


def place_bet(
    *,
    code: str,
    player_id: int,
    turn: int,
    seed: str,
    amount: int | None = None,
    boxes: Sequence[BoxBet] | None = None,
) -> None:
    """Stake some boxes, one plain bet, or else the last bets, and hand in a seed for new shoes."""
    if not PLAYER_SEED.fullmatch(seed):
        raise RefusalError(
            "A seed is 1 to 64 of the letters A to Z and a to z, digits, _ and -.", Cause.BAD_SEED
        )
    with answering(code, player_id, turn) as (live, sitter):
        table, seat = live.table, sitter.seat
        _need_betting(live)
        if seat.bet:
            raise RefusalError(
                "Your bet is already placed. Take it back to change it.", Cause.ALREADY_BET
            )
        if boxes is None:
            boxes = default_boxes(live, sitter) if amount is None else [BoxBet(amount)]
        if not sitter.allowed.side_bets and any(box.sides for box in boxes):
            raise RefusalError(f"{NO_SIDE_BETS} Bet again without them.", Cause.NOT_ALLOWED)
        check_boxes(table.rules, _from_the_left(live, sitter, boxes), sitter.bankroll.balance)
        seat.boxes = dict(zip(_seats_for(live, sitter, len(boxes)), boxes, strict=True))
        if table.next_round_id is None:
            record = unsaved(RoundRecord, table_id=table.pk)
            record.rules = table.rules
            table.next_round_id = live.rows.create(record).pk
        seat.sits_out, seat.news = False, ""
        if table.notice == Notice.RESHUFFLE:
            table.announce(None)
        seat.seed, seat.seed_shoe = seed, live.next_shoe.pk
        on_sides = sum(box.side_total for box in boxes)
        live.move_stake(sitter, EntryKind.BET, on_sides - seat.bet, table.next_round_id)
        live.move_stake(sitter, EntryKind.SIDE_BET, -on_sides, table.next_round_id)


def default_boxes(live: LiveTable, sitter: Sitter) -> list[BoxBet]:
    """The last round's bets, on as many of its boxes as are still free."""
    boxes = sitter.seat.last_boxes
    return boxes[: len(live.open_boxes(sitter))] if len(boxes) > 1 else boxes


def _from_the_left(live: LiveTable, sitter: Sitter, boxes: Sequence[BoxBet]) -> list[BoxBet]:
    """Some bets in the order of their seats, which is how the felt and a refusal number them."""
    seats = live.open_boxes(sitter)
    return [*(box for _, box in sorted(zip(seats, boxes, strict=False))), *boxes[len(seats) :]]


def _seats_for(live: LiveTable, sitter: Sitter, boxes: int) -> list[int]:
    """The seats that so many boxes of a player take. Refuse if the table has no room for them."""
    if live.is_kept_out(sitter):
        raise RefusalError(
            "Another player's bet is on your seat for this round. You join the next.", Cause.NOT_NOW
        )
    seats = live.open_boxes(sitter)
    if boxes > len(seats):
        room = "only your own box" if len(seats) == 1 else f"{len(seats)} boxes"
        raise RefusalError(
            f"There are too few free seats for {boxes} boxes. You may bet on {room}.", Cause.FULL
        )
    return seats[:boxes]


def take_back(*, code: str, player_id: int, turn: int) -> None:
    """Take a bet back before the deal."""
    with answering(code, player_id, turn) as (live, sitter):
        _need_betting(live)
        if not sitter.seat.bet:
            raise RefusalError("You have no bet to take back.", Cause.NO_BET)
        dealer.refund_bet(live, sitter)


def sit_out(*, code: str, player_id: int, turn: int) -> None:
    """Let the next round go ahead without this player."""
    with answering(code, player_id, turn) as (live, sitter):
        _need_betting(live)
        dealer.refund_bet(live, sitter)
        sitter.seat.sits_out = True


def stake_of(live: LiveTable, sitter: Sitter, move: Move, amount: int | None) -> int:
    """The amount that goes with a move. Insurance with no amount is the most allowed."""
    if move is not Move.INSURE or not (live.game and live.has_hand(sitter)):
        return 0
    most = most_insurance(live.game.bets[live.box_asked(sitter)].amount, sitter.bankroll.balance)
    return most if amount is None else amount


def decide(*, code: str, player_id: int, turn: int, move: Move, amount: int | None = None) -> None:
    """Make a move. Insurance with no amount is the most allowed."""
    with answering(code, player_id, turn) as (live, sitter):
        dealer.decide(live, sitter, move, amount=stake_of(live, sitter, move, amount))
        sitter.seat.timeouts = 0


def shuffle(*, code: str, player_id: int, turn: int, decks: int | None = None) -> None:
    """Let the host shuffle between rounds, with a new number of decks if the rules allow."""
    with answering(code, player_id, turn) as (live, _):
        require_host(live, player_id, "Only the host may shuffle.")
        if live.in_play:
            raise RefusalError("You can shuffle only between rounds.", Cause.NOT_NOW)
        if live.bettors:
            # Their seeds were sent before the commitments that a shuffle would bring in.
            raise RefusalError("You can't shuffle while bets are on the table.", Cause.NOT_NOW)
        if decks is not None:
            live.table.rules = live.table.rules.with_decks(decks)
        shoes.shuffle(live, Notice.SHUFFLE)


def start_again(*, code: str, player_id: int, turn: int) -> None:
    """Put the seat's spent bankroll back to the opening amount."""
    with answering(code, player_id, turn) as (live, sitter):
        if sitter.has_stake_in_play():
            raise RefusalError(
                "You can't start again while you have a stake in play.", Cause.NOT_NOW
            )
        sitter.bankroll = bank.restart(sitter.bankroll.pk)
        # A new game: the bet that lost everything is no longer the default, nor on the felt.
        sitter.seat.last_boxes, sitter.seat.round_id = [BoxBet(live.table.rules.default_bet)], None
        if not (live.in_play or any(map(live.was_dealt_in, live.sitters))):
            live.table.round_id = live.record = live.game = None


def _need_betting(live: LiveTable) -> None:
    """Refuse unless the table is between rounds."""
    if live.in_play:
        raise RefusalError("A round is in play. Bets open again when it ends.", Cause.NOT_NOW)
