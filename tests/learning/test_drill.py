import re
from html import unescape
from random import Random

import pytest

from tables.coach.cells import Cell
from tables.coach.drills import DrillScore, askable_cells, choose_cell, deal_question
from tables.coach.mastery import Grasp, Mastery
from tables.engine.rules import EUROPEAN, LONDON, NAMED_RULES, STRIP, VEGAS
from tables.history.models.grades import WeakSpot
from tables.strategy.charts import CHARTS
from tables.strategy.links import drill_address
from tests.helpers.playing import PASSWORD, Game, grade_waiting
from tests.helpers.sockets import log_in
from tests.solved import chart_for

ELEVEN = Cell.from_key("hard-11-6")


def answer(client, move, deal, at="/drill/", **changes):
    sent = {"hand": "5C 6D", "dealer": "6S", "type": move, "turn": deal}
    return client.post(at, sent | changes)


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_every_question_is_a_real_choice_in_the_cell_that_it_was_dealt_for(rules):
    rng = Random(1)
    for cell in askable_cells(rules) * 4:
        question = deal_question(rng, cell)
        situation = question.situation(rules)
        assert Cell.of(situation) == cell
        assert len(situation.moves) > 1
        view = question.view(rules)
        assert (view.up_card, view.dealer.has_face_down) == (question.up, rules.hole_card)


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
    assert learnt.context["score"] == DrillScore(asked=3, right=2, streak=2, best_streak=2)
    assert not ann.plays.exists()


def test_a_mistake_at_a_table_becomes_that_players_weak_spot(charts, client, ann, bob):
    Game(ann).round("5 10 6 6 4", "stand")
    grade_waiting()
    for player, weak_spots in ((ann, [ELEVEN]), (bob, [])):
        client.force_login(player)
        assert client.get("/drill/").context["weak_spots"] == weak_spots


def test_an_answer_sent_twice_counts_once(charts, client):
    for deal in ("same", "same", "later"):
        answer(client, "double", deal)
    assert answer(client, "double", "same").context["score"].asked == 2


def test_two_sends_that_both_pass_the_sessions_check_count_once_in_the_account(charts, ann):
    for _ in range(2):
        answer(log_in(ann), "stand", "same")
    assert WeakSpot.objects.get().misses == 3


def grasp(page, cell=ELEVEN):
    return page.context["mastery"].square(cell).grasp


@pytest.mark.parametrize("logged_in", [True, False])
def test_two_right_answers_in_a_row_master_a_square_until_it_is_missed(
    charts, client, ann, logged_in
):
    browser = log_in(ann) if logged_in else client
    moves = enumerate(["double", "double", "hit", "double", "double"])
    pages = [answer(browser, move, deal) for deal, move in moves]
    assert list(map(grasp, pages)) == ["begun", "mastered", "weak", "weak", "mastered"]
    assert "1 of 270 mastered" in pages[-1].text
    assert '<td class="move move-double grown">Dh</td>' in pages[-1].text


def test_a_hand_that_cannot_double_neither_clears_a_missed_double_nor_masters_it(charts, client):
    answer(client, "hit", "missed")
    for deal in range(3):
        page = answer(client, "hit", deal, hand="2C 4D 5H")
        assert "Right: hit." in page.text
    assert (page.context["weak_spots"], page.context["score"].streak) == ([ELEVEN], 3)
    assert answer(client, "double", "once").context["weak_spots"] == [ELEVEN]


def test_the_chart_does_not_give_away_the_square_that_is_asked(charts, client):
    for deal in range(2):
        answer(client, "double", deal)
    assert ">Dh</td>" in client.get("/drill/?cell=hard-16-10").text
    assert ">Dh</td>" not in client.get("/drill/?cell=hard-11-6").text


def test_logging_in_keeps_the_weak_spots_the_chart_and_the_chosen_drill(charts, client, ann):
    at, nine = "/drill/?rules=casino&only=hard", Cell.from_key("hard-19-6")
    answer(client, "stand", "missed", at)
    for deal in range(2):
        page = answer(client, "stand", deal, at, hand="10C 9D")
    link = unescape(re.search(r'href="([^"]+)">Log in</a> to keep them', page.text)[1])
    assert client.post(link, {"username": "ann", "password": PASSWORD}).url == at
    elsewhere = log_in(ann).get(at)
    assert (elsewhere.context["weak_spots"], grasp(elsewhere, nine)) == ([ELEVEN], "mastered")


