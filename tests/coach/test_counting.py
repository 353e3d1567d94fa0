import pytest

from tables.coach.cells import CELLS, INSURANCE, Cell
from tables.coach.count_text import parse_system, parse_true_count
from tables.coach.counts import full_shoe
from tables.coach.indices import IndexQuestion, Indices, insurance_index
from tables.coach.ramps import Ramp
from tables.coach.solver import advise
from tables.coach.systems import HI_LO, SYSTEMS, ZEN, Rounding
from tables.coach.typed import typed_situation
from tables.coach.typical_shoes import at_true_count
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import CLASSIC, EUROPEAN, STRIP
from tables.strategy import charts as service
from tables.strategy.charts import INDICES
from tests.solved import chart_for, indices_for

# From Don Schlesinger's Blackjack Attack: six decks, and the dealer stands on soft 17.
PUBLISHED = {
    "hard-16-9-stand": 5,
    "hard-16-10-stand": 0,
    "hard-15-10-stand": 4,
    "hard-13-2-stand": -1,
    "hard-13-3-stand": -2,
    "hard-12-2-stand": 4,
    "hard-12-3-stand": 2,
    "hard-12-4-stand": 0,
    "hard-12-5-stand": -1,
    "hard-12-6-stand": -1,
    "hard-11-1-double": 1,
    "hard-10-10-double": 4,
    "hard-10-1-double": 4,
    "hard-9-2-double": 1,
    "hard-9-7-double": 4,
    "pair-10-5-split": 5,
    "pair-10-6-split": 5,
    "insurance-0-1-insure": 3,
}


def test_hi_lo_indices_come_within_one_of_the_published_ones():
    found = {index.key: index for index in indices_for(STRIP, HI_LO).ranked}
    for key, published in PUBLISHED.items():
        assert abs(found[key].true_count - published) <= 1, key
        assert key.endswith(found[key].above)


def test_insurance_and_sixteen_against_ten_gain_the_most():
    ranked = indices_for(STRIP, HI_LO).ranked
    assert [index.cell.key for index in ranked[:2]] == ["insurance-0-1", "hard-16-10"]
    assert [index.gain for index in ranked] == sorted((i.gain for i in ranked), reverse=True)


def test_indices_follow_the_rules_and_the_system():
    european = indices_for(EUROPEAN, ZEN)
    moves = {(index.cell.key, index.asked) for index in european.ranked}
    assert not any(move is Move.SURRENDER for _, move in moves)
    assert ("hard-8-6", Move.DOUBLE) not in moves
    assert european.insurance.true_count == 5
    assert IndexQuestion(CLASSIC, ZEN).key != IndexQuestion(CLASSIC, HI_LO).key


def test_indices_are_read_back_as_they_were_stored():
    indices = indices_for(STRIP, HI_LO)
    assert Indices.from_json(indices.to_json()) == indices


def test_the_site_computes_indices_in_its_worker_once(db):
    try:
        computed = service.indices_for(CLASSIC, HI_LO)
    finally:
        INDICES.solver.stop()
    INDICES.memory.clear()
    assert "hard-16-10-stand" in [index.key for index in computed.top(5).ranked]
    assert computed.insurance is None
    assert service.indices_for(CLASSIC.adjusted(min_bet=5), HI_LO) == computed
    assert INDICES.solver.child is None


def test_a_counter_with_no_indices_plays_the_chart():
    chart, none = chart_for(STRIP), Indices("", ())
    for cell in CELLS:
        moves = chart.plays[cell].moves
        for first in range(len(moves)):
            assert none.move(chart, cell, moves[first:], 9) is moves[first]


@pytest.mark.parametrize(
    ("hand", "dealer", "true", "move"),
    [
        ("10 2", "3", 0, Move.HIT),
        ("10 2", "3", 4, Move.STAND),
        ("10 10", "6", 2, Move.STAND),
        ("10 10", "6", 7, Move.SPLIT),
        ("10 5", "10", -3, Move.HIT),
        ("10 5", "10", 6, Move.SURRENDER),
        ("7 4 4", "10", 6, Move.STAND),
        ("6 5", "A", 4, Move.DOUBLE),
    ],
)
def test_the_indices_and_the_solver_agree_at_a_true_count(hand, dealer, true, move):
    situation = typed_situation(STRIP, hand=hand, dealer=dealer)
    assert indices_for(STRIP, HI_LO).choose(chart_for(STRIP), situation, true) is move
    assert advise(at_true_count(situation, HI_LO, true)).best is move


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_system_insures_where_the_solver_does(system):
    assert system.running(full_shoe(1)) == 0
    assert system.is_balanced is (system.key != "ko")
    index = insurance_index(STRIP, system)
    asked = typed_situation(STRIP, hand="9 8", dealer="A", insurance=True)
    assert index.cell == Cell.of(asked) == INSURANCE
    for true in (index.true_count - 2, index.true_count + 2):
        situation = at_true_count(asked, system, true)
        assert system.playing_count(situation.unseen) == pytest.approx(true, abs=0.2)
        assert advise(situation).best is index.move(true)


def test_a_true_count_that_the_cards_cannot_make_is_refused():
    asked = typed_situation(STRIP, hand="9 8", dealer="A")
    with pytest.raises(RefusalError, match=r"true count of \+50"):
        at_true_count(asked, HI_LO, 50)


@pytest.mark.parametrize(
    ("rounding", "whole"),
    [("floor", [-2, -1, 0, 1]), ("nearest", [-2, 0, 1, 2]), ("truncate", [-1, 0, 0, 1])],
)
def test_each_rounding_makes_its_own_whole_count(rounding, whole):
    assert [Rounding(rounding).apply(true) for true in (-1.5, -0.4, 0.5, 1.9)] == whole


def test_counts_and_systems_are_read_as_people_type_them():
    assert [parse_true_count(text) for text in (" +3 ", "−1", "2,5", "＋４")] == [3, -1, 2.5, 4]
    assert [parse_system(text).key for text in ("Hi-Lo", "hi opt II")] == ["hilo", "hiopt2"]


@pytest.mark.parametrize(
    "text", ["0:1,1:3,2:5", " +2 = 5; +1 = 3; 0 = 1 ", "0\t1\r\n1\t3\r\n2\t5\r\n", "０:1，1:3 2+:5"]
)
def test_a_ramp_is_read_as_people_type_it_and_extends_outward(text):
    ramp = Ramp.parse(text)
    assert str(ramp) == "0:1,1:3,2:5"
    assert [ramp.bet(true) for true in (-9, 1, 9)] == [1, 3, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "never bets"),
        ("1:2,1:3", "two bets"),
        ("1:-2", "not -2"),
        ("1.5:2", "whole count"),
        ("1:2,4", "not a step"),
        ("99:2", "must be from"),
    ],
)
def test_a_bad_ramp_is_refused_with_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        Ramp.parse(text)
