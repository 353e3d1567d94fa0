"""The rated drill and the timed run, as a visitor and as a player."""

import json
from datetime import timedelta
from threading import Thread
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from tables.coach.rated.bank import bank
from tables.coach.rated.questions import QuestionKind
from tables.engine.rules import LONDON
from tables.learning.drill.queries import rating_board, rating_chart, rating_of, rating_place
from tables.learning.models import DrillRating
from tables.learning.personal_data import PERSONAL_DATA
from tables.strategy.charts import CHARTS
from tests.helpers.playing import PASSWORD, new_player
from tests.helpers.ratings import dealt_to, hold, rate
from tests.helpers.sockets import log_in
from tests.solved import chart_for

DRILL, RUN = "/drill/", "/drill/?run=1"
pytestmark = pytest.mark.usefixtures("charts")


@pytest.fixture(params=["visitor", "player"])
def learner(request, client, ann):
    return client if request.param == "visitor" else log_in(ann)


def form(learner, *, right=True, at=DRILL):
    """Open the drill, and fill in an answer to its question."""
    learner.get(at)
    dealt = dealt_to(learner, in_run=at == RUN)
    return {"turn": dealt.turn, "type": list(dealt.question.values)[0 if right else -1]}


def answer(learner, *, right=True, at=DRILL):
    return learner.post(at, form(learner, right=right, at=at))


def rating(learner):
    return learner.get(DRILL).context["rating"]


def later(seconds):
    return patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(0, seconds))


def test_a_right_answer_raises_a_provisional_rating_and_a_wrong_one_lowers_it(learner):
    assert '<span id="rating">1000?</span>' in learner.get(DRILL).text
    raised = answer(learner).context["rating"].value
    missed = answer(learner, right=False)
    assert 1000 < raised > missed.context["rating"].value
    assert f"−{raised - rating(learner).value}</small>" in missed.text
    assert [point.rating for point in rating(learner).history] == [raised, rating(learner).value]


def test_a_reload_shows_the_same_cards_and_never_the_answer(learner):
    first, again = learner.get(DRILL), learner.get(DRILL + "?after=hard-16-10")
    assert first.context["question"] == again.context["question"]
    assert first.context["deal"] == again.context["deal"]
    assert "move-values" not in first.text


def test_an_answer_sent_again_with_another_move_shows_the_first_and_counts_once(learner):
    wrong, right = form(learner, right=False), form(learner)
    first, again = learner.post(DRILL, wrong), learner.post(DRILL, right)
    assert again.context["answer"] == first.context["answer"]
    assert (again.context["rating"], again.context["score"].asked) == (first.context["rating"], 1)
    assert set(again.context["mastery"].misses.values()) == {3}


def test_an_answer_from_an_older_page_or_another_player_is_not_counted(learner, bob):
    old = form(learner)
    learner.post(DRILL, old)
    answer(learner)
    before, other = rating(learner), log_in(bob)
    assert "that answer was not counted" in learner.post(DRILL, old).text
    assert "that answer was not counted" in other.post(DRILL, form(learner)).text
    assert (rating(learner), rating(other).answered) == (before, 0)


@pytest.mark.django_db(transaction=True)
def test_answers_from_several_devices_at_once_count_once(ann):
    learners = [log_in(ann) for _ in range(4)]
    sent, statuses = form(learners[0]), []

    def send(learner):
        statuses.append(learner.post(DRILL, sent).status_code)
        connection.close()

    threads = [Thread(target=send, args=[learner]) for learner in learners]
    for step in (Thread.start, Thread.join):
        list(map(step, threads))
    assert (statuses, rating_of(ann).answered) == ([200] * 4, 1)