def test_a_square_stays_mastered_under_rules_that_play_it_alike():
    def square(rules, key, runs):
        return Mastery(rules, chart_for(rules), runs, {}).square(Cell.from_key(key))

    runs = {square(STRIP, key, {}).key: 2 for key in ("hard-11-6", "hard-11-10")}
    assert square(LONDON, "hard-11-6", runs).grasp is Grasp.MASTERED
    assert square(LONDON, "hard-11-10", runs).grasp is Grasp.NEW


@pytest.mark.parametrize("rules", [STRIP, VEGAS, EUROPEAN], ids=lambda rules: rules.key)
def test_right_answers_alone_fill_the_whole_chart_row_by_row(rules):
    chart, runs, cells = chart_for(rules), {}, askable_cells(rules)
    mastery = Mastery(rules, chart, runs, {})
    assert all(mastery.square(cell) for cell in cells if cell.section != "insurance")
    sections = []
    while row := mastery.next_row():
        assert set(row.to_learn) <= set(cells)
        assert mastery.square(row.to_learn[0]).instruction.move is chart.plays[row.to_learn[0]].move
        sections.append(row.to_learn[0].section)
        runs |= {square.key: 2 for square in row.squares}
        mastery = Mastery(rules, chart, runs, {})
    assert list(dict.fromkeys(sections)) == ["hard", "soft", "pair"]
    assert mastery.mastered == mastery.total == 10 * len(sections)


def test_questions_go_to_the_squares_that_are_left():
    chart, cells, rng = chart_for(STRIP), askable_cells(STRIP), Random(3)
    blank = Mastery(STRIP, chart, {}, {})
    runs = {blank.square(cell).key: 2 for cell in cells if blank.square(cell) and cell != ELEVEN}
    mastery = Mastery(STRIP, chart, runs, {})
    assert 80 < [mastery.choose(rng, cells) for _ in range(100)].count(ELEVEN) < 100


def test_a_list_of_hands_is_asked_in_turn_until_each_is_known(charts, client):
    pair = Cell.from_key("pair-8-6")
    at = drill_address(STRIP, [ELEVEN, pair, ELEVEN])
    assert client.get(at).context["cell"] == ELEVEN
    assert answer(client, "double", 1, at).context["cell"] == pair
    answer(client, "double", 2, at)
    assert answer(client, "split", 3, at, hand="8C 8D").context["cell"] == pair
    assert "You know these hands" in answer(client, "split", 4, at, hand="8C 8D").text


def test_a_list_names_a_hand_that_is_unknown_or_cannot_be_dealt(charts, client):
    refused = client.get("/drill/?cells=hard-11-6,hard-99-6")
    assert (refused.status_code, "hard-99-6" in refused.text) == (400, True)
    page = client.get("/drill/?rules=classic&cells=Insurance-0-1, hard-11-6")
    assert ("can't deal insurance" in page.text, page.context["cell"]) == (True, ELEVEN)


def test_the_drill_opens_on_the_last_rules_under_its_own_name(db, client):
    CHARTS.store(chart_for(LONDON))
    client.post("/my-game/", {"rules": "london"})
    page = client.get("/drill/")
    assert (page.context["rules"], "London rules" in page.text) == (LONDON, True)
    assert 'value="surrender"' not in page.text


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
        ({"type": "split"}, "Split is not allowed on that hand"),
        ({"type": "insure"}, "when the dealer shows an ace"),
        ({"type": "fold"}, "fold is not one of"),
        ({"hand": "5C 6X"}, "is not a card"),
        ({"hand": "KC QC 5C"}, "bust"),
    ],
)
def test_a_bad_answer_is_refused_and_leaves_the_score(charts, client, changes, cause):
    refused = answer(client, "hit", "one", **changes)
    assert (refused.status_code, cause in refused.text) == (400, True)
    assert client.get("/drill/").context["score"] == DrillScore()
