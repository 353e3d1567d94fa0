"""What an agent sees of a decision, and how its actions are numbered. It needs no Gymnasium."""

from collections.abc import Sequence
from enum import IntEnum
from operator import index, sub
from typing import Any, NamedTuple

from tables.coach.counts import Counts, full_shoe, total_of
from tables.coach.situation import Situation
from tables.engine.inputs import EARLY_SURRENDER_MOVES, INSURANCE_MOVES, Move


class Action(IntEnum):
    """The number of a move. The first two are those of Gymnasium's own blackjack."""

    STAND = 0
    HIT = 1
    DOUBLE = 2
    SPLIT = 3
    SURRENDER = 4
    INSURE = 5
    DECLINE = 6
    PLAY_ON = 7

    @property
    def move(self) -> Move:
        """The move that it makes."""
        return _MOVES[self]

    @staticmethod
    def of(choice: Any) -> "Action":
        """The action for a `Move`, its name or a whole number. Anything else is a ValueError."""
        try:
            return _ACTIONS[choice if isinstance(choice, str) else index(choice)]
        except (KeyError, TypeError):
            known = ", ".join(f"{action} ({action.move})" for action in Action)
            raise ValueError(f"{choice!r} is not an action. Choose from: {known}.") from None


_MOVES = tuple(Move[action.name] for action in Action)
_ACTIONS: dict[int | str, Action] = {
    key: action for action in Action for key in (action.value, action.move)
}


class Asked(IntEnum):
    """What the agent is asked. With `NOTHING` the deal settled the round, and a step collects."""

    PLAY = 0
    INSURANCE = 1
    EARLY_SURRENDER = 2
    NOTHING = 3
    ROUND_OVER = 4


class Observation(NamedTuple):
    """A decision, as a strategy chart sees it. Cards are given by their points, with an ace as 1.

    `pair` is the points of each of two equal cards, or else 0. The `can_` fields say what is
    allowed at this very step, so only `can_surrender` is ever set before the hand is in play.
    """

    total: int
    up: int
    soft: bool
    pair: int
    from_split: bool
    asked: Asked
    can_hit: bool
    can_double: bool
    can_split: bool
    can_surrender: bool

    @staticmethod
    def of(hand: Sequence[int], up: int, moves: Sequence[Move], from_split: bool) -> "Observation":
        """The observation of a hand that has these moves."""
        total = total_of(hand)
        if Move.DECLINE in moves:
            asked = Asked.INSURANCE
        elif Move.PLAY_ON in moves:
            asked = Asked.EARLY_SURRENDER
        else:
            asked = Asked.PLAY if moves else Asked.NOTHING
        return Observation(
            total=total.points,
            up=up,
            soft=total.soft,
            pair=hand[0] if len(hand) == 2 and hand[0] == hand[1] else 0,
            from_split=from_split,
            asked=asked,
            can_hit=Move.HIT in moves,
            can_double=Move.DOUBLE in moves,
            can_split=Move.SPLIT in moves,
            can_surrender=Move.SURRENDER in moves,
        )

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal actions, in order. Where nothing is asked, that is to stand."""
        if self.asked == Asked.INSURANCE:
            return tuple(map(Action.of, INSURANCE_MOVES))
        if self.asked == Asked.EARLY_SURRENDER:
            return tuple(map(Action.of, EARLY_SURRENDER_MOVES))
        allowed = (True, self.can_hit, self.can_double, self.can_split, self.can_surrender)
        return tuple(action for action, can in zip(Action, allowed, strict=False) if can)

    @property
    def action_mask(self) -> tuple[int, ...]:
        """For each action, 1 if it is legal and else 0."""
        legal = self.actions
        return tuple(int(action in legal) for action in Action)


class CountedObservation(NamedTuple):
    """A decision, and how many cards of each value this shoe has shown, from aces to tens."""

    hand: Observation
    seen: Counts

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal actions, in order."""
        return self.hand.actions

    @property
    def action_mask(self) -> tuple[int, ...]:
        """For each action, 1 if it is legal and else 0."""
        return self.hand.action_mask


def observe(situation: Situation, *, cards_seen: bool = False) -> Observation | CountedObservation:
    """What the environment shows in a situation. Its `action_mask` is the environment's too.

    >>> from tables.coach import typed_situation
    >>> from tables.engine import STRIP
    >>> shown = observe(typed_situation(STRIP, hand="8 8", dealer="10"))
    >>> shown.total, shown.pair, shown.action_mask
    (16, 8, (1, 1, 1, 1, 1, 0, 0, 0))
    """
    hand = Observation.of(situation.hand, situation.up, situation.moves, situation.hands > 1)
    if not cards_seen:
        return hand
    seen = map(sub, full_shoe(situation.rules.decks), situation.unseen)
    return CountedObservation(hand, tuple(seen))
