"""What a run's process does. It never imports Django.

The server stores what it says, so that a process of low priority never holds the database's lock.
"""

from collections.abc import Iterator
from typing import Any

from tables.engine.errors import RefusalError
from tables.simulations.order import Order
from tables.simulator.running import (
    SimulatorUnavailableError,
    deal_suggested,
    deal_trips,
    estimates,
)

FINISHED = "finished"


def answer(order: dict[str, Any]) -> Iterator[dict[str, Any] | str]:
    """Deal the trips, the rounds, and the suggested ramp's trips. Yield the run's new columns."""
    plan, trip, _, rounds, seed = Order.from_json(order)
    try:
        trips = deal_trips(plan, trip, seed=seed).to_json()
        yield {"trips_json": trips}
        for result in estimates(plan, rounds, seed=seed):
            yield {"result_json": result.to_json()}
        if suggested := deal_suggested(result, trip):
            yield {"trips_json": trips | {"suggested": suggested.to_json()}}
    except SimulatorUnavailableError as refusal:
        error = refusal.__cause__
        problem = "broken_numba" if error else "no_numba"
        yield {"problem": problem, "problem_detail": str(error or "")}
    except RefusalError as refusal:
        yield {"problem": "other", "problem_detail": str(refusal)}
    yield FINISHED
