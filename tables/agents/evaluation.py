"""The judge of policies. NumPy is loaded only when one is judged."""

from collections.abc import Callable
from typing import Any

from tables.agents.mistakes import Evaluation
from tables.agents.observations import CountedObservation, Observation
from tables.agents.policies import CheckedPolicy
from tables.agents.rules import checked_rules
from tables.coach.situation import Situation
from tables.engine.rules import Rules


def evaluate(
    policy: Callable[[Any], object],
    rules: Rules | str = "strip",
    *,
    takes: type[Situation | Observation | CountedObservation] = Situation,
) -> Evaluation:
    """A policy's value on the first round of a full shoe, by enumeration, and its mistakes.

    A policy takes a `Situation` and returns a `Move`. One that `takes` the environment's
    `Observation` or `CountedObservation` returns an action. It is asked once about each that it
    can reach, and is held to that answer. If it raises or gives no legal move, so does this, with
    a `PolicyError`.

    >>> from tables.agents.observations import Action
    >>> def like_the_dealer(shown):
    ...     if Action.DECLINE in shown.actions:
    ...         return Action.DECLINE
    ...     return Action.HIT if shown.total < 17 else Action.STAND
    >>> round(evaluate(like_the_dealer, "strip", takes=Observation).value, 4)
    -0.0568
    """
    from tables.agents.enumeration import judge

    return judge(CheckedPolicy(policy, takes), checked_rules(rules))
