"""The parts of a play: its hands, its decisions, and the marks that history is searched by."""

from collections.abc import Iterable
from enum import IntFlag
from functools import lru_cache
from typing import NamedTuple

from tables.coach.cells import Cell, Section
from tables.engine.cards import Card, Total, read_cards
from tables.engine.inputs import Decider, Move
from tables.engine.outcomes import Outcome
from tables.engine.view import HandView, RoundView, SeatView


class PlayedHand(NamedTuple):
    """A settled hand. Its stored form is `8S 3H KD:40:win:40:1`."""

    cards: str
    stake: int
    outcome: Outcome
    net: int
    doubled: bool

    def __str__(self) -> str:
        """The stored form."""
        return f"{self.cards}:{self.stake}:{self.outcome}:{self.net}:{self.doubled:d}"

    @staticmethod
    def of(hand: HandView) -> "PlayedHand":
        """A hand of a settled round."""
        assert hand.outcome is not None
        return PlayedHand(str(hand), hand.stake, hand.outcome, hand.net, hand.doubled)

    @staticmethod
    def read(text: str) -> "PlayedHand":
        """Read back the stored form."""
        cards, stake, outcome, net, doubled = text.split(":")
        return PlayedHand(cards, int(stake), Outcome(outcome), int(net), doubled == "1")

    @property
    def total(self) -> Total:
        """What the cards came to."""
        return Total.of(read_cards(self.cards))


class PlayedMove(NamedTuple):
    """A decision. Its stored form is `stand:clock:0`."""

    move: Move
    by: Decider
    hinted: bool

    def __str__(self) -> str:
        """The stored form."""
        return f"{self.move}:{self.by}:{self.hinted:d}"

    @staticmethod
    def read(text: str) -> "PlayedMove":
        """Read back the stored form."""
        move, by, hinted = text.split(":")
        return PlayedMove(Move(move), Decider(by), hinted == "1")


class Mark(IntFlag):
    """Something that happened in a play. The values are stored."""

    WIN = 1 << 0
    PUSH = 1 << 1
    LOSS = 1 << 2
    BLACKJACK = 1 << 3
    BUST = 1 << 4
    DEALER_BLACKJACK = 1 << 5
    HIT = 1 << 6
    STAND = 1 << 7
    DOUBLE = 1 << 8
    SPLIT = 1 << 9
    INSURE = 1 << 10
    DECLINE = 1 << 11
    SURRENDER = 1 << 12
    HINTED = 1 << 13
    CLOCK = 1 << 14
    PLAY_ON = 1 << 15


_OUTCOME_MARKS = {
    Outcome.BLACKJACK: Mark.WIN,
    Outcome.WIN: Mark.WIN,
    Outcome.PUSH: Mark.PUSH,
    Outcome.LOSS: Mark.LOSS,
    Outcome.BUST: Mark.LOSS | Mark.BUST,
    Outcome.SURRENDER: Mark.LOSS,
}


@lru_cache(maxsize=4096)
def marks_of(
    outcomes: Iterable[Outcome],
    moves: Iterable[PlayedMove],
    blackjack: bool,
    dealer_blackjack: bool,
) -> int:
    """Every mark that a play earns. Flags are slow to combine, and the same few plays recur."""
    marks = Mark.BLACKJACK * blackjack | Mark.DEALER_BLACKJACK * dealer_blackjack
    for outcome in outcomes:
        marks |= _OUTCOME_MARKS[outcome]
    for move, by, hinted in moves:
        marks |= Mark[move.name] | Mark.HINTED * hinted | Mark.CLOCK * (by is Decider.CLOCK)
    return int(marks)


def starting_cell(view: RoundView, seat: SeatView) -> Cell | None:
    """A seat's first two cards against the up card, unless the shoe ran out in the deal."""
    if view.up_card is None:
        return None
    first = seat.hands[0].face_up
    # A split parts the first two cards, but only cards of one value are split.
    cards: tuple[Card, ...] = first[:1] * 2 if seat.hands[0].from_split else first[:2]
    if cards[0].points == cards[1].points:
        return Cell(Section.PAIR, cards[0].points, view.up_card.points)
    points, soft = Total.of(cards)
    return Cell(Section.SOFT if soft else Section.HARD, points, view.up_card.points)