def test_a_move_that_the_hand_cannot_make_is_refused_and_the_question_stays(ann):
    learner = log_in(ann)
    turn = hold(ann, next(each for each in bank() if len(each.hand) == 3)).turn
    refused = learner.post(DRILL, {"turn": turn, "type": "double"})
    assert (refused.status_code, "Double is not allowed" in refused.text) == (400, True)
    assert (learner.get(DRILL).context["deal"], rating(learner).answered) == (turn, 0)


def test_a_rated_question_never_waits_for_the_solver(learner):
    with patch("tables.strategy.solver_client.Solver.ask", side_effect=AssertionError):
        assert [answer(learner).status_code for _ in range(20)] == [200] * 20
    assert rating(learner).value > 1500


@pytest.mark.parametrize("query", ["only=soft", "cells=hard-11-6", "cell=hard-11-6"])
def test_a_drill_of_chosen_squares_is_not_rated_and_leaves_the_rated_question(learner, query):
    turn, page = learner.get(DRILL).context["deal"], learner.get(f"{DRILL}?{query}").context
    cards = {"hand": " ".join(map(str, page["question"].hand)), "dealer": str(page["question"].up)}
    marked = learner.post(f"{DRILL}?{query}", cards | {"turn": page["deal"], "type": "stand"})
    assert (marked.context["score"].asked, marked.text.count('id="rating"')) == (1, 1)
    assert (rating(learner).answered, learner.get(DRILL).context["deal"]) == (0, turn)


def test_other_rules_ask_the_same_square_again_but_never_replace_a_harder_question(ann):
    CHARTS.store(chart_for(LONDON))
    learner, london = log_in(ann), DRILL + "?rules=london"
    asked = hold(ann, "pair-1-1")
    page = learner.get(london).context
    assert (page["rules"], page["cell"]) == (LONDON, asked.question.cell)
    assert dealt_to(learner).question.best != asked.question.best
    assert hold(ann, bank()[-1]).turn == learner.get(london).context["deal"]


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        (QuestionKind.SPLIT, "split hands"),
        (QuestionKind.RULES, 'class="unusual"'),
        (QuestionKind.CARDS, "New shoe"),
        (QuestionKind.COUNT, "Hi-Lo true count <b>"),
        (QuestionKind.SHOE, "Unseen"),
    ],
)
def test_a_question_beyond_the_chart_shows_its_facts_and_leaves_the_chart_alone(ann, kind, shown):
    learner = log_in(ann)
    hold(ann, next(each for each in bank() if each.kind is kind))
    assert shown in learner.get(DRILL).text
    missed = answer(learner, right=False)
    assert (missed.context["missed"], missed.context["weak_spots"]) == (True, [])
    assert missed.context["rated_answer"].explanation.split(":")[0] + ":" in missed.text


@pytest.mark.parametrize(("held", "keeps_own"), [(0, False), (2, False), (3, True), (30, True)])
def test_logging_in_replaces_only_a_provisional_rating_with_fewer_answers(
    client, ann, held, keeps_own
):
    own = rate(ann, answers=held)
    visitors = [answer(client) for _ in range(3)][-1].context["rating"]
    start(client)
    answer(client, at=RUN)
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert rating_of(ann) == (own if keeps_own else visitors)._replace(best_run=1)


def test_an_established_rating_is_never_replaced_by_another_with_more_answers(client, ann, bob):
    own = rate(ann, answers=20)
    for _ in range(21):
        answer(client)
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert rating_of(ann) == own
    rate(bob, answers=60)
    PERSONAL_DATA.bring_along(bob, ann)
    assert rating_of(ann) == own


def test_a_guests_rating_comes_along_and_is_in_the_download(ann, bob):
    guests = rate(bob)
    assert f"Your rating of {guests.value}" in " ".join(PERSONAL_DATA.describe(bob))
    PERSONAL_DATA.bring_along(bob, ann)
    learner = log_in(ann)
    learner.get(DRILL)
    sections = {name: list(rows) for name, rows in PERSONAL_DATA.export(ann)}
    assert round(sections["rating"][0]["rating"]) == guests.value
    assert len(sections["rating_history"]) == 30
    assert dealt_to(learner).turn not in json.dumps(sections, default=str)
    ann.delete()
    assert not DrillRating.objects.exclude(player=bob).exists()


