"""Against figures from Eric Farmer's blackjack analyzer."""

import csv
from dataclasses import replace

import pytest

from tables.coach.solver import advise
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, RULE_SETS, STRIP, Payout
from tests.cases import CASES
from tests.coach import chart_for

ROWS = list(csv.DictReader((CASES / "expected_values.csv").read_text().splitlines()))


@pytest.mark.parametrize(("key", "up"), sorted({(row["rules"], row["dealer"]) for row in ROWS}))
def test_every_reference_value_is_matched(key, up):
    for row in (row for row in ROWS if (row["rules"], row["dealer"]) == (key, up)):
        rules = replace(RULE_SETS[key], dealer_hits_soft_17=row["dealer_hits_soft_17"] == "1")
        values = advise(
            typed_situation(rules, hand=row["hand"], dealer=up, seen=row["seen"])
        ).values
        expected = {
            move: pytest.approx(float(row[move]), abs=1e-8)
            for move in (Move.STAND, Move.HIT, Move.DOUBLE)
            if row[move]
        }
        if row["split"]:
            tolerance = 0.02 if row["seen"] else 0.005
            expected[Move.SPLIT] = pytest.approx(float(row["split"]), abs=tolerance)
        if rules.surrender and len(row["hand"].split()) == 2:
            expected[Move.SURRENDER] = -0.5
        assert values == expected, row


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        (CLASSIC, 0.087),
        (CASINO, -0.162),
        (STRIP, 0.330),
        (STRIP.adjusted(dealer_hits_soft_17=True), 0.527),
        (STRIP.adjusted(blackjack_pays=Payout.SIX_TO_FIVE), 1.690),
    ],
)
def test_the_house_edge_is_matched(rules, percent):
    assert 100 * chart_for(rules).house_edge == pytest.approx(percent, abs=0.01)
