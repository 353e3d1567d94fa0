"""The simulator: what a way of playing wins or loses, and what that means for a bankroll.

It never imports Django, and importing it loads neither NumPy nor numba. Amounts are in units.

>>> plan = Plan(count=HI_LO, betting=Ramp.parse("1:1, 2:4, 3:8, 4:12"))
>>> result = simulate(plan, 10_000_000, seed=1)
>>> 0.005 < result.mean < 0.02, round(result.standard_deviation)
(True, 4)
>>> forecast = Forecast(result, Trip(bankroll=1000, hours=20))
>>> 0 < forecast.trip_risk < forecast.lifetime_risk < 1
True
"""

from tables.coach.count_text import parse_system
from tables.coach.own_system import IndexEdits
from tables.coach.ramps import Ramp
from tables.coach.systems import HI_LO, SYSTEMS, CountSystem, Rounding
from tables.simulator.forecast import Forecast
from tables.simulator.plan import ALL_DEVIATIONS, Martingale, Plan, TableLimits
from tables.simulator.results import Result
from tables.simulator.risk import bankroll_for, risk_of_ruin
from tables.simulator.running import SimulatorUnavailableError, deal_trips, estimates, simulate
from tables.simulator.trips import DealtTrips, Trip, TripEnding

__all__ = [
    "ALL_DEVIATIONS",
    "HI_LO",
    "SYSTEMS",
    "CountSystem",
    "DealtTrips",
    "Forecast",
    "IndexEdits",
    "Martingale",
    "Plan",
    "Ramp",
    "Result",
    "Rounding",
    "SimulatorUnavailableError",
    "TableLimits",
    "Trip",
    "TripEnding",
    "bankroll_for",
    "deal_trips",
    "estimates",
    "parse_system",
    "risk_of_ruin",
    "simulate",
]
