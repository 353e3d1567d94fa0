"""The figures that come from formulas, against dealt play."""

import subprocess
import sys
import time
from dataclasses import replace
from functools import cache

import numba
import numpy as np
import pytest

from tables.engine import STRIP, RefusalError, vary
from tables.simulator import (
    HI_LO,
    Forecast,
    Martingale,
    Plan,
    Ramp,
    TableLimits,
    Trip,
    deal_trips,
    simulate,
    wording,
)
from tables.simulator.dealing import BATCH_ROUNDS, KernelRunner
from tables.simulator.export import forecast_json
from tables.simulator.plan import EVERY_COUNT
from tests.server import ROOT

PLANS = {
    "flat": Plan(),
    "counter": Plan(count=HI_LO, betting=Ramp.parse("1-12")),
    "two boxes": Plan(count=HI_LO, betting=Ramp.parse("1:1,2:3x2,4:8x2")),
}
ROUNDS = 16 * BATCH_ROUNDS
DOLLARS = wording.Units(10)


@cache
def run(plan):
    return simulate(plan, ROUNDS, seed=1)


def rounds_of(plan):
    """Each box's bet, the boxes, and the result, in the very rounds of `run`."""
    runner = KernelRunner(plan)
    batches = [runner.deal(BATCH_ROUNDS, [1, n, 1]) for n in range(ROUNDS // BATCH_ROUNDS)]
    counts, results = (np.concatenate([batch[part] for batch in batches]) for part in (0, 1))
    bets, boxes = (np.array([*map(at, EVERY_COUNT)], float) for at in (plan.bet_at, plan.boxes_at))
    return bets[counts], boxes[counts], results / 10


@numba.njit
def share_reaching(bets, boxes, results, bankroll, goal):
    """Each try starts at a round of its own, or it would start where large bets ended the last."""
    reached = 0
    for start in range(0, len(results), len(results) // 8000):
        left, at = float(bankroll), start
        while 1 <= left < bankroll + goal:
            left += min(bets[at], left / boxes[at]) * results[at]
            at = (at + 1) % len(results)
        reached += left >= 1
    return reached / 8000


def shown(forecast):
    figures = [*wording.risks(forecast, DOLLARS), *wording.lifetime(forecast, DOLLARS)]
    return {figure.name: figure.value for figure in figures}


@pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)
def test_the_chance_of_a_goal_is_that_of_dealt_play(plan):
    rounds = rounds_of(plan)
    for bankroll, goal in [(10, 40), (40, 10), (30, 30), (100, 25), (25, 100), (20, 2), (12, 1)]:
        chance = Forecast(run(plan), Trip(bankroll=bankroll, goal=goal)).goal_chance
        within = 0.03 if goal >= 10 else 0.06
        assert chance == pytest.approx(share_reaching(*rounds, bankroll, goal), abs=within)


def test_a_bankroll_of_a_few_bets_is_given_no_chance_of_a_goal():
    forecast = Forecast(run(PLANS["counter"]), Trip(bankroll=1))
    assert (forecast.goal_chance, shown(forecast)["Chance of the goal"]) == (None, "Unknown")


def test_a_trips_average_result_is_its_rounds_at_the_mean():
    forecast = Forecast(run(PLANS["flat"]), Trip(bankroll=50, hours=8))
    assert shown(forecast)["Average result"] == DOLLARS.win(800 * forecast.result.mean)


def test_sitting_out_reprices_a_run_on_two_boxes_but_betting_on_one_does_not():
    dealt = run(PLANS["two boxes"])
    plan = replace(dealt.plan, betting=Ramp.parse("1:0,4:8x2"))
    leaving = dealt.repriced(plan)
    assert leaving.mean == dealt.repriced(replace(dealt.plan, sit_out_below=4)).mean
    assert "on each of 2 boxes" in wording.play_in_words(plan, DOLLARS)
    with pytest.raises(RefusalError, match="the boxes"):
        leaving.repriced(replace(plan, betting=Ramp.parse("1:1,4:8x2")))


def test_a_step_at_the_furthest_count_is_not_worded_as_every_count():
    words = wording.ramp_in_words(Plan(count=HI_LO, sit_out_below=50), DOLLARS)
    assert words == "+49 or less: Sit out; +50 or more: $10"


@pytest.mark.parametrize("confidence", [0.6, 0.75, 0.9])
def test_after_the_hours_to_be_ahead_that_share_of_dealt_players_is(confidence):
    plan = replace(PLANS["two boxes"], rules=vary(STRIP, ["decks=1"]))
    bets, _, results = rounds_of(plan)
    trip = Trip(bankroll=100, pace=60, confidence=confidence)
    rounds = round(Forecast(run(plan), trip).hours_to_be_ahead * 60)
    wins = (bets * results)[: ROUNDS // rounds * rounds].reshape(-1, rounds).sum(axis=1)
    assert np.mean(wins > 0) == pytest.approx(confidence, abs=0.025)


@pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)
@pytest.mark.parametrize(("hours", "swings"), [(0.5, 0.5), (0.5, 2), (2, 1), (10, 0.5), (10, 3)])
def test_the_model_of_a_trip_stands_in_for_dealt_trips(plan, hours, swings):
    swing = run(plan).standard_deviation * (100 * hours) ** 0.5
    model = Forecast(run(plan), trip := Trip(bankroll=round(swings * swing), hours=hours))
    dealt = replace(model, dealt=deal_trips(plan, trip, seed=2, how_many=round(8000 / hours**0.3)))
    assert model.ending[:3] == pytest.approx(dealt.ending[:3], abs=0.035)
    assert model.ending[3:] == pytest.approx(dealt.ending[3:], abs=0.2 * swing)
    assert model.trip_bankroll == pytest.approx(dealt.trip_bankroll, rel=0.07)
    median = model.model.percentile(trip.bankroll, 0.5)
    assert median == pytest.approx(dealt.dealt.middle[-1], abs=0.25 * swing)


def test_a_repriced_run_is_worded_from_the_model():
    forecast = Forecast(run(PLANS["counter"]), Trip(bankroll=300))
    assert shown(forecast)["Trips that end ahead"] == wording.chance(forecast.ending.ahead)
    assert shown(forecast)["Likely range"].startswith("−$1,")
    sentence = wording.verdict(forecast.result, 100, DOLLARS, forecast.ending)
    assert sentence.endswith(f"yet {forecast.ending.behind:.0%} of trips end behind.")


def test_a_bankroll_below_the_smallest_bet_is_ruined_in_both():
    plan, trip = Plan(betting=Ramp.parse("0:5"), limits=TableLimits(5)), Trip(bankroll=4, hours=1)
    dealt = deal_trips(plan, trip, seed=1, how_many=500)
    assert Forecast(run(Plan()).repriced(plan), trip).ending == dealt.ending == (0, 0, 1, 0, 0)


@pytest.mark.parametrize("rounds", [1, 3, 200])
@pytest.mark.parametrize("plan", [*PLANS.values(), Plan(count=HI_LO, sit_out_below=6)])
def test_the_model_gives_chances_at_any_extreme(plan, rounds):
    for seed, (bankroll, hours) in enumerate([(1, 0.01), (1, 1000), (10**9, 0.01), (10**9, 1000)]):
        trip = Trip(bankroll=bankroll, hours=hours)
        forecast = Forecast(simulate(plan, rounds, seed=seed), trip)
        chances = [*forecast.ending[:3], forecast.lifetime_risk]
        chances += [forecast.goal_chance] * (bankroll > 1)
        assert all(-1e-9 <= chance <= 1 + 1e-9 for chance in chances)
        assert -bankroll <= forecast.ending.low <= forecast.ending.high
        assert forecast.trip_bankroll >= 1
        assert "nan" not in str(shown(forecast))


def test_no_formula_gives_a_number_for_the_martingale():
    plan = Plan(rules=vary(STRIP, ["decks=1", "early_surrender=any"]), betting=Martingale(16))
    forecast = Forecast(run(plan), Trip(bankroll=100))
    assert forecast.result.is_clear
    assert forecast.result.mean > 0
    modelled = {value for name, value in shown(forecast).items() if name != "Average result"}
    assert modelled == {"Unknown"}
    figures = forecast_json(forecast)
    assert {figures[key] for key in ("trip_risk", "lifetime_risk", "goal_chance")} == {None}


def test_a_short_run_has_no_score_and_no_hours_and_a_losing_game_is_never_ahead():
    short = Forecast(simulate(PLANS["counter"], 1000, seed=1), Trip(bankroll=100))
    assert (short.hours_to_be_ahead, shown(short)["Hours to be ahead"]) == (None, "Unknown")
    assert next(wording.rankings(short.result)).value == "Unknown"
    losing = Forecast(run(Plan()), Trip(bankroll=100))
    assert (shown(losing)["Hours to be ahead"], losing.result.score) == ("Never", None)


def test_score_is_the_win_in_100_rounds_of_10000_dollars_at_kellys_risk():
    result = run(PLANS["counter"])
    unit = 10_000 * result.mean / result.standard_deviation**2
    assert result.score == pytest.approx(100 * result.mean * unit)
    risk = Forecast(result, Trip(bankroll=10_000 / unit)).lifetime_risk
    assert risk == pytest.approx(0.135, abs=0.001)


def test_a_run_is_repriced_in_moments_and_without_numpy():
    def seconds():
        began = time.thread_time()
        forecast = Forecast(replace(run(PLANS["two boxes"])), Trip(bankroll=1000, spread=100))
        assert shown(forecast)
        assert wording.suggestion(forecast, DOLLARS)
        return time.thread_time() - began

    assert min(seconds() for _ in range(4)) < 0.1
    script = "import sys, tables.simulator.wording; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
