"""Running a simulation. numba is loaded here, and only when rounds are asked for."""

import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tables.coach.own_system import NO_EDITS
from tables.engine.errors import Cause, RefusalError
from tables.simulator.forecast import Forecast
from tables.simulator.plan import Plan
from tables.simulator.results import Result
from tables.simulator.trips import DealtTrips, Trip

if TYPE_CHECKING:
    from tables.simulator.dealing import KernelRunner

MOST_ROUNDS = 10**12
MOST_THREADS = 256
# Unless a number of trips is asked for, they take about this many rounds in all.
TRIP_BUDGET = 20_000_000
FEWEST_TRIPS, MOST_TRIPS = 500, 10_000
NO_NUMBA = (
    "The simulator needs the Python package numba, which is not installed. "
    "numba has no ready-made build for some machines, such as Intel Macs."
)


class SimulatorUnavailableError(RefusalError):
    """This installation can't run the kernel."""

    code = Cause.NOT_INSTALLED


def check_available() -> None:
    """Refuse if numba is not installed, without loading it."""
    if not find_spec("numba"):
        raise SimulatorUnavailableError(NO_NUMBA)


def new_seed() -> int:
    """A seed for a run that was given none, short enough to type."""
    return secrets.randbelow(10**9)


def simulate(plan: Plan, rounds: int, *, seed: int | None = None, threads: int = 1) -> Result:
    """Deal so many rounds. A seed gives the same result on any number of threads.

    >>> simulate(Plan(), 2_000_000, seed=7) == simulate(Plan(), 2_000_000, seed=7, threads=2)
    True
    """
    return deque(estimates(plan, rounds, seed=seed, threads=threads), maxlen=1).pop()


def estimates(
    plan: Plan, rounds: int, *, seed: int | None = None, threads: int = 1
) -> Iterator[Result]:
    """The result so far, several times a second. The last is what `simulate` returns."""
    if not 1 <= rounds <= MOST_ROUNDS:
        raise RefusalError(f"Simulate 1 to {MOST_ROUNDS:,} rounds, not {rounds:,}.", Cause.INVALID)
    if not 1 <= threads <= MOST_THREADS:
        raise RefusalError(f"Use 1 to {MOST_THREADS} threads, not {threads}.", Cause.INVALID)
    seed = _checked(seed)
    return _kernel_runner(plan).estimates(rounds, seed, threads)


def deal_trips(
    plan: Plan, trip: Trip, *, seed: int | None = None, how_many: int | None = None
) -> DealtTrips:
    """Play a trip many times over, round by round."""
    how_many = how_many or min(max(TRIP_BUDGET // trip.rounds, FEWEST_TRIPS), MOST_TRIPS)
    seed = _checked(seed)
    return _kernel_runner(plan).trips(trip, how_many, seed)


def idle_edits(plan: Plan) -> list[str]:
    """The keys of the edited indices that change nothing, since the plan's player lacks them."""
    check_available()
    from tables.simulator.lookup_tables import deviations_of, insurance_of

    plans = (plan, replace(plan, edits=NO_EDITS))
    indices = (each for one in plans for each in (*deviations_of(one).ranked, insurance_of(one)))
    return sorted(plan.edits.counts.keys() - {index.key for index in indices if index})


def deal_suggested(result: Result, trip: Trip) -> DealtTrips | None:
    """Play a trip many times over by the ramp that a result suggests, if it suggests one."""
    better = Forecast(result, trip).suggested
    return deal_trips(better.result.plan, trip, seed=result.seed) if better else None


def _checked(seed: int | None) -> int:
    """The seed that was given, or a new one."""
    if seed is not None and seed < 0:
        raise RefusalError(f"A seed is a whole number from 0 up, not {seed}.", Cause.INVALID)
    return new_seed() if seed is None else seed


def _kernel_runner(plan: Plan) -> "KernelRunner":
    """Load the kernel, and set it up for a plan."""
    check_available()
    try:
        from tables.simulator.dealing import KernelRunner
    except ImportError as error:
        raise SimulatorUnavailableError(f"The simulator could not load numba: {error}") from error
    return KernelRunner(plan)
