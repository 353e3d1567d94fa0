"""Putting a situation to a policy of any kind, and checking its answer."""

import reprlib
from collections.abc import Callable
from numbers import Integral
from typing import Any

from tables.agents.observations import Action, CountedObservation, Observation, observe
from tables.coach.cells import hand_name
from tables.coach.counts import card_name
from tables.coach.situation import Situation
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move

# What to tell someone whose policy may want another kind than it was given.
_OTHER_KINDS: dict[type, str] = {
    Situation: (
        "It was given a Situation. If it plays from the environment's observations, pass "
        "takes=Observation, or takes=CountedObservation for those with the cards seen."
    ),
    Observation: (
        "It was given an Observation. If it needs the cards seen, pass takes=CountedObservation. "
        "If it takes a Situation, leave `takes` out."
    ),
    CountedObservation: (
        "It was given a CountedObservation. If it plays without the cards seen, pass "
        "takes=Observation. If it takes a Situation, leave `takes` out."
    ),
}


class PolicyError(RefusalError):
    """A policy raised, or gave no legal move, in this `situation`."""

    situation: Situation


class CheckedPolicy:
    """A policy of any kind, as one that gives a legal move for a situation or raises."""

    def __init__(self, policy: Callable[[Any], object], takes: type) -> None:
        """Refuse what is no policy, or no kind of one."""
        if not callable(policy):
            raise RefusalError(
                f"A policy is a function that returns a move, and {reprlib.repr(policy)} is not.",
                Cause.INVALID,
            )
        if not any(takes is kind for kind in _OTHER_KINDS):
            raise RefusalError(
                f"`takes` is Situation, Observation or CountedObservation, not {takes!r}.",
                Cause.INVALID,
            )
        self._policy, self._takes = policy, takes
        self._has_answered = False
        self._moves: dict[Observation, Move] = {}

    def __call__(self, situation: Situation) -> Move:
        """The policy's move. Hands that look alike to it share one answer."""
        if self._takes is Situation:
            return self._ask(situation, situation)
        shown = observe(situation, cards_seen=self._takes is CountedObservation)
        if isinstance(shown, CountedObservation):
            return self._ask(situation, shown)
        if shown not in self._moves:
            self._moves[shown] = self._ask(situation, shown)
        return self._moves[shown]

    def _ask(self, situation: Situation, shown: object) -> Move:
        """Show the policy what it takes, and check what comes back."""
        try:
            answer = self._policy(shown)
        except Exception as error:
            # A policy that is given the wrong kind fails at once, or on a field that it lacks.
            wrong_kind = isinstance(error, AttributeError) or (
                isinstance(error, TypeError | LookupError | ValueError) and not self._has_answered
            )
            hint = _OTHER_KINDS[self._takes] if wrong_kind else ""
            raise _failure(situation, f"raised {error!r}", hint, Cause.INVALID) from error
        self._has_answered = True
        move = answer if isinstance(answer, Move) else self._read(situation, answer)
        if move not in situation.moves:
            fault = f"chose {self._named(move)}, which is not allowed,"
            raise _failure(situation, fault, self._choices(situation), Cause.ILLEGAL_MOVE)
        return move

    def _read(self, situation: Situation, answer: object) -> Move:
        """The move that a name, or an action's number, stands for."""
        # Taking a number here would let a table keyed by observations answer with its default.
        if self._takes is Situation and isinstance(answer, Integral):
            fault = f"returned {answer!r}, which is a number and not a Move,"
            raise _failure(situation, fault, _OTHER_KINDS[Situation], Cause.INVALID)
        try:
            return Action.of(answer).move
        except ValueError:
            kind = "a Move" if self._takes is Situation else "an action"
            fault = f"returned {reprlib.repr(answer)}, which is not {kind},"
            raise _failure(situation, fault, self._choices(situation), Cause.INVALID) from None

    def _named(self, move: Move) -> str:
        """A move as this policy would write it."""
        return f"Move.{move.name}" if self._takes is Situation else f"{Action.of(move)} ({move})"

    def _choices(self, situation: Situation) -> str:
        """The legal moves, in a sentence."""
        return f"Choose from: {', '.join(map(self._named, situation.moves))}."


def _failure(situation: Situation, fault: str, advice: str, code: Cause) -> PolicyError:
    """The error for what a policy did in a situation."""
    error = PolicyError(f"The policy {fault} on {_described(situation)}. {advice}".strip(), code)
    error.situation = situation
    return error


def _described(situation: Situation) -> str:
    """A hand in words, such as: 10 6 (hard 16) against 10, after a split."""
    hand, from_split = situation.hand, situation.hands > 1
    name = hand_name(hand, from_split=from_split).lower()
    words = [f"{' '.join(map(card_name, hand))} ({name}) against {card_name(situation.up)}"]
    if from_split:
        words.append(f"after a split to {situation.hands} hands")
    if situation.is_insurance:
        words.append("when offered insurance")
    if Move.PLAY_ON in situation.moves:
        words.append("when offered early surrender")
    return ", ".join(words)
