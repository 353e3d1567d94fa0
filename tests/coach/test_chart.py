import json
import pickle
from dataclasses import replace

import pytest

from tables.coach.cells import CELLS, INSURANCE, Cell, Section
from tables.coach.chart import Chart, chart_key
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, STRIP, DoubleOn, Payout, RunOut
from tests.solved import chart_for

# The well-known strategy for six decks, against 2 to 10 and then the ace.
SIX_DECKS = {
    Section.HARD: "hhhhhhhhhh " * 5
    + "hddddhhhhh ddddddddhh dddddddddh hhssshhhhh ssssshhhhh ssssshhhhh ssssshhhqh ssssshhqqq "
    + "ssssssssss " * 5,
    Section.SOFT: "hhhhdhhhhh hhhddhhhhh hhhddhhhhh hhdddhhhhh hhdddhhhhh hddddhhhhh sddddsshhh "
    + "ssssssssss " * 3,
    Section.PAIR: "pppppphhhh pppppphhhh hhhpphhhhh ddddddddhh ppppphhhhh pppppphhhh pppppppppp "
    "pppppsppss ssssssssss pppppppppp",
}


@pytest.mark.parametrize("section", SIX_DECKS)
def test_the_strip_chart_is_the_well_known_one(section):
    rows = ["".join(play.move.key for play in row) for row in chart_for(STRIP).rows(section)]
    assert rows == SIX_DECKS[section].split()


@pytest.mark.parametrize(
    ("hand", "dealer", "barred", "move"),
    [
        ("A 7", "4", [], Move.DOUBLE),
        ("A 7", "4", [Move.DOUBLE], Move.STAND),
        ("A 3 4", "4", [], Move.STAND),
        ("6 5", "4", [Move.DOUBLE], Move.HIT),
        ("10 6", "10", [Move.SURRENDER], Move.HIT),
        ("8 8", "10", [Move.SPLIT], Move.SURRENDER),
        ("8 8", "6", [Move.SPLIT, Move.DOUBLE], Move.STAND),
        ("A A", "6", [Move.SPLIT, Move.DOUBLE], Move.HIT),
    ],
)
def test_the_chart_falls_back_on_a_move_that_is_allowed(hand, dealer, barred, move):
    situation = typed_situation(STRIP, hand=hand, dealer=dealer)
    moves = tuple(allowed for allowed in situation.moves if allowed not in barred)
    assert chart_for(STRIP).move(replace(situation, moves=moves)) is move


def test_a_play_names_its_fallback():
    plays = chart_for(STRIP).plays
    assert plays[Cell(Section.SOFT, 18, 4)].fallback is Move.STAND
    assert plays[Cell(Section.HARD, 12, 2)].fallback is None
    assert (plays[INSURANCE].move, plays[INSURANCE].fallback) == (Move.DECLINE, None)


def test_a_chart_holds_no_move_that_the_rules_forbid():
    for cell, play in chart_for(CLASSIC).plays.items():
        assert Move.SURRENDER not in play.moves
        points = 2 * cell.row if cell.section is Section.PAIR else cell.row
        assert (Move.DOUBLE in play.moves) == (9 <= points <= 11)


def test_a_chart_survives_storage():
    chart = chart_for(CASINO)
    assert Chart.from_json(json.loads(json.dumps(chart.to_json(), sort_keys=True))) == chart
    assert pickle.loads(pickle.dumps({chart})) == {chart}


def test_rules_with_one_key_have_one_chart():
    alike = STRIP.adjusted(
        min_bet=50,
        insurance=False,
        stands_on_21=False,
        double_face_down=True,
        run_out=RunOut.HANDS_WIN,
    )
    assert chart_key(alike) == chart_key(STRIP)
    assert chart_for(alike) == chart_for(STRIP)


@pytest.mark.parametrize(
    "change",
    [
        {"decks": 100},
        {"dealer_hits_soft_17": True},
        {"double_on": DoubleOn.NINE_TO_ELEVEN},
        {"double_after_split": False},
        {"max_hands": 2},
        {"surrender": False},
        {"hole_card": False},
        {"double_on": DoubleOn.TEN_TO_ELEVEN},
        {"blackjack_pays": Payout.SIX_TO_FIVE},
    ],
)
def test_a_meaner_rule_changes_the_key_and_raises_the_edge(change):
    meaner = chart_for(STRIP.adjusted(**change))
    assert meaner.key != chart_key(STRIP)
    assert meaner.house_edge > chart_for(STRIP).house_edge + 0.0003


def test_cells_have_names_and_keys():
    assert str(Cell(Section.HARD, 16, 10)) == "hard 16 against 10"
    assert str(Cell(Section.PAIR, 1, 1)) == "pair of aces against A"
    assert str(INSURANCE) == "insurance"
    assert [Cell.from_key(cell.key) for cell in CELLS] == list(CELLS)
    with pytest.raises(ValueError, match="not a cell"):
        Cell.from_key("hard-22-10")
