"""The questions of the rated drill, and the rating that they move."""

import json
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random
from zoneinfo import ZoneInfo

import pytest

from tables.coach.drills import hands_in
from tables.coach.rated.bank import bank, chart_question, clear_cells
from tables.coach.rated.explaining import SENTENCES, explanation, given_rules, shoe_columns
from tables.coach.rated.glicko import Glicko, RatedResult
from tables.coach.rated.making import solved
from tables.coach.rated.questions import CLEAR_MARGIN, QuestionKind, RatedQuestion
from tables.coach.rated.rating import RECENT_POINTS, Rating
from tables.engine.rules import CASINO, CLASSIC, LONDON, STRIP
from tables.engine.variations import vary
from tests.learning.scripted import PLAYERS, by_the_chart, drilled
from tests.solved import chart_for

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
BEYOND_THE_CHART = [kind for kind in QuestionKind if kind is not QuestionKind.CHART]


def test_glicko_gives_the_figures_of_glickmans_example():
    games = [(1400, 30, True), (1550, 100, False), (1700, 300, False)]
    after = Glicko(1500, 200, 0.06).after([RatedResult(*game) for game in games])
    assert after[:2] == pytest.approx((1464.06, 151.52), abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def settled(answers=40):
    rating = Rating()
    for number in range(answers):
        rating = rating.after(1200, number % 2 == 0, NOON)
    return rating


def test_a_rating_is_provisional_for_twenty_answers():
    assert [str(settled(n)).endswith("?") for n in (0, 19, 20)] == [True, True, False]


def test_a_harder_question_or_a_long_absence_moves_a_rating_further():
    rating = settled()
    easy, hard = (rating.after(difficulty, True, NOON).value for difficulty in (1000, 1400))
    assert rating.value < easy < hard < rating.after(1400, True, NOON + timedelta(days=90)).value


def test_a_history_keeps_the_recent_answers_and_the_last_of_each_of_the_learners_days():
    rating, evening = Rating(), datetime(2026, 3, 2, 23, 30, tzinfo=ZoneInfo("Asia/Tokyo"))
    for minute in range(200):
        rating = rating.after(1200, minute % 2 == 0, evening + timedelta(minutes=minute))
    assert [point.answered for point in rating.history] == [30, *range(101, 201)]
    assert len(rating.history) == RECENT_POINTS + 1


def test_four_ways_to_play_settle_in_order_and_well_apart_within_100_questions():
    ratings = [
        [list(drilled(player, seed))[-1].rating.value for seed in range(3)] for player in PLAYERS
    ]
    for weaker, stronger in pairwise(ratings):
        assert max(weaker) + 200 < min(stronger)


def test_questions_leave_the_chart_as_the_rating_rises_and_none_comes_again_soon():
    asked = [state.dealt.question for state in drilled(PLAYERS[-1], seed=5)]
    assert (asked[0].kind, asked[-1].kind) == (QuestionKind.CHART, QuestionKind.SHOE)
    beyond = [json.dumps(each.to_json()) for each in asked if each.kind is not QuestionKind.CHART]
    assert len(set(beyond)) == len(beyond) > 80


@pytest.mark.parametrize("kind", BEYOND_THE_CHART)
def test_the_bank_holds_the_solvers_values(kind):
    for question in Random(1).sample([each for each in bank() if each.kind is kind], 40):
        again = solved(question, is_insurance=question.is_insurance)
        assert again.best is question.best
        assert dict(again.values) == pytest.approx(question.values, abs=0.0001)


def test_every_question_of_the_bank_has_a_clear_best_move_and_one_sentence():
    for question in bank():
        assert question.margin > CLEAR_MARGIN - 0.0002
        assert min(question.unseen) >= 0
        for move in question.values:
            sentence = explanation(question, move)
            assert re.fullmatch(rf"{question.best.label}: [^.{{}}]+\.", sentence)
    assert {question.why.split()[0] for question in bank()} == set(SENTENCES)


@pytest.mark.parametrize("kind", [QuestionKind.COUNT, QuestionKind.SHOE])
def test_neither_always_nor_never_following_the_chart_answers_the_hardest_kinds(kind):
    asked = [question for question in bank() if question.kind is kind]
    follows = Counter(by_the_chart(question, None) is question.best for question in asked)
    assert min(follows[True], follows[False]) > len(asked) / 4


def test_two_questions_that_look_alike_have_the_same_answer():
    answers = {}
    for each in bank():
        look = (*given_rules(each), *shoe_columns(each), each.true_count, each.waiting)
        key = (look, tuple(sorted(each.hand)), each.up, each.is_insurance)
        assert answers.setdefault(key, each.best) is each.best


@pytest.mark.parametrize("rules", [STRIP, LONDON, CASINO, CLASSIC], ids=lambda rules: rules.key)
def test_no_hand_of_a_square_that_is_asked_is_a_near_tie(rules):
    chart, rng = chart_for(rules), Random(1)
    cells = clear_cells(rules, chart)
    close = [c for c in cells if chart_question(rng, rules, chart, c).margin < 0.15]
    assert len(cells) > 250
    for cell in close:
        asked = chart_question(rng, rules, chart, cell)
        for hand in hands_in(cell, 2):
            exact = solved(asked._replace(hand=hand), is_insurance=asked.is_insurance)
            assert (exact.best, set(exact.values)) == (asked.best, set(asked.values)), (cell, hand)
            assert exact.margin > CLEAR_MARGIN - 0.005, (cell, hand)


def test_a_question_under_adjusted_rules_is_read_back_as_it_was_stored():
    rules = vary(LONDON, ["decks=8", "blackjack_pays=6:5", "penetration=80", "max_bet=100"])
    question = bank()[0]._replace(rules=rules, true_count=0)
    assert RatedQuestion.from_json(json.loads(json.dumps(question.to_json()))) == question
