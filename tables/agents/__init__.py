"""Blackjack for programs: a Gymnasium environment, and an exact judge of policies.

The names in `__all__` are the supported API. docs/agents.md has examples.

Only the environment needs Gymnasium. Where that is installed it is imported here, because
`gymnasium.make("tables.agents:Blackjack-v0")` counts on this one import to register the name.
"""

import warnings
from contextlib import suppress

from tables.agents.evaluation import evaluate
from tables.agents.frames import observe_frame
from tables.agents.mistakes import Evaluation, PolicyMistake
from tables.agents.observations import Action, Asked, CountedObservation, Observation, observe
from tables.agents.policies import PolicyError

__all__ = [
    "Action",
    "Asked",
    "CountedObservation",
    "Evaluation",
    "Observation",
    "PolicyError",
    "PolicyMistake",
    "evaluate",
    "observe",
    "observe_frame",
]

with suppress(ImportError):
    import gymnasium

    gymnasium.register("Blackjack-v0", entry_point="tables.agents.environment:BlackjackEnv")
    # Gymnasium takes its own Blackjack-v1 for a later version of this one, and advises a change.
    warnings.filterwarnings("ignore", ".*The environment Blackjack-v0 is out of date")