def test_the_board_ranks_established_public_accounts_and_equals_share_a_place(ann, bob, cat):
    hidden, newcomer = new_player("hidden"), new_player("newcomer")
    hidden.is_private = True
    hidden.save()
    for player, difficulty in ((ann, 1400), (bob, 1400), (cat, 1200), (hidden, 2000)):
        rate(player, difficulty=difficulty)
    rate(newcomer, difficulty=2000, answers=19)
    assert [row[:2] for row in rating_board()] == [(1, "ann"), (1, "bob"), (3, "cat")]
    assert [rating_place(each).rank for each in (bob, cat, hidden, newcomer)] == [1, 3, None, None]


def test_the_history_is_drawn_by_answer_at_first_and_later_by_day(ann):
    points = [rating_chart(rate(ann, days=days)).lines[0].points for days in (1, 10)]
    assert (list(map(len, points)), rating_chart(rate(ann, answers=1))) == ([30, 10], None)


def start(learner, token=None):
    token = token or learner.get(RUN).context["run_token"]
    return learner.post(RUN, {"turn": token, "type": "start"})


def test_a_run_ends_at_the_third_miss_and_keeps_the_best_but_not_a_rating(learner):
    turn = learner.get(DRILL).context["deal"]
    start(learner)
    pages = [answer(learner, right=right, at=RUN) for right in (1, 0, 1, 0, 1, 0)]
    assert ["See your score" in page.text for page in pages] == [False] * 5 + [True]
    assert "that answer was not counted" in answer(learner, at=RUN).text
    assert "A new best" in learner.get(RUN).text
    start(learner)
    for right in (1, 0, 0, 0):
        answer(learner, right=right, at=RUN)
    assert 'Your best is <b id="best-run">3</b>' in learner.get(RUN).text
    assert (rating(learner).answered, learner.get(DRILL).context["deal"]) == (0, turn)


def test_a_run_lasts_three_minutes_by_the_servers_clock_whatever_is_sent_again(learner):
    start(learner, "first")
    with later(170):
        answer(learner, at=RUN)
        for token in ("first", "from another tab"):
            page = start(learner, token).context
            assert (page["run"].score, page["seconds_left"] <= 10) == (1, True)
        sent = form(learner, at=RUN)
    with later(181):
        assert "The run had ended" in learner.post(RUN, sent).text
        assert "A new best" in start(learner, "first").text
        assert start(learner, "second").context["run"].score == 0


def test_a_run_gets_harder_and_goes_on_after_a_reload_in_another_browser(ann):
    learner = log_in(ann)
    start(learner)
    asked = [answer(learner, at=RUN).context["difficulty"] for _ in range(45)]
    assert max(asked[:5]) < 1000 < 1800 < min(asked[-5:])
    assert log_in(ann).get(RUN).context["run"].score == 45
    assert Client().get(RUN).context["run"] is None


def test_rules_under_which_a_square_is_a_near_tie_do_not_skip_it(ann):
    learner, dealt = log_in(ann), hold(ann, "hard-16-10")
    page = learner.get(DRILL + "?rules=classic").context
    assert (page["deal"], page["rules"]) == (dealt.turn, dealt.question.rules)


def test_adjusted_rules_with_a_named_games_chart_hold_their_question_and_fill_that_chart(learner):
    at = DRILL + "?rules=london&hole_card=yes&surrender=yes&min_bet=10&max_bet=1000&bet_step=10"
    assert learner.get(at).context["deal"] == learner.get(at).context["deal"]
    missed = answer(learner, right=False, at=at).context
    assert (missed["form"].chosen.key, missed["weak_spots"]) == ("custom", [missed["cell"]])
