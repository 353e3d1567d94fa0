"""Ramps and spreads as counters type them."""

import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.coach import ramp_text
from tables.coach.count_range import CountScale
from tables.coach.ramp_text import parse_spread
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.systems import SYSTEMS
from tables.engine.errors import RefusalError


def test_the_examples_in_docstrings_run():
    failed, tried = doctest.testmod(ramp_text)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("1,2,4,8", "1:1,2:2,3:4,4:8"),
        ("1-2-4-8", "1:1,2:2,3:4,4:8"),
        ("0 1 2.5", "1:0,2:1,3:2.5"),
        ("25,100,200", "1:25,2:100,3:200"),
        ("$25, $100, $1,000", "1:2.5,2:10,3:100"),
        ("1-12", "1:1,2:3,3:6,4:9,5:12"),
        ("1 to 12 units", "1:1,2:3,3:6,4:9,5:12"),
        ("1–2", "1:1,4:2"),
        ("£10-£80", "1:1,2:2,3:4,4:6,5:8"),
        ("0:$15", "0:1.5"),
        ("-1:0, 0:€15, 2:1k€, 4:$2,000", "-1:0,0:1.5,2:100,4:200"),
        ("<=0:1", "0:1"),
        ("<=2:5", "0:5"),
        ("TC <= 0: 1, 1: 2, >= 3: 8", "0:1,1:2,3:8"),
        ("<0:0 0:1 >2:4", "-1:0,0:1,3:4"),
        ("≤-1=1; ≥+2=4", "-1:1,2:4"),
        ("1:1", "0:1"),
    ],
)
def test_a_ramp_is_read_in_each_form(text, steps):
    assert str(Ramp.typed(text, unit=10)) == steps


def test_a_spread_of_1_to_8_is_the_starter_of_any_count():
    for system in SYSTEMS.values():
        scale = CountScale.of(system, 6)
        assert Ramp.typed("1-8", scale=scale) == starter_ramp(scale)


def test_money_with_no_unit_is_counted_in_its_smallest_bet():
    assert str(Ramp.typed("0:$15, 2:$60")) == "0:1,2:4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1:12", "Type 1-12 for a spread; 0:1, 1:12 to raise the bet at .1; or 0:12 for flat bets"),
        (">=3:8", "Type 2:1, 3:8 to raise the bet at .3; or 0:8 for flat bets"),
        ("0:$15, 2:60", "mixes money and units"),
        ("<=0:1, <=2:4", "not the lowest step"),
        ("12-1", "not a spread"),
        ("12", "not a step"),
        ("500,1,000", "not a step"),
        ("0:$1.000", "at most two decimals"),
        (">50:2, 0:1", "must be from"),
        ("1," * 26, "at most 25 bets"),
    ],
)
def test_a_doubtful_ramp_is_refused_with_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        Ramp.typed(text, unit=10)


@given(st.lists(st.sampled_from([*"0127$€k.,:-+<= ux", "to", "1:", "0:1,"])))
def test_any_text_gives_a_message_or_a_ramp_that_can_be_stored(parts):
    try:
        ramp = Ramp.typed("".join(parts), unit=15)
    except RefusalError:
        return
    assert Ramp.typed(str(ramp)) == ramp


@pytest.mark.parametrize(
    ("text", "cause"),
    [("25-300", "as in 1-12"), ("$25-$300", "not a spread in units"), ("0", "not a spread")],
)
def test_a_spread_starts_at_one_unit(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_spread(text)
