"""The countdown's speed, decks and cards at a time."""

import pytest

from tables.coach.systems import KO
from tables.learning.counting.countdown import Countdown
from tests.helpers.sockets import log_in
from tests.learning.counters import answer, start

pytestmark = pytest.mark.django_db


def finish(client, key, seconds, **setting):
    """The score of a right count, given so many seconds after Start."""
    page, session = start(client, key, setting), client.session
    session[f"counting_{key}"]["started_at"] -= seconds
    session.save()
    return answer(client, page, page.context["question"].right[0]).context["score"]


def offered(client, key, **query):
    return client.get(f"/counting/{key}/", query).context["setting"].chosen


def test_several_decks_are_counted_from_the_start_of_so_many(client):
    page = start(client, "countdown", count="ko", shoe=6, at_a_time=3, speed="2,5")
    question = page.context["question"]
    assert (len(question.cards), question.at_a_time) == (288, 3)
    assert question.right == (str(-20 + KO.count(card.points for card in question.cards)),)
    assert 'data-speed="2.5"' in page.text
    assert "Start at −20" in page.text


@pytest.mark.parametrize(
    ("key", "elapsed", "setting", "passed", "seconds"),
    [
        ("countdown", 200, {"shoe": 4}, True, 50),
        ("countdown", 260, {"shoe": 4}, False, 65),
        ("countdown", 50, {"at_a_time": 2}, False, 50),
        ("pairs", 80, {"at_a_time": 4, "shoe": 2}, True, 40),
        ("countdown", 52, {"speed": 1}, True, 50),
        # An answer that comes before the last card would have can't beat the set speed.
        ("countdown", 5, {"speed": 0.5}, False, 96),
        ("pairs", 5, {"speed": 1}, False, 48),
    ],
)
def test_any_setting_is_judged_in_seconds_a_deck(client, key, elapsed, setting, passed, seconds):
    score = finish(client, key, elapsed, **setting)
    assert score.passed == passed
    assert seconds <= score.seconds < seconds + 4


def test_each_step_remembers_the_setting_that_it_was_started_with(ann):
    client = log_in(ann)
    assert offered(client, "countdown", speed="2.2", shoe="3") == Countdown(2.2, 3, 1)
    assert offered(client, "countdown") == Countdown()
    finish(client, "countdown", 1, speed=2.2, shoe=3)
    assert start(client, "countdown").context["countdown"] == Countdown(2.2, 3, 1)
    assert offered(client, "countdown", speed="0") == Countdown(0, 3, 1)
    assert offered(client, "pairs") == Countdown(at_a_time=2)
    elsewhere = log_in(ann)
    assert 'value="2.2" selected' in elsewhere.get("/counting/countdown/").text


@pytest.mark.parametrize(
    ("key", "setting", "limit"),
    [
        ("countdown", {"speed": "7"}, "0.5 to 6 cards a second"),
        ("countdown", {"speed": "nan"}, "0.5 to 6 cards a second"),
        ("countdown", {"shoe": "9"}, "1 to 8 decks"),
        ("countdown", {"at_a_time": "0"}, "1 to 6 cards"),
        ("pairs", {"at_a_time": "1"}, "2 to 6 cards"),
    ],
)
def test_a_setting_out_of_range_is_told_its_limits_and_starts_nothing(client, key, setting, limit):
    for page in (client.get(f"/counting/{key}/", setting), start(client, key, setting)):
        assert (page.status_code, limit in page.text) == (400, True)
    assert f"counting_{key}" not in client.session


def test_a_countdown_is_offered_again_only_while_its_clock_means_something(client):
    start(client, "pairs")
    assert "/counting/pairs/drill/" in client.get("/counting/").text
    session = client.session
    session["counting_pairs"]["started_at"] -= 301
    session.save()
    assert "/counting/pairs/drill/" not in client.get("/counting/").text


def test_pairs_that_an_earlier_release_began_still_come_in_twos(client):
    cards = start(client, "pairs").context["question"].cards
    session = client.session
    for name in ("countdown", "indices"):
        del session["counting_pairs"]["study"][name]
    session.save()
    question = client.get("/counting/pairs/drill/").context["question"]
    assert (question.cards, question.at_a_time) == (cards, 2)
