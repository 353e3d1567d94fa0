"""What a result means for one bankroll and one trip."""

from dataclasses import dataclass
from functools import cached_property

from tables.simulator.bankroll import bankroll_for, risk_of_ruin, trip_bankroll_for
from tables.simulator.results import Result
from tables.simulator.suggestion import suggest
from tables.simulator.trips import DealtTrips, Trip

# Fewer ruined trips than this say too little about the bankroll for so small a risk.
FEWEST_RUINED = 10


@dataclass(frozen=True)
class Forecast:
    """A result, a trip, and the trips that were `dealt` in full, if any were.

    `dealt_suggested` holds the same trips, bet by the suggested ramp. The formula stands in for
    trips that were not dealt.
    """

    result: Result
    trip: Trip
    dealt: DealtTrips | None = None
    dealt_suggested: DealtTrips | None = None

    @property
    def trip_risk(self) -> float:
        """The chance of losing the whole bankroll during the trip."""
        if self.dealt:
            return self.dealt.ruined
        result, trip = self.result, self.trip
        return risk_of_ruin(result.mean, result.standard_deviation, trip.bankroll, trip.rounds)

    @property
    def trip_bankroll(self) -> float:
        """The bankroll at which the trip's risk is the one that the player accepts."""
        result, trip, dealt = self.result, self.trip, self.dealt
        formula = trip_bankroll_for(result.mean, result.standard_deviation, trip.risk, trip.rounds)
        if not (dealt and dealt.bankroll_needed):
            return formula
        is_sure = trip.risk * dealt.trips >= FEWEST_RUINED
        return dealt.bankroll_needed if is_sure else max(dealt.bankroll_needed, formula)

    @property
    def lifetime_risk(self) -> float:
        """The chance of losing the whole bankroll, for a player who never stops or resizes bets."""
        ever = risk_of_ruin(self.result.mean, self.result.standard_deviation, self.trip.bankroll)
        return max(ever, self.trip_risk)

    @property
    def bankroll_needed(self) -> float | None:
        """The bankroll at which the lifetime risk is the one that the player accepts."""
        ever = bankroll_for(self.result.mean, self.result.standard_deviation, self.trip.risk)
        return ever and max(ever, self.trip_bankroll)

    @cached_property
    def suggested(self) -> "Forecast | None":
        """The forecast with the suggested ramp, if any ramp wins."""
        result = suggest(self.result, self.trip)
        return Forecast(result, self.trip, self.dealt_suggested) if result else None
