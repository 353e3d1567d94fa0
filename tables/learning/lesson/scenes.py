"""The lesson played out by the engine: the table at each decision, and after each hand."""

from functools import cache
from typing import NamedTuple

from tables.engine.cards import read_cards
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.round import Round
from tables.engine.view import CardNeed, RoundView
from tables.learning.lesson.script import BET, HANDS, OPENING_BALANCE, RULES, SetHand, TaughtMove

NEXT_HAND = "next"


class Scene(NamedTuple):
    """The table in hand `number`, from 1. It waits for a `taught` move, or the hand is over."""

    number: int
    hand: SetHand
    view: RoundView
    balance: int
    taught: TaughtMove | None = None

    @property
    def words(self) -> str:
        """What the teacher says."""
        return self.taught.teaching if self.taught else self.hand.moral

    @property
    def way_on(self) -> str | None:
        """The command that leads to the next scene. The last has none."""
        if self.taught:
            return self.taught.move
        return NEXT_HAND if self.number < len(HANDS) else None

    @property
    def commands(self) -> list[str]:
        """What the learner is offered."""
        wrong = self.taught.objections if self.taught else ()
        return [self.way_on, *wrong] if self.way_on else []

    def objection(self, command: str) -> str:
        """Why a move, or asking for the next hand, does not lead on."""
        if command == NEXT_HAND:
            return "There is no next hand now."
        if not self.taught:
            return "This hand is over."
        move = Move(command)
        return self.taught.objections.get(move, f"{move.label} is not on offer in this hand.")


@cache
def scenes() -> tuple[Scene, ...]:
    """Every scene in order. Only the right move leads on, so a scene's place is all its state."""
    found: list[Scene] = []
    for number, hand in enumerate(HANDS, start=1):
        found += _play(number, hand, found[-1].balance if found else OPENING_BALANCE)
    return tuple(found)


def first_scene(number: int) -> int:
    """The place of the scene that opens a hand."""
    return [scene.number for scene in scenes()].index(number)


def _play(number: int, hand: SetHand, balance: int) -> list[Scene]:
    """The scenes of one hand, which begins with this balance."""
    funds, cards, moves = balance - BET, iter(read_cards(hand.cards)), iter(hand.moves)
    game, found = Round(RULES, [Bet(0, BET, funds)]), []
    while game.need:
        if isinstance(game.need, CardNeed):
            game.apply(next(cards))
        else:
            taught = next(moves)
            found.append(Scene(number, hand, game.view(), funds, taught))
            decision = Decision(0, taught.move, funds)
            funds -= game.cost(decision)
            game.apply(decision)
    return [*found, Scene(number, hand, game.view(), funds + game.view().seat(0).returned)]
