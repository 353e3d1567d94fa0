"""What a visitor asks the simulator for."""

from collections.abc import Mapping
from dataclasses import asdict
from enum import StrEnum
from typing import Any, NamedTuple

from tables.simulator.plan import Plan
from tables.simulator.trips import Trip


class Method(StrEnum):
    """A way of betting."""

    FLAT = "flat"
    COUNT = "count"
    MARTINGALE = "martingale"


class Order(NamedTuple):
    """So many rounds of a plan from a seed, and a trip on which a unit is worth `unit` dollars."""

    plan: Plan
    trip: Trip
    unit: float
    rounds: int
    seed: int

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        return self._asdict() | {"plan": self.plan.to_json(), "trip": asdict(self.trip)}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Order":
        """Read back the stored form."""
        parts = {"plan": Plan.from_json(stored["plan"]), "trip": Trip(**stored["trip"])}
        return Order(**{**stored, **parts})
