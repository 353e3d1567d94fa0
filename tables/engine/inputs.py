"""What goes into a round: bets, then a log of cards, decisions and shoe events."""

from enum import StrEnum
from typing import NamedTuple

from tables.engine.boxes import BoxBet
from tables.engine.cards import Card
from tables.engine.side_bets import SideStake


class Move(StrEnum):
    """Something that a player may decide. `PLAY_ON` turns down an early surrender."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    INSURE = "insure"
    DECLINE = "decline"
    SURRENDER = "surrender"
    PLAY_ON = "play_on"

    @property
    def label(self) -> str:
        """The name on the button."""
        return _LABELS.get(self) or self.title()

    @property
    def key(self) -> str:
        """The letter that makes this move."""
        return _KEYS.get(self, self[0])


_LABELS = {Move.INSURE: "Insurance", Move.DECLINE: "No insurance", Move.PLAY_ON: "Play on"}
_KEYS = {Move.SPLIT: "p", Move.DECLINE: "n", Move.SURRENDER: "q", Move.PLAY_ON: "o"}
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
EARLY_SURRENDER_MOVES = (Move.SURRENDER, Move.PLAY_ON)


class Decider(StrEnum):
    """Who made a decision: the player, or the table because time ran out or they left."""

    PLAYER = "player"
    CLOCK = "clock"
    ABSENCE = "absence"


class Bet(NamedTuple):
    """A box's first stake and side bets, and the money that its player had left at the deal.

    An extra box names the own seat of the player that it is `held_by`, whose money it shares.
    """

    seat: int
    amount: int
    funds: int
    sides: tuple[SideStake, ...] = ()
    held_by: int | None = None

    @property
    def owner(self) -> int:
        """The own seat of its player."""
        return self.seat if self.held_by is None else self.held_by

    @property
    def box_bet(self) -> BoxBet:
        """Its stakes alone."""
        return BoxBet(self.amount, self.sides)


class Decision(NamedTuple):
    """A move, with the unstaked money that the seat had just before it.

    `amount` is the insurance stake. `at` is milliseconds since the deal, as the caller timed it.
    """

    seat: int
    move: Move
    funds: int = 0
    amount: int = 0
    by: Decider = Decider.PLAYER
    hinted: bool = False
    at: int = 0


class ShoeEvent(StrEnum):
    """What became of a card that was needed from an empty shoe."""

    RESHUFFLE = "reshuffle"
    RUN_OUT = "run-out"


Input = Card | Decision | ShoeEvent
