"""The lesson played out by the engine: the table at each decision, and after each hand."""

from functools import cache
from typing import NamedTuple

from tables.engine.cards import read_cards
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.round import Round
from tables.engine.view import CardNeed, RoundView
from tables.learning.lesson.script import BET, HANDS, OPENING_BALANCE, RULES, Exercise, SetHand

NEXT_HAND = "next"


class Scene(NamedTuple):
    """The table in hand `number`, from 1. It waits for an `exercise`, or else the hand is over."""

    number: int
    hand: SetHand
    view: RoundView
    balance: int
    exercise: Exercise | None = None

    @property
    def words(self) -> str:
        """What the teacher says."""
        return self.exercise.teaching if self.exercise else self.hand.moral

    @property
    def way_on(self) -> str | None:
        """The command that leads to the next scene. The last has none."""
        if self.exercise:
            return self.exercise.move
        return NEXT_HAND if self.number < len(HANDS) else None

    @property
    def commands(self) -> list[str]:
        """What the learner is offered."""
        wrong = self.exercise.objections if self.exercise else ()
        return [self.way_on, *wrong] if self.way_on else []

    def objection(self, move: Move) -> str:
        """Why a move does not lead on."""
        if not self.exercise:
            return "This hand is over."
        return self.exercise.objections.get(move, f"{move.label} is not on offer in this hand.")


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
    funds, cards, exercises = balance - BET, iter(read_cards(hand.cards)), iter(hand.exercises)
    game, found = Round(RULES, [Bet(0, BET, funds)]), []
    while game.need:
        if isinstance(game.need, CardNeed):
            game.apply(next(cards))
        else:
            exercise = next(exercises)
            found.append(Scene(number, hand, game.view(), funds, exercise))
            decision = Decision(0, exercise.move, funds)
            funds -= game.cost(decision)
            game.apply(decision)
    return [*found, Scene(number, hand, game.view(), funds + game.view().seat(0).returned)]
