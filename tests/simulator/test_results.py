import doctest
import json
from dataclasses import replace
from functools import cache
from importlib import import_module
from statistics import fmean, pstdev

import pytest

from tables.coach.systems import HI_LO, Rounding
from tables.engine.errors import RefusalError
from tables.engine.rules import STRIP
from tables.engine.variations import vary
from tables.simulator import (
    Forecast,
    Martingale,
    Plan,
    Ramp,
    Result,
    TableLimits,
    Trip,
    deal_trips,
    estimates,
    risk_of_ruin,
    simulate,
    wording,
)
from tables.simulator.dealing import _RUN, KernelRunner

NO_CAP = Ramp.of({true: 1 + 2 * true for true in range(51)})
COUNTER = Plan(count=HI_LO, betting=NO_CAP, rounding=Rounding.NEAREST)
DOLLARS = wording.Units(10)


@cache
def long_run(plan):
    return simulate(plan, 40_000_000, seed=1)


# Each from 200 million rounds of FreeBJ 1.1.3 (github.com/kevin-lesenechal/freebj).
@pytest.mark.parametrize(
    ("plan", "mean", "within", "deviation"),
    [
        (Plan(), -0.00371, 0.0005, 1.137),
        (Plan(rules=STRIP.adjusted(hole_card=False, surrender=False)), -0.00534, 0.0005, 1.135),
        (COUNTER, 0.0217, 0.00217, 4.34),
    ],
    ids=["flat", "no hole card", "counting"],
)
def test_results_match_another_simulators(plan, mean, within, deviation):
    result = long_run(plan)
    assert result.mean == pytest.approx(mean, abs=within)
    assert result.standard_deviation == pytest.approx(deviation, rel=0.02)


@pytest.mark.parametrize("module", ["", ".risk", ".running"])
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(import_module(f"tables.simulator{module}"))
    assert (failed, tried > 0) == (0, True)


def test_a_seed_gives_one_result_on_any_number_of_threads():
    plan = Plan(betting=Martingale(64))
    one, *others = (simulate(plan, 1_700_001, seed=3, threads=n) for n in (1, 2, 5))
    assert one.rounds == 1_700_001
    assert others == [one, one]
    assert simulate(plan, 1_700_001, seed=4).mean != one.mean
    assert Result.from_json(plan, json.loads(json.dumps(one.to_json()))) == one


def test_estimates_sharpen(monkeypatch):
    monkeypatch.setattr("tables.simulator.dealing.ESTIMATE_SECONDS", -1)
    margins = [each.margin for each in estimates(Plan(), 2_000_000, seed=1)]
    assert margins[-1] == pytest.approx(margins[0] / 2, rel=0.01)


def test_the_standard_error_is_how_far_runs_differ():
    dealer = KernelRunner(COUNTER)
    runs = [next(dealer.estimates(20_000, seed, 1)) for seed in range(400)]
    claimed = fmean(run.standard_error for run in runs)
    assert pstdev(run.mean for run in runs) == pytest.approx(claimed, rel=0.1)


@pytest.mark.parametrize(
    "plan",
    [
        Plan(betting=Martingale(10)),
        Plan(count=HI_LO, betting=Ramp.parse("1:1,3:2.5"), sit_out_below=-1),
    ],
    ids=["Martingale", "ramp"],
)
def test_the_figures_are_those_of_betting_round_by_round(plan):
    counts, results, _ = KernelRunner(plan).deal(5000, [_RUN, 0, 9])
    bets, doubled = [], 1
    for true, won in zip(counts.astype(int) - 50, results, strict=True):
        bets.append((true >= -1) * (2.5 if true >= 3 else 1) if plan.count else doubled)
        doubled = 1 if won > 0 else min(2 * doubled, 10) if won else doubled
    wins = [bet * won / 10 for bet, won in zip(bets, results.tolist(), strict=True)]
    result = simulate(plan, 5000, seed=9)
    assert result.mean == pytest.approx(fmean(wins))
    assert result.standard_deviation == pytest.approx(pstdev(wins))
    assert result.average_bet == pytest.approx(fmean(filter(None, bets)))
    assert result.edge == pytest.approx(sum(wins) / sum(bets))


def test_deviations_and_sitting_out_each_gain():
    plain = Plan(count=HI_LO, betting=Ramp.parse("1:1,2:4,3:8"))
    deviating = Plan(count=HI_LO, betting=plain.betting, deviations=18)
    leaving = Plan(count=HI_LO, betting=plain.betting, sit_out_below=0)
    usual, *better = (simulate(plan, 15_000_000, seed=2) for plan in (plain, deviating, leaving))
    assert all(each.mean > usual.mean + 0.001 for each in better)


@pytest.mark.parametrize(
    ("plan", "bankroll", "hours", "trips"),
    [(Plan(), 40, 10, 8000), (COUNTER, 150, 20, 5000), (COUNTER, 300, 200, 1000)],
)
def test_a_trips_risk_of_ruin_agrees_with_simulated_bankrolls(plan, bankroll, hours, trips):
    trip = Trip(bankroll=bankroll, hours=hours)
    dealt = deal_trips(plan, trip, seed=1, how_many=trips)
    assert 0.2 < dealt.ruined < 0.5
    assert Forecast(long_run(plan), trip).trip_risk == pytest.approx(dealt.ruined, abs=0.035)
    assert dealt.low[-1] == pytest.approx(-bankroll, abs=1)


