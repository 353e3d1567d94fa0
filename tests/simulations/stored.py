"""Finished runs for tests that deal no round."""

import json
import sqlite3
from contextlib import closing
from statistics import NormalDist

from tables.simulations.forms.order import OrderForm
from tables.simulations.models import Run
from tables.simulator import DealtTrips, Martingale, Result
from tables.simulator.results import RoundSums
from tables.strategy.rules_form import RulesForm
from tests.cases import CASES

TRIPS = DealtTrips(
    trips=10_000,
    ahead=0.37,
    behind=0.62,
    ruined=0.23,
    low=[0, -40],
    middle=[0, 1],
    high=[0, 44],
    samples=[[0, 3]],
    bankroll_needed=777,
)


def order_of(**fields):
    rules = RulesForm(fields)
    assert rules.is_valid(), rules.errors
    form = OrderForm(fields, rules.chosen)
    assert form.is_valid(), form.errors
    return form.order()


def finished(edge=-0.004, status="done", **fields):
    """A run whose edge is `edge` at a count of 0, and half a percent more for each point."""
    order, counts = order_of(**fields), NormalDist(0, 2.5)

    def sums(rounds, count):
        return RoundSums(rounds, round(10 * rounds * (edge + 0.005 * count)), 130 * rounds)

    met = {n: round(order.rounds * counts.pdf(n)) for n in range(-14, 15)}
    by_count = {n: sums(rounds, n) for n, rounds in met.items() if rounds}
    is_martingale = isinstance(order.plan.betting, Martingale)
    by_losses = {n: sums(order.rounds // 2, 0) for n in range(2 * is_martingale)}
    result = Result(order.plan, order.seed, by_count, by_losses, 1)
    return Run.objects.create(
        order_json=order.to_json(),
        result_json=result.to_json(),
        trips_json=TRIPS.to_json(),
        status=status,
    )


def of_release_2(**plan):
    with closing(sqlite3.connect(":memory:")) as released:
        released.executescript((CASES / "release_2.sql").read_text(encoding="utf-8"))
        stored = released.execute("SELECT order_json, result_json, trips_json FROM simulations_run")
        order, result, trips = map(json.loads, stored.fetchone())
    order["plan"] |= plan
    return Run.objects.create(order_json=order, result_json=result, trips_json=trips, status="done")
