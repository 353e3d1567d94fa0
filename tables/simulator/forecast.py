"""What a result means for one bankroll and one trip."""

from dataclasses import dataclass
from functools import cached_property

from tables.simulator.bankroll import bankroll_for, risk_of_ruin
from tables.simulator.plan import Martingale
from tables.simulator.results import Result
from tables.simulator.suggestion import suggest
from tables.simulator.trips import DealtTrips, Trip


@dataclass(frozen=True)
class Forecast:
    """A result, a trip, and the trips that were `dealt` in full, if any were."""

    result: Result
    trip: Trip
    dealt: DealtTrips | None = None

    @property
    def trip_risk(self) -> float:
        """The chance of losing the whole bankroll during the trip."""
        result = self.result
        # The formula needs bets that ignore past results, and the Martingale's never do.
        if self.dealt and isinstance(result.plan.betting, Martingale):
            return self.dealt.ruined
        deviation = result.standard_deviation
        return risk_of_ruin(result.mean, deviation, self.trip.bankroll, self.trip.rounds)

    @property
    def lifetime_risk(self) -> float:
        """The chance of losing the whole bankroll, for a player who never stops or resizes bets."""
        ever = risk_of_ruin(self.result.mean, self.result.standard_deviation, self.trip.bankroll)
        return max(ever, self.trip_risk)

    @property
    def bankroll_needed(self) -> float | None:
        """The bankroll at which the lifetime risk is the one that the player accepts."""
        return bankroll_for(self.result.mean, self.result.standard_deviation, self.trip.risk)

    @cached_property
    def suggested(self) -> "Forecast | None":
        """The forecast with the suggested ramp, if any ramp wins."""
        result = suggest(self.result, self.trip)
        return Forecast(result, self.trip) if result else None
