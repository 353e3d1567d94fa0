"""The side bets. Each is a pay table and a function that names the line that some cards make.

To add one, write both and list it in `SIDE_BETS`. Bets, the felt, the history and the coach's
exact cost all follow from that list.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tables.engine.cards import Card, Rank

_RANKS_IN_A_ROW = [*Rank, Rank.ACE]
_STRAIGHTS = {frozenset(_RANKS_IN_A_ROW[low : low + 3]) for low in range(len(Rank) - 1)}


@dataclass(frozen=True, slots=True, eq=False)
class SideBet:
    """A bet on a box's first two cards, and with `takes_up_card` on the dealer's up card too.

    `pays` has each line's odds, to 1. `best_line` must not depend on the order of the cards.
    """

    key: str
    name: str
    about: str
    takes_up_card: bool
    pays: Mapping[str, int]
    best_line: Callable[[Sequence[Card]], str | None]

    def returned(self, line: str | None, stake: int) -> int:
        """What goes back to the player for a line, stake included."""
        return stake * (self.pays[line] + 1) if line else 0


class SideStake(NamedTuple):
    """The money on one side bet of a box. `key` is the side bet's."""

    key: str
    amount: int

    @property
    def side_bet(self) -> SideBet:
        """What it is placed on."""
        return SIDE_BETS[self.key]


def _pair(cards: Sequence[Card]) -> str | None:
    """The kind of pair that two cards are."""
    first, second = cards
    if first.rank is not second.rank:
        return None
    if first.suit is second.suit:
        return "Suited pair"
    return "Coloured pair" if first.suit.is_red == second.suit.is_red else "Mixed pair"


def _poker_hand(cards: Sequence[Card]) -> str | None:
    """The poker hand that three cards are."""
    ranks, suits = map(frozenset, zip(*cards, strict=True))
    is_flush = len(suits) == 1
    if len(ranks) == 1:
        return "Suited three of a kind" if is_flush else "Three of a kind"
    if ranks in _STRAIGHTS:
        return "Straight flush" if is_flush else "Straight"
    return "Flush" if is_flush else None


PAIRS = SideBet(
    key="pairs",
    name="Pairs",
    about="Your first two cards are of one rank.",
    takes_up_card=False,
    pays={"Suited pair": 25, "Coloured pair": 12, "Mixed pair": 6},
    best_line=_pair,
)
THREE_CARD = SideBet(
    key="three_card",
    name="21+3",
    about="Your first two cards and the dealer's up card make a poker hand.",
    takes_up_card=True,
    pays={
        "Suited three of a kind": 100,
        "Straight flush": 40,
        "Three of a kind": 30,
        "Straight": 10,
        "Flush": 5,
    },
    best_line=_poker_hand,
)
SIDE_BETS = {side_bet.key: side_bet for side_bet in (PAIRS, THREE_CARD)}
