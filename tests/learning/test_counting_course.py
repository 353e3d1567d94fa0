from itertools import islice
from math import floor
from random import Random

import pytest

from tables.coach.count_range import CountScale
from tables.coach.ramps import starter_ramp
from tables.coach.systems import HI_LO, SYSTEMS
from tables.engine.rules import CASINO, CLASSIC, STRIP
from tables.learning.counting import questions, shoe_questions
from tables.learning.counting.steps import STEPS
from tables.learning.counting.study import Study, Tray
from tests.helpers.playing import PASSWORD
from tests.learning.counters import answer, cache_strategy, downloaded, start, take
from tests.solved import indices_for

pytestmark = pytest.mark.django_db
DRILLS = [key for key, step in STEPS.items() if step.deal]


def dealt(deal, rules=STRIP, system=HI_LO, many=60):
    return list(
        islice(
            deal(Random(1), Study(rules, system, starter_ramp(CountScale.of(system, rules.decks)))),
            many,
        )
    )


def figure(question, label):
    text = dict(question.figures)[label].replace("−", "-")
    return float(text.replace("¼", ".25").replace("½", ".5").replace("¾", ".75"))


@pytest.mark.parametrize("key", DRILLS)
def test_each_step_is_passed_at_its_mark_and_not_below(client, key):
    cache_strategy(STRIP, HI_LO)
    spare = STEPS[key].length - STEPS[key].pass_mark
    assert "To pass" in client.get(f"/counting/{key}/").text
    assert "Not yet: " in take(client, key, misses=spare + 1).text
    assert "0 of 8 passed" in client.get("/counting/").text
    assert "Passed: " in take(client, key, misses=spare).text
    assert "1 of 8 passed" in client.get("/counting/").text


def test_a_right_count_that_comes_too_late_does_not_pass(client):
    page = start(client, "countdown")
    session = client.session
    session["counting_countdown"]["started_at"] -= 61
    session.save()
    assert "Not yet: " in answer(client, page, page.context["question"].right[0]).text


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_countdown_adds_up_the_cards_that_it_shows(system):
    (question,) = dealt(questions.countdown, system=system)
    assert len(set(question.cards)) == 48
    assert float(question.right[0]) == sum(system.tags[card.points - 1] for card in question.cards)


@pytest.mark.parametrize("rules", [CASINO, CLASSIC, STRIP, STRIP.adjusted(decks=100)])
@pytest.mark.parametrize("system", [HI_LO, SYSTEMS["omega2"]])
def test_the_arithmetic_of_the_questions_holds_for_any_shoe(rules, system):
    for question in dealt(shoe_questions.decks, rules, system):
        left = rules.decks - question.tray.dealt / 52
        nearest = min(question.choices, key=lambda choice: abs(float(choice.value) - left))
        assert nearest.value in question.right
        assert len(question.right) <= 2
    for deal in (shoe_questions.true_counts, shoe_questions.bets):
        for question in dealt(deal, rules, system):
            true = floor(figure(question, "Running count") / figure(question, "Decks left"))
            right = (
                true
                if deal is shoe_questions.true_counts
                else starter_ramp().bet(true // system.level)
            )
            assert question.right == (str(right),)


def test_the_drill_asks_each_top_deviation_and_only_moves_that_are_offered():
    cache_strategy(STRIP, HI_LO)
    asked = dealt(questions.deviations, many=18)
    assert all(question.right[0] in question.moves for question in asked)
    top = indices_for(STRIP, HI_LO).ranked[:18]
    assert sorted(e.why.split(":")[0] for e in asked) == sorted(i.cell.title for i in top)


def test_an_answer_sent_twice_or_to_an_earlier_try_counts_once(client):
    first = start(client, "tags")
    for _ in range(2):
        page = answer(client, first, "1")
    assert page.context["attempt"].answers == ["1"]
    start(client, "tags")
    assert answer(client, page, "1").context["attempt"].answers == []


@pytest.mark.parametrize(
    ("typed", "read"), [("+3", "3"), (" − 2 ", "-2"), ("－４", "-4"), ("-0", "0")]
)
def test_a_count_is_read_as_people_type_it(client, typed, read):
    assert answer(client, start(client, "true-count"), typed).context["attempt"].answers == [read]


@pytest.mark.parametrize(("key", "typed"), [("pairs", ""), ("pairs", "2.5"), ("tags", "7")])
def test_what_is_no_answer_is_explained_and_not_marked(client, key, typed):
    page = answer(client, start(client, key), typed, headers={})
    assert (page.status_code, page.context["attempt"].answers) == (400, [])
    assert page.context["error"]


def test_progress_keeps_the_best_for_each_count_and_follows_a_visitor_who_logs_in(client, ann):
    take(client, "decks", count="zen")
    take(client, "decks", misses=5, count="zen")
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    take(client, "decks", misses=9, count="zen")
    assert [(row["system"], row["right"]) for row in downloaded(ann, "counting")] == [("zen", 10)]
    assert "1 of 8 passed" in client.get("/counting/").text
    assert "0 of 8 passed" in client.get("/counting/?count=hilo").text
    client.logout()
    assert "0 of 8 passed" in client.get("/counting/?count=zen").text


def test_the_course_opens_on_my_game_and_says_when_it_cannot_be_counted(client):
    client.post("/my-game/", {"rules": "vegas", "decks": "2", "shuffle_point": "every_round"})
    assert start(client, "decks").context["question"].tray.decks == 2
    assert "counting can't beat them" in client.get("/counting/").text


def test_a_learner_can_drill_their_own_ramp(client):
    question = start(client, "betting", ramp="0:0, 1:1, 3:12").context["question"]
    assert [choice.label for choice in question.choices] == ["Sit out", "1", "12"]
    refused = client.get("/counting/betting/", {"ramp": "1:2, lots"})
    assert (refused.status_code, "lots" in refused.context["error"]) == (400, True)


@pytest.mark.parametrize(
    ("path", "status"),
    [("/counting/nothing/", 404), ("/counting/?count=x", 400), ("/counting/exam/drill/", 302)],
)
def test_a_wrong_address_is_no_crash(client, path, status):
    assert client.get(path).status_code == status


def test_a_trays_scale_is_in_the_steps_of_the_answers_and_none_is_over_the_shoe():
    assert [mark.decks for mark in Tray(0, 100).marks] == [20, 40, 60, 80, 100]
    assert [mark.decks for mark in Tray(0, 6).marks] == [1, 2, 3, 4, 5, 6]
    for decks in range(1, 101):
        study = Study(STRIP.adjusted(decks=decks), HI_LO, starter_ramp())
        questions = list(islice(shoe_questions.decks(Random(decks), study), 20))
        answers = {float(choice.value) for choice in questions[0].choices}
        assert {mark.decks for mark in questions[0].tray.marks} <= answers
        assert max(answers) <= decks
        assert all(question.right for question in questions)
