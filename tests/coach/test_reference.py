"""Against figures from Eric Farmer's blackjack analyzer."""

import csv
from dataclasses import replace

import pytest

from tables.coach.solver import advise
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, EUROPEAN, LONDON, RULE_SETS, STRIP, VEGAS, Payout
from tables.engine.variations import vary
from tests.cases import CASES
from tests.solved import chart_for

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


def test_every_reference_value_under_the_rules_of_real_casinos_is_matched():
    rows = list(csv.DictReader((CASES / "variation_values.csv").read_text().splitlines()))
    assert len(rows) == 246
    for row in rows:
        cards = {name: row[name] for name in ("hand", "dealer", "seen")}
        values = advise(typed_situation(vary(STRIP, row["changes"].split()), **cards)).values
        for move in filter(row.get, (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT)):
            tolerance = 0.005 if move is Move.SPLIT else 1e-8
            assert values[move] == pytest.approx(float(row[move]), abs=tolerance), row


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        (CLASSIC, 0.087),
        (CASINO, -0.162),
        (STRIP, 0.330),
        (STRIP.adjusted(dealer_hits_soft_17=True), 0.527),
        (STRIP.adjusted(blackjack_pays=Payout.SIX_TO_FIVE), 1.690),
        (VEGAS, 0.459),
        (LONDON, 0.514),
        (EUROPEAN, 0.610),
        (vary(STRIP, ["surrender=no"]), 0.403),
        (vary(STRIP, ["resplit_aces=yes"]), 0.261),
        (vary(STRIP, ["double_on=nine_to_eleven"]), 0.426),
        (vary(STRIP, ["double_on=ten_to_eleven"]), 0.522),
        (vary(STRIP, ["early_surrender=not_ace"]), 0.162),
        (vary(STRIP, ["early_surrender=any"]), -0.224),
        (vary(STRIP, ["hole_card=no"]), 0.435),
        (vary(STRIP, ["hole_card=no", "early_surrender=not_ace"]), 0.263),
    ],
)
def test_the_house_edge_is_matched(rules, percent):
    assert 100 * chart_for(rules).house_edge == pytest.approx(percent, abs=0.01)