def test_the_lifetime_risk_of_ruin_agrees_with_simulated_bankrolls():
    # With this much edge, a bankroll that has lasted the trip is almost safe for good.
    plan = Plan(rules=vary(STRIP, ["decks=1", "early_surrender=any"]), count=HI_LO, sit_out_below=1)
    trip = Trip(bankroll=20, hours=200)
    dealt = deal_trips(plan, trip, seed=1, how_many=1500)
    risk = Forecast(simulate(plan, 10_000_000, seed=1), trip).lifetime_risk
    assert 0.2 < risk < 0.6
    assert risk == pytest.approx(dealt.ruined, abs=0.035)


def test_the_risk_of_ruin_is_a_chance_at_any_extreme():
    assert risk_of_ruin(-0.02, 1.1, 10**9, 1000) == 0
    assert risk_of_ruin(-0.5, 1.1, 2000, 100_000) == 1
    assert 0.5 < risk_of_ruin(-0.5, 1.1, 2000, 4000) < 0.51
    assert risk_of_ruin(0.02, 4, 500, 10**9) == pytest.approx(risk_of_ruin(0.02, 4, 500))


def test_the_martingale_wins_most_short_trips_and_loses_more_than_flat_bets():
    plan, trip = Plan(betting=Martingale.at_table(STRIP)), Trip(bankroll=200, hours=1)
    forecast = Forecast(long_run(plan), trip, deal_trips(plan, trip, seed=1))
    assert forecast.result.mean < 2 * long_run(Plan()).mean
    assert forecast.trip_risk == forecast.dealt.ruined > 0.1
    assert forecast.lifetime_risk == 1
    sentence = wording.verdict(forecast.result, 100, DOLLARS, forecast.dealt)
    assert sentence.startswith("You lose about $")
    assert sentence.endswith(f"ahead, and {forecast.dealt.ruined:.0%} lose everything.")


def test_a_suggested_ramp_keeps_to_the_risk_and_grows_with_the_bankroll():
    wins = []
    for bankroll in (1100, 5000):
        better = Forecast(long_run(COUNTER), Trip(bankroll=bankroll, spread=30)).suggested
        ramp = better.result.plan.betting
        assert better.lifetime_risk <= 0.05
        assert ramp.bet(-5) == 1 < ramp.largest <= 30
        wins.append(better.result.mean)
    assert 0 < wins[0] < wins[1]
    small = Forecast(long_run(COUNTER), Trip(bankroll=100))
    assert wording.suggestion(small, DOLLARS).startswith("No ramp with bets from $10 to $120")


@pytest.mark.parametrize(("limits", "ends"), [((0, 20.5), (1, 20)), ((1.5, 40), (2, 30))])
def test_a_suggested_ramp_keeps_to_the_tables_limits(limits, ends):
    held = replace(long_run(COUNTER), plan=replace(COUNTER, limits=TableLimits(*limits)))
    ramp = Forecast(held, Trip(bankroll=10**5, spread=30)).suggested.result.plan.betting
    assert (ramp.smallest, ramp.largest) == ends


def test_no_ramp_is_suggested_against_a_shuffling_machine():
    rules = vary(STRIP, ["shuffle_point=every_round"])
    result = simulate(Plan(rules=rules, count=HI_LO), 3_000_000, seed=1)
    assert list(result.by_count) == [0]
    assert Forecast(result, Trip(bankroll=10**6)).suggested is None


def test_a_short_run_claims_neither_a_win_nor_a_loss():
    result = simulate(COUNTER, 1000, seed=1)
    assert wording.verdict(result, 100, DOLLARS).startswith("This is too close to call")
    risks = {
        name: value
        for name, value, _ in wording.lifetime(Forecast(result, Trip(bankroll=9)), DOLLARS)
    }
    assert risks["Lifetime risk of ruin"] == "Unknown"


def test_the_table_of_counts_holds_every_round():
    lines = list(wording.count_lines(long_run(COUNTER), DOLLARS))
    assert sum(line.share for line in lines) == pytest.approx(1)
    assert (lines[0].label[-7:], lines[-1].label[-7:]) == ("or less", "or more")
    edges = [line.sums.edge for line in lines if line.share > 0.03]
    assert edges == sorted(edges)


def test_a_ramp_is_shown_with_the_counts_that_are_sat_out():
    plan = Plan(count=HI_LO, betting=Ramp.parse("1:1,2:4,3:8"), sit_out_below=-1)
    assert [step[:2] for step in wording.ramp_steps(plan, DOLLARS)] == [
        ("−2 or less", "Sit out"),
        ("−1 to +1", "$10"),
        ("+2", "$40"),
        ("+3 or more", "$80"),
    ]


def test_a_ramp_that_is_always_sat_out_is_refused():
    with pytest.raises(RefusalError, match="only at counts that you sit out"):
        Plan(count=HI_LO, betting=Ramp.parse("0:1,3:0"), sit_out_below=3)
