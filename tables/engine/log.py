"""The stored form of a round's bets and log, version 1.

A bet is `seat:amount:funds`. An extra box adds its owner's seat to its own (`1@0`), and side bets
follow (`1@0:50:890:pairs=10`).

A log is words separated by spaces: a card (`10H`), a shoe event (`reshuffle`, `run-out`), or a
decision written `seat:move:funds:amount:by:hinted:at` (`0:insure:490:5:player:0:2140`).
"""

from collections.abc import Iterable
from functools import lru_cache

from tables.engine.boxes import BoxBet
from tables.engine.cards import Card
from tables.engine.inputs import Bet, Decider, Decision, Input, Move, ShoeEvent


def write_bets(bets: Iterable[Bet]) -> str:
    """Bets as text."""
    return " ".join(map(_write_bet, bets))


def read_bets(text: str) -> list[Bet]:
    """Read back what `write_bets` wrote. Anything else is a ValueError."""
    return [_read_bet(word) for word in text.split()]


def write_log(inputs: Iterable[Input]) -> str:
    """Inputs as text."""
    return " ".join(map(_write_input, inputs))


def read_log(text: str) -> list[Input]:
    """Read back what `write_log` wrote. Anything else is a ValueError."""
    return [_read_input(word) for word in text.split()]


def _write_bet(bet: Bet) -> str:
    """One word of the bets."""
    seat = str(bet.seat) if bet.held_by is None else f"{bet.seat}@{bet.held_by}"
    amount, *sides = str(bet.box_bet).split(":")
    return ":".join([seat, amount, str(bet.funds), *sides])


def _read_bet(word: str) -> Bet:
    """One of the bets."""
    seats, amount, funds, *sides = word.split(":")
    seat, _, held_by = seats.partition("@")
    box = BoxBet.read(":".join([amount, *sides]))
    return Bet(int(seat), box.amount, int(funds), box.sides, int(held_by) if held_by else None)


def _write_input(entry: Input) -> str:
    """One word of the log."""
    if isinstance(entry, Decision):
        seat, move, funds, amount, by, hinted, at = entry
        return f"{seat}:{move}:{funds}:{amount}:{by}:{hinted:d}:{at}"
    return str(entry)


@lru_cache(maxsize=4096)
def _read_input(word: str) -> Input:
    """One input of the log."""
    if ":" in word:
        seat, move, funds, amount, by, hinted, at = word.split(":")
        return Decision(
            int(seat), Move(move), int(funds), int(amount), Decider(by), hinted == "1", int(at)
        )
    return ShoeEvent(word) if word.islower() else Card.from_code(word)
