"""The figures of a player on several boxes, and of counts other than Hi-Lo."""

import json
from dataclasses import replace
from functools import cache
from math import sqrt
from statistics import fmean, pstdev

import pytest

from tables.engine import STRIP, RefusalError, vary
from tables.simulator import (
    HI_LO,
    Forecast,
    Martingale,
    Plan,
    Ramp,
    Result,
    Trip,
    deal_trips,
    parse_system,
    simulate,
    wording,
)
from tables.simulator.dealing import _RUN, _TRIPS, KernelRunner
from tables.simulator.plan import EVERY_COUNT

BY_COUNT = Plan(count=HI_LO, betting=Ramp.parse("-3:0,-2:1,2:3x2,4:5x3"))
DOLLARS = wording.Units(10)


@cache
def run(plan, rounds=10_000_000):
    return simulate(plan, rounds, seed=1)


@pytest.mark.parametrize("boxes", [1, 2, 3])
def test_the_variance_is_the_published_one(boxes):
    # Wizard of Odds, "Variance in Blackjack": 1.303 for a box, and a covariance of 0.479.
    plan = Plan(rules=vary(STRIP, ["resplit_aces=yes"]), betting=Ramp.of({0: 1}, {0: boxes}))
    result, published = run(plan, 4_000_000), sqrt(boxes * 1.303 + boxes * (boxes - 1) * 0.479)
    assert result.standard_deviation == pytest.approx(published, rel=0.01)
    assert result.average_bet == boxes
    assert result.edge == pytest.approx(-0.003, abs=0.0015)


@pytest.mark.parametrize("plan", [BY_COUNT, Plan(betting=Martingale(10, boxes=2))])
def test_the_figures_are_those_of_betting_each_box_round_by_round(plan):
    counts, results, _ = KernelRunner(plan).deal(5000, [_RUN, 0, 9])
    stakes, wins, doubled = [], [], 1
    for count, won in zip((counts.astype(int) - 50).tolist(), results.tolist(), strict=True):
        bet = plan.bet_at(count) if plan.count else doubled
        stakes.append(bet * plan.boxes_at(count))
        wins.append(bet * won / 10)
        doubled = 1 if won > 0 else min(2 * doubled, 10) if won else doubled
    result = simulate(plan, 5000, seed=9)
    assert (result.mean, result.standard_deviation) == pytest.approx((fmean(wins), pstdev(wins)))
    assert result.average_bet == pytest.approx(fmean(filter(None, stakes)))
    assert result.edge == pytest.approx(sum(wins) / sum(stakes))
    stored_plan, stored = json.loads(json.dumps([plan.to_json(), result.to_json()]))
    assert Result.from_json(Plan.from_json(stored_plan), stored) == result


def test_a_counts_edge_and_margin_are_for_each_unit_bet():
    one, three = (run(Plan(betting=Ramp.of({0: 1}, {0: n})), 4_000_000).by_count for n in (1, 3))
    for count in (-4, 0, 4):
        assert three[count].edge == pytest.approx(one[count].edge, abs=2 * one[count].margin)
        swing = three[count].margin * sqrt(three[count].rounds) / 1.96
        assert swing == pytest.approx(2.6 / 3, rel=0.03)


def test_a_run_that_the_second_release_stored_is_read_as_one_box():
    stored = {
        key: value for key, value in Plan().to_json().items() if key not in ("boxes", "indices")
    }
    rows = {"seed": 1, "seconds": 1, "by_count": [[0, 100, -50, 13000]], "by_losses": []}
    result = Result.from_json(Plan.from_json(stored), rows)
    assert (result.average_bet, result.edge, result.by_count[0].edge) == (1, -0.05, -0.05)
    assert Plan.from_json(stored | {"ramp": None, "martingale_limit": 8}).betting == Martingale(
        8, 1
    )


def test_a_bankroll_short_of_several_bets_is_spread_over_the_boxes():
    plan, trip = Plan(betting=Ramp.parse("0:4x3")), Trip(bankroll=9, hours=0.01)
    results = KernelRunner(plan).deal(500, [_TRIPS, 0, 1]).results.tolist()
    wins = [max(3 * won / 10, -9) for won in results]
    dealt = deal_trips(plan, trip, seed=1, how_many=500)
    assert [sample[-1] for sample in dealt.samples] == pytest.approx(wins[:8])
    assert dealt.ruined == fmean(9 + win < 4 for win in wins) > 0.2


def test_the_suggested_ramp_keeps_the_runs_boxes_and_the_counts_that_it_sits_out():
    result = run(BY_COUNT)
    better = Forecast(result, Trip(bankroll=2000, spread=40)).suggested
    plan = better.result.plan
    assert not plan.needs_new_deal(BY_COUNT)
    assert [n for n in EVERY_COUNT if not plan.bet_at(n)] == list(range(-50, -2))
    assert better.lifetime_risk <= 0.05
    assert better.result.score > result.score
    assert better.result == run(plan)


def test_other_boxes_cannot_be_priced_from_a_run():
    with pytest.raises(RefusalError, match="needs a new deal"):
        run(BY_COUNT).with_ramp(Ramp.parse("1:1,2:4"))


def test_the_boxes_are_named_with_each_bet():
    assert wording.ramp_in_words(replace(BY_COUNT, sit_out_below=3), DOLLARS) == (
        "+2 or less: Sit out; +3: 2 boxes of $30; +4 or more: 3 boxes of $50"
    )
    lines = {line.label: line.bet for line in wording.count_lines(run(BY_COUNT), DOLLARS)}
    assert (lines["0"], lines["+2"]) == ("$10", "2 boxes of $30")


def test_tags_that_run_backward_are_suggested_a_ramp_that_falls():
    plan = Plan(count=parse_system("1,-1,-1,-1,-1,-1,0,0,0,1"))
    ramp = Forecast(run(plan), Trip(bankroll=5000)).suggested.result.plan.betting
    assert (ramp.bet(-8), ramp.bet(0), ramp.bet(8)) == (12, 1, 1)


def test_kos_computed_indices_gain():
    plan = Plan(count=parse_system("ko"), betting=Ramp.parse("-5:1,-4:4,0:8,4:12"))
    plain, deviating = (run(replace(plan, deviations=n), 30_000_000) for n in (0, 18))
    assert deviating.mean > plain.mean + deviating.margin > 0.005


def test_a_side_count_of_aces_bets_better():
    counts = [parse_system("hiopt1"), parse_system("hiopt1+aces")]
    # With flat bets and no deviations, both are dealt the same rounds.
    plain, aces = (run(Plan(count=count), 20_000_000) for count in counts)
    assert plain.mean == pytest.approx(aces.mean)
    ramp = Ramp.parse("1-12")
    assert aces.with_ramp(ramp).desirability > plain.with_ramp(ramp).desirability + 0.2
