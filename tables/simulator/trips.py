"""A trip to the tables, and what became of many such trips that were dealt in full."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tables.coach.ramps import MOST_UNITS
from tables.engine.errors import Cause, RefusalError

USUAL_PACE, USUAL_CONFIDENCE = 100, 0.9
MOST_TRIP_ROUNDS = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Trip:
    """A bankroll in units, and some hours of play at `pace` rounds an hour.

    The bankrolls needed and the suggested ramp are for this `risk` of ruin. That ramp bets 1 to
    `spread` units. `goal` is a win to aim for, by default as much again as the bankroll, and
    `confidence` is the chance with which the player wants to be ahead.
    """

    bankroll: float
    hours: float = 10
    pace: int = USUAL_PACE
    risk: float = 0.05
    spread: int = 12
    goal: float | None = None
    confidence: float = USUAL_CONFIDENCE

    def __post_init__(self) -> None:
        """Refuse a trip that makes no sense."""
        if not self.bankroll >= 1:
            raise RefusalError("The bankroll must cover a bet of one unit.", Cause.INVALID)
        if not (self.pace > 0 and 1 <= self.hours * self.pace <= MOST_TRIP_ROUNDS):
            raise RefusalError(
                f"A trip must last 1 to {MOST_TRIP_ROUNDS:,} rounds, and {self.hours:,g} hours at "
                f"{self.pace:,} rounds an hour make {self.hours * self.pace:,.0f}.",
                Cause.INVALID,
            )
        if not 0 < self.risk < 1:
            raise RefusalError("The risk of ruin must be above 0% and below 100%.", Cause.INVALID)
        if self.goal is not None and not self.goal > 0:
            raise RefusalError("The goal must be a win above 0.", Cause.INVALID)
        check_confidence(self.confidence)
        if not 1 <= self.spread <= MOST_UNITS:
            raise RefusalError(
                f"A suggested ramp's largest bet must be 1 to {MOST_UNITS} units.", Cause.INVALID
            )

    @property
    def rounds(self) -> int:
        """How many rounds are dealt in the trip."""
        return round(self.hours * self.pace)


def check_confidence(confidence: float) -> None:
    """Refuse a chance of being ahead that needs no time, or that no time would bring."""
    if not 0.5 < confidence < 1:
        raise RefusalError(
            "The chance of being ahead must be above 50% and below 100%.", Cause.INVALID
        )


class TripEnding(NamedTuple):
    """The shares of trips that end ahead, behind and ruined. Nine in ten win `low` to `high`."""

    ahead: float
    behind: float
    ruined: float
    low: float
    high: float


@dataclass(frozen=True, slots=True, kw_only=True)
class DealtTrips:
    """Of so many `trips`, the shares that ended ahead, ended behind, and lost the whole bankroll.

    The lists hold the win so far, at even steps from the start to the end. Nine trips in ten lie
    between `low` and `high`, and `samples` are the first few trips. `bankroll_needed` is the
    least with which no more than the trip's accepted risk of them are ruined. A stored run may
    lack it.
    """

    trips: int
    ahead: float
    behind: float
    ruined: float
    low: list[float]
    middle: list[float]
    high: list[float]
    samples: list[list[float]]
    bankroll_needed: float | None = None

    @property
    def ending(self) -> TripEnding:
        """How the trips ended."""
        return TripEnding(self.ahead, self.behind, self.ruined, self.low[-1], self.high[-1])

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        return asdict(self)

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "DealtTrips":
        """Read back the stored form."""
        return DealtTrips(**stored)
