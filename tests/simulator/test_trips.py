"""A trip's risk and bankroll, against the dealt trips."""

from dataclasses import replace
from functools import cache

import pytest

from tables.coach.systems import HI_LO
from tables.simulator import Forecast, Martingale, Plan, Ramp, Trip, deal_trips, simulate, wording
from tables.simulator.export import forecast_json
from tables.simulator.risk import risk_of_ruin
from tables.simulator.running import deal_suggested

COUNTER = Plan(count=HI_LO, betting=Ramp.parse("1:1,2:4,3:8,4:12"), deviations=20)
DOLLARS = wording.Units(25)


@cache
def run(plan):
    return simulate(plan, 10_000_000, seed=1)


def forecast(plan, trip, trips=4000):
    return Forecast(run(plan), trip, deal_trips(plan, trip, seed=1, how_many=trips))


def shown(found):
    figures = [*wording.risks(found, DOLLARS), *wording.lifetime(found, DOLLARS)]
    return {figure.name: figure.value for figure in figures}


def test_a_counters_trip_needs_far_less_than_a_lifetime():
    found = forecast(COUNTER, Trip(bankroll=400, hours=16))
    assert found.trip_bankroll * 25 == pytest.approx(6700, rel=0.05)
    assert found.bankroll_needed > 3 * found.trip_bankroll
    assert shown(found)["Trip bankroll"] == DOLLARS.amount(found.trip_bankroll)
    assert shown(found)["Lifetime bankroll"] == DOLLARS.amount(found.bankroll_needed)


def test_a_losing_game_has_a_bankroll_for_a_trip_and_none_for_life():
    found = forecast(Plan(), Trip(bankroll=100, hours=4))
    figures, formula = forecast_json(found), replace(found, dealt=None).trip_bankroll
    assert figures["trip_bankroll"] == pytest.approx(formula, rel=0.05)
    assert (figures["bankroll_needed"], shown(found)["Lifetime bankroll"]) == (None, "None")


def test_a_short_trips_risk_is_that_of_its_dealt_trips():
    trip = Trip(bankroll=20, hours=0.6)
    found = replace(forecast(COUNTER, trip), dealt_suggested=deal_suggested(run(COUNTER), trip))
    figures = forecast_json(found)
    assert figures["trip_risk"] == figures["dealt_trips"]["ruined"] == pytest.approx(0.28, abs=0.02)
    tried = deal_trips(found.suggested.result.plan, trip, seed=1)
    assert figures["suggested"]["trip_risk"] == tried.ruined


@pytest.mark.parametrize(
    ("plan", "hours", "risk"),
    [
        (COUNTER, 0.6, 0.05),
        (COUNTER, 4, 0.5),
        (Plan(), 0.01, 0.05),
        (Plan(betting=Martingale(64)), 3, 0.1),
    ],
)
def test_the_trips_bankroll_is_the_least_that_keeps_its_dealt_trips_within_the_risk(
    plan, hours, risk
):
    trip = Trip(bankroll=20, hours=hours, risk=risk)
    needed = deal_trips(plan, trip, seed=1, how_many=4000).bankroll_needed
    enough, short = (
        deal_trips(plan, replace(trip, bankroll=bankroll), seed=1, how_many=4000).ruined
        for bankroll in (needed, needed - 1)
    )
    assert enough <= risk < short


def test_a_risk_too_small_for_the_dealt_trips_is_not_understated():
    found = forecast(Plan(), Trip(bankroll=1000, hours=4, risk=0.0001), trips=500)
    mean, deviation = found.result.mean, found.result.standard_deviation
    assert risk_of_ruin(mean, deviation, found.trip_bankroll, 400) <= 0.00010001
    assert shown(found)["Trip risk of ruin"] == "under 0.6%"
