"""What a result means for one bankroll and one trip, and the ramp that would suit them."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from math import ceil, floor

from tables.coach.ramps import FLAT, Ramp
from tables.simulator.plan import Plan, TableLimits
from tables.simulator.results import Result
from tables.simulator.risk import bankroll_for, risk_of_ruin
from tables.simulator.trip_model import TripModel
from tables.simulator.trips import DealtTrips, Trip, TripEnding

# Fewer ruined trips than this say too little about the bankroll for so small a risk.
FEWEST_RUINED = 10
# The edge at a rarer count is too uncertain to size a bet by.
FEWEST_ROUNDS = 10_000
# Each ramp that is tried is this much steeper than the last.
STEEPER = 1.15


@dataclass(frozen=True)
class Forecast:
    """A result, a trip, and the trips that were `dealt` in full, if any were.

    `dealt_suggested` holds the same trips, bet by the suggested ramp. A model stands in for
    trips that were not dealt. No formula fits the Martingale, so a figure that needs one is None.
    """

    result: Result
    trip: Trip
    dealt: DealtTrips | None = None
    dealt_suggested: DealtTrips | None = None

    @cached_property
    def model(self) -> TripModel | None:
        """The model of the trip, where the bets don't depend on past results."""
        is_ramp = isinstance(self.result.plan.betting, Ramp)
        return TripModel.of(self.result, self.trip.rounds) if is_ramp else None

    @cached_property
    def ending(self) -> TripEnding | None:
        """How the trip ends: as the dealt trips did, or else by the model."""
        if self.dealt:
            return self.dealt.ending
        return self.model.ending(self.trip.bankroll) if self.model else None

    @property
    def trip_risk(self) -> float | None:
        """The chance of losing the whole bankroll during the trip."""
        if self.dealt:
            return self.dealt.ruined
        return self.model.risk(self.trip.bankroll) if self.model else None

    @cached_property
    def trip_bankroll(self) -> float | None:
        """The bankroll at which the trip's risk is the one that the player accepts."""
        risk, dealt = self.trip.risk, self.dealt
        needed = (dealt and dealt.bankroll_needed) or 0
        if dealt and needed and risk * dealt.trips >= FEWEST_RUINED:
            return needed
        return max(needed, self.model.bankroll_for(risk)) if self.model else None

    @property
    def lifetime_risk(self) -> float | None:
        """The chance of losing the whole bankroll, for a player who never stops or resizes bets."""
        result = self.result
        ever = risk_of_ruin(result.mean, result.standard_deviation, self.trip.bankroll)
        return max(ever, self.trip_risk or 0) if self.model or result.mean < 0 else None

    @property
    def bankroll_needed(self) -> float | None:
        """The bankroll at which the lifetime risk is the one that the player accepts."""
        ever = bankroll_for(self.result.mean, self.result.standard_deviation, self.trip.risk)
        return max(ever, self.trip_bankroll or 0) if ever and self.model else None

    @property
    def goal(self) -> float:
        """The win that the player aims for."""
        return self.trip.goal or self.trip.bankroll

    @property
    def goal_chance(self) -> float | None:
        """The chance of reaching the goal before ruin, for a player who plays on until either."""
        model = self.model
        return model.goal_chance(self.result, self.trip.bankroll, self.goal) if model else None

    @property
    def hours_to_be_ahead(self) -> float | None:
        """The hours after which the player is ahead with the trip's `confidence`, if known."""
        rounds = self.result.rounds_to_be_ahead(self.trip.confidence)
        return rounds and rounds / self.trip.pace

    @cached_property
    def suggested(self) -> "Forecast | None":
        """The forecast with the suggested ramp, if any ramp wins."""
        result = suggest(self.result, self.trip)
        return Forecast(result, self.trip, self.dealt_suggested) if result else None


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
    shares = _kelly_shares(result)
    tried, scale = [], 1.0
    while shares and scale < 1000 * most:
        tried.append(
            tuple(min(max(round(scale * share), least), most) for share in shares.values())
        )
        scale *= STEEPER
    return [_ramp_like(result.plan, list(shares), bets) for bets in dict.fromkeys(tried)]


def _kelly_shares(result: Result) -> dict[int, float]:
    """The share of a bankroll to bet on each box, at each count that came up often enough."""
    groups, plan = result.by_count, result.plan
    usual = [count for count in groups if groups[count].rounds >= FEWEST_ROUNDS]
    shares: dict[int, float] = {}
    # A better count never bets less on as many boxes.
    for boxes, alike in groupby(sorted(usual, reverse=plan.system.runs_backward), plan.boxes_at):
        sums = {count: groups[count] for count in alike}
        # The low end of each edge's margin keeps luck at one count from raising its bet.
        sure = (boxes * (each.edge - each.margin / 2) / each.mean_square for each in sums.values())
        shares |= zip(sums, accumulate(sure, max), strict=True)
    return dict(sorted(shares.items()))


def _ramp_like(plan: Plan, counts: list[int], bets: tuple[float, ...]) -> Ramp:
    """The ramp with these bets from these counts up, that plays and sits out as a plan's does.

    It keeps the boxes at every count, so the rounds that were dealt can price it.
    """
    own = plan.betting if isinstance(plan.betting, Ramp) else FLAT

    def step(count: int) -> tuple[float, int]:
        """The bet and the boxes at a count."""
        bet = bets[max(bisect_right(counts, count) - 1, 0)]
        return own.bet(count) and bet, plan.boxes_at(count)

    may_change = sorted({*counts, *(each.true_count for each in own.steps)})
    changes = [high for low, high in pairwise(may_change) if step(low) != step(high)]
    steps = {count: step(count) for count in ([changes[0] - 1, *changes] if changes else [0])}
    return Ramp.of({n: steps[n][0] for n in steps}, {n: steps[n][1] for n in steps})
