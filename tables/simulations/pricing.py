"""A stored run under other bets, or for another trip. The run itself never changes."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isclose

from tables.simulations.models import Run
from tables.simulations.order import Order
from tables.simulations.order_text import price_texts, query_of
from tables.simulator.forecast import Forecast
from tables.simulator.plan import EVERY_COUNT, Martingale
from tables.simulator.trips import DealtTrips


@dataclass(frozen=True)
class Pricing:
    """A run, and the order that it is read under."""

    run: Run
    order: Order

    @cached_property
    def changes(self) -> dict[str, str]:
        """The prices that are not the run's own, as an address holds them."""
        own = price_texts(self.run.order)
        return {name: text for name, text in price_texts(self.order).items() if text != own[name]}

    @property
    def query(self) -> str:
        """What follows the run's address, from its question mark."""
        return f"?{query_of(self.changes)}" if self.changes else ""

    @property
    def address(self) -> str:
        """The run's page with these prices."""
        return self.run.get_absolute_url() + self.query

    @property
    def key(self) -> str:
        """What names it in the address of a comparison."""
        return self.run.token + self.query

    @cached_property
    def needs_new_deal(self) -> list[str]:
        """What has changed that the run's rounds can't answer."""
        changed = self.order.plan.needs_new_deal(self.run.order.plan)
        is_martingale = isinstance(self.order.plan.betting, Martingale)
        # No formula suits its rare, huge losses, so it has only the trips that were dealt.
        if is_martingale and not changed and not (self._has_same_trips and self._has_same_risk):
            return ["the Martingale's trip"]
        return changed

    @cached_property
    def forecast(self) -> Forecast | None:
        """What the run's rounds say at these prices, if it has any and they can say."""
        dealt = self.run.forecast
        if not dealt or self.needs_new_deal:
            return None
        result, trip = dealt.result.repriced(self.order.plan), self.order.trip
        # These fields don't bear on which ramp is suggested, or on how its trips went.
        is_same_suggestion = self.changes.keys() <= {"goal", "confidence"}
        suggested = dealt.dealt_suggested if is_same_suggestion else None
        return Forecast(result, trip, self._trips(dealt.dealt), suggested)

    def _trips(self, dealt: DealtTrips | None) -> DealtTrips | None:
        """As much of the dealt trips as still holds."""
        if not (dealt and self._has_same_trips):
            return None
        return dealt if self._has_same_risk else replace(dealt, bankroll_needed=None)

    @property
    def _has_same_risk(self) -> bool:
        """Whether the dealt trips' bankroll was found for this risk."""
        return "risk" not in self.changes

    @property
    def _has_same_trips(self) -> bool:
        """Whether the bets, the bankroll and the rounds, in units, are those that were dealt."""
        (plan, trip, *_), (dealt, dealt_trip, *_) = self.order, self.run.order
        if isinstance(plan.betting, Martingale):
            has_same_bets = plan.betting == dealt.betting
        else:
            has_same_bets = all(isclose(plan.bet_at(n), dealt.bet_at(n)) for n in EVERY_COUNT)
        has_same_bankroll = isclose(trip.bankroll, dealt_trip.bankroll, rel_tol=1e-12)
        return has_same_bets and has_same_bankroll and trip.rounds == dealt_trip.rounds
