"""Which moves a prompt offers, and reading one. The engine says what is allowed, and why not."""

from collections.abc import Sequence

from tables.engine import legal
from tables.engine.errors import RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import Move
from tables.engine.round import Round
from tables.engine.view import Phase
from tables.terminal.game import SEAT, Game
from tables.terminal.menu import Option, choose, reminder


def offered_options(game: Game, current: Round, options: Sequence[Option]) -> list[Option]:
    """A dialogue's options, cut to the moves allowed now.

    While insurance is on offer, so are the moves that would follow the dealer's check. They come
    from the player's cards alone, so the prompt can't betray the hole card.
    """
    funds = game.funds(current)
    moves = current.moves(SEAT, funds)
    if current.phase is Phase.INSURANCE:
        moves += current.moves_after_check(SEAT, funds) or (Move.STAND,)
    return [option for option in options if option.move is None or option.move in moves]


def read_move(game: Game, current: Round, options: Sequence[Option], text: str) -> Move:
    """The allowed move that was typed."""
    offered = offered_options(game, current, options)
    option = choose(text, offered, known=options).option
    if option.move is None:
        raise RefusalError(reminder(offered))
    if option not in offered:
        raise RefusalError(f"{_why_not(game, current, option.move)} {reminder(offered)}")
    return option.move


def _why_not(game: Game, current: Round, move: Move) -> str | None:
    """The reason that a move is not offered."""
    if current.phase is not Phase.INSURANCE:
        if move is Move.INSURE and current.view().seat(SEAT).insurance:
            return "You have already taken insurance."
        return current.refusal(game.decision(current, move))
    shown = current.view().seat(SEAT).hands[0]
    if shown.is_blackjack:
        return "You have blackjack, so there is nothing to play."
    hand = Hand(shown.face_up, stake=shown.stake)
    return legal.hand_refusal(game.rules, hand, move, hands=1, funds=game.funds(current))
