from random import Random

import pytest

from tables.coach.cells import Cell
from tables.coach.drills import Score, askable_cells, choose_cell, deal_question
from tables.engine.rules import RULE_SETS, STRIP
from tables.services.grading import grade_waiting
from tests.coach import chart_for
from tests.playing import Game

ELEVEN = Cell.from_key("hard-11-6")


def answer(client, move, deal, **changes):
    sent = {"hand": "5C 6D", "dealer": "6S", "move": move, "deal": deal}
    return client.post("/drill/", sent | changes)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_question_is_a_real_choice_in_the_cell_that_it_was_dealt_for(rules):
    rng = Random(1)
    for cell in askable_cells(rules) * 4:
        situation = deal_question(rng, cell).situation(rules)
        assert Cell.of(situation) == cell
        assert len(situation.moves) > 1


def test_most_questions_are_weak_spots_and_the_weakest_comes_most():
    rng, cells, slight = Random(2), askable_cells(STRIP), Cell.from_key("pair-8-10")
    asked = [choose_cell(rng, cells, chart_for(STRIP), {ELEVEN: 6, slight: 1}) for _ in range(500)]
    assert asked.count(ELEVEN) + asked.count(slight) > 250
    assert asked.count(ELEVEN) > 3 * asked.count(slight) > 0
    assert len(set(asked)) > 80


@pytest.mark.parametrize("logged_in", [True, False])
def test_a_miss_is_a_weak_spot_until_two_right_answers(charts, client, ann, logged_in):
    if logged_in:
        client.force_login(ann)
    missed = answer(client, "stand", "first")
    assert "The move is double." in missed.text
    assert missed.context["weak_spots"] == [ELEVEN]
    assert answer(client, "double", "second").context["weak_spots"] == [ELEVEN]
    learnt = answer(client, "double", "third")
    assert "Right: double." in learnt.text
    assert learnt.context["weak_spots"] == []
    assert learnt.context["score"] == Score(asked=3, right=2, streak=2, best_streak=2)
    assert not ann.plays.exists()


def test_a_mistake_at_a_table_becomes_that_players_weak_spot(charts, client, ann, bob):
    Game(ann).round("5 10 6 6 4", "stand")
    grade_waiting()
    for player, weak_spots in ((ann, [ELEVEN]), (bob, [])):
        client.force_login(player)
        assert client.get("/drill/").context["weak_spots"] == weak_spots


def test_an_answer_sent_twice_counts_once(charts, client):
    answer(client, "double", "same")
    assert answer(client, "double", "same").context["score"].asked == 1


def test_the_best_move_for_the_very_cards_is_right_as_well_as_the_charts(charts, client):
    for move in ("hit", "stand"):
        assert "Both count as right" in answer(client, move, move, hand="10C 2D", dealer="4S").text
    assert client.get("/drill/").context["score"].streak == 2


def test_a_drill_can_begin_with_a_cell_or_keep_to_one_table(charts, client):
    assert "Insurance?" in client.get("/drill/?cell=insurance-0-1").text
    assert "Insurance?" not in client.get("/drill/?rules=classic&cell=insurance-0-1").text
    assert all(client.get("/drill/?only=soft").context["question"].total.soft for _ in range(5))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"move": "split"}, "Split is not allowed on that hand"),
        ({"move": "insure"}, "when the dealer shows an ace"),
        ({"move": "fold"}, "fold is not one of"),
        ({"hand": "5C 6X"}, "is not a card"),
        ({"hand": "KC QC 5C"}, "bust"),
    ],
)
def test_a_bad_answer_is_refused_and_leaves_the_score(charts, client, changes, cause):
    refused = answer(client, **{"move": "hit", "deal": "one"} | changes)
    assert (refused.status_code, cause in refused.text) == (400, True)
    assert client.get("/drill/").context["score"] == Score()
