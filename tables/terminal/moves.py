"""Offering, reading and making a move. The engine says what is allowed, and why not."""

from collections.abc import Sequence

from tables.engine import legal
from tables.engine.errors import Cause, RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import Move
from tables.engine.parsing import parse_amount
from tables.engine.round import Round
from tables.engine.view import Phase
from tables.terminal.console import Console
from tables.terminal.game import SEAT, Game
from tables.terminal.menu import MenuItem, choose, reminder


def offered_options(game: Game, current: Round, options: Sequence[MenuItem]) -> list[MenuItem]:
    """A dialogue's options, cut to the moves allowed now.

    While early surrender or insurance is on offer, so are the moves that would follow the dealer's
    check. They come from face-up cards alone, so the prompt can't betray the hole card.
    """
    funds = game.funds(current)
    moves = current.moves(SEAT, funds)
    if current.phase.asks_all:
        moves += current.moves_after_check(SEAT, funds) or (Move.STAND,)
    if current.phase is Phase.EARLY_SURRENDER and current.may_insure(SEAT):
        moves += (Move.INSURE,)
    return [option for option in options if option.move is None or option.move in moves]


def make_move(console: Console, game: Game, current: Round, move: Move) -> bool:
    """Turn down any offer that a move passes over, then make it. Returns whether it was made."""
    while current.phase.asks_all and move not in current.moves(SEAT, game.funds(current)):
        current.apply(game.decision(current, current.phase.default_move))
    # The dealer's check may have ended the round, and then the move lapses.
    if not current.waits_for(SEAT):
        return False
    if move is Move.INSURE:
        _insure(console, game, current)
    else:
        current.apply(game.decision(current, move))
    return True


def read_move(game: Game, current: Round, options: Sequence[MenuItem], text: str) -> Move:
    """The allowed move that was typed."""
    offered = offered_options(game, current, options)
    option = choose(text, offered, known=options).option
    if option.move is None:
        raise RefusalError(reminder(offered), Cause.UNKNOWN_COMMAND)
    if option not in offered:
        raise RefusalError(
            f"{_why_not(game, current, option.move)} {reminder(offered)}", Cause.ILLEGAL_MOVE
        )
    return option.move


def _insure(console: Console, game: Game, current: Round) -> None:
    """Ask how much insurance, and place it."""
    money = game.rules.currency.amount
    most = legal.most_insurance(current.bets[SEAT].amount, game.funds(current))

    def place(text: str) -> None:
        """Stake what was typed, or the most."""
        current.apply(game.decision(current, Move.INSURE, parse_amount(text) if text else most))

    console.ask(f"Insurance ({money(1)} to {money(most)})?", place)
    console.say(f"Insurance: {money(current.view().seat(SEAT).insurance)}")


def _why_not(game: Game, current: Round, move: Move) -> str | None:
    """The reason that a move is not offered."""
    view = current.view()
    if not current.phase.asks_all or view.up_card is None:
        if move is Move.INSURE and view.seat(SEAT).insurance:
            return "You have already taken insurance."
        return current.refusal(game.decision(current, move))
    shown = view.seat(SEAT).hands[0]
    if shown.is_blackjack:
        return "You have blackjack, so there is nothing to play."
    hand, funds = Hand(shown.face_up, stake=shown.stake), game.funds(current)
    return legal.hand_refusal(game.rules, hand, move, hands=1, funds=funds, up=view.up_card.points)
