"""One run as a process: `python -m tables.simulations.worker`. It never imports Django.

It reads an order as a line of JSON, and writes each change to the run's columns as another. The
server stores those, so that a process of low priority never holds the database's lock.
"""

import json
import os
import signal
import sys
import threading
from typing import Any

from tables.coach.priority import lower_priority
from tables.engine.errors import RefusalError
from tables.simulations.order import Order
from tables.simulator.running import (
    SimulatorUnavailableError,
    deal_suggested,
    deal_trips,
    estimates,
)


def main() -> None:
    """Deal the trips, then the rounds, and last the trips of the suggested ramp."""
    # Once the server has gone, writing to it ends this process quietly.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    lower_priority()
    line = sys.stdin.readline() or sys.exit()
    plan, trip, _, rounds, seed = Order.from_json(json.loads(line))
    threading.Thread(target=_end_with_server, daemon=True).start()
    try:
        trips = deal_trips(plan, trip, seed=seed).to_json()
        _send(trips_json=trips)
        for result in estimates(plan, rounds, seed=seed):
            _send(result_json=result.to_json())
        if suggested := deal_suggested(result, trip):
            _send(trips_json=trips | {"suggested": suggested.to_json()})
    except SimulatorUnavailableError as refusal:
        error = refusal.__cause__
        _send(problem="broken_numba" if error else "no_numba", problem_detail=str(error or ""))
    except RefusalError as refusal:
        _send(problem="other", problem_detail=str(refusal))


def _send(**columns: Any) -> None:
    """Tell the server."""
    print(json.dumps(columns), flush=True)


def _end_with_server() -> None:
    """Exit when the input closes, as it does however the server dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
