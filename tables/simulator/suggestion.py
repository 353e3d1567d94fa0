"""Suggesting a ramp for a bankroll and a risk of ruin."""

from itertools import accumulate, pairwise
from math import ceil, floor

from tables.coach.ramps import Ramp
from tables.simulator.bankroll import bankroll_for
from tables.simulator.limits import TableLimits
from tables.simulator.results import Result
from tables.simulator.trips import Trip

# The edge at a rarer true count is too uncertain to size a bet by.
FEWEST_ROUNDS = 10_000
# Each ramp that is tried is this much steeper than the last.
STEEPER = 1.15


def suggest(result: Result, trip: Trip) -> Result | None:
    """A run's rounds, bet by the ramp that wins the most within the trip's risk of ruin.

    Where every ramp is riskier, it is the safest. Where none clearly wins, there is none.
    """
    tried = map(result.with_ramp, _ramps(result, *bet_range(result.plan.limits, trip.spread)))
    needs = [
        (bankroll, each)
        for each in tried
        if each.is_clear
        and (bankroll := bankroll_for(each.mean, each.standard_deviation, trip.risk))
    ]
    if affordable := [each for bankroll, each in needs if bankroll <= trip.bankroll]:
        return max(affordable, key=lambda each: each.mean)
    return min(needs, key=lambda need: need[0])[1] if needs else None


def bet_range(limits: TableLimits, spread: int) -> tuple[float, float]:
    """A suggested ramp's smallest and largest bets: whole units of the spread that the table takes.

    Where the table takes none of those, both are the nearest bet that it does take.
    """
    low, high = ceil(limits.hold(1)), floor(limits.hold(spread))
    return (low, high) if low <= high else (limits.hold(1), limits.hold(1))


def _ramps(result: Result, least: float, most: float) -> list[Ramp]:
    """Ever steeper ramps of whole units, that bet in step with edge over variance.

    That shape is Kelly's, and gives the most win for a given swing.
    """
    groups = result.by_count
    counts = [true for true in groups if groups[true].rounds >= FEWEST_ROUNDS]
    # The low end of each edge's margin keeps luck at one count from raising its bet.
    sure = [(groups[n].edge - groups[n].margin / 2) / groups[n].mean_square for n in counts]
    shares = list(accumulate(sure, max))
    ramps, scale = [], 1.0
    while counts and scale < 1000 * most:
        bets = [min(max(round(scale * share), least), most) for share in shares]
        rises = [place for place, (low, high) in enumerate(pairwise(bets), 1) if high > low]
        places = [rises[0] - 1, *rises] if rises else []
        ramps.append(Ramp.of({counts[place]: bets[place] for place in places} or {0: bets[0]}))
        scale *= STEEPER
    return list(dict.fromkeys(ramps))
