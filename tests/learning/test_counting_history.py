"""Every try is kept and charted, and one system's progress never hides another's."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import RequestFactory
from django.utils import timezone

from tables.accounts.personal_data import bring_along
from tables.coach.ramps import starter_ramp
from tables.coach.systems import HI_LO
from tables.engine.rules import STRIP
from tables.learning.counting import tries
from tables.learning.counting.progress import record_try
from tables.learning.counting.questions import CourseScore
from tables.learning.counting.study import Study
from tables.learning.course.trends import step_days
from tables.learning.models import CourseTry
from tests.helpers.playing import PASSWORD
from tests.helpers.sockets import log_in
from tests.helpers.statements import counted_statements
from tests.learning.counters import a_try, answer, downloaded, start, take, weeks_of_work

pytestmark = pytest.mark.django_db
STUDY = Study(STRIP, HI_LO, starter_ramp())


def request_of(player, **sent):
    request = RequestFactory().post("/", sent)
    request.user = player
    return request


def legends(page):
    return {
        each.title: [line.name for line in each.chart.legend] for each in page.context["trends"]
    }


def test_a_visitors_tries_are_listed_charted_merged_at_login_and_exported(client, ann):
    take(client, "decks", misses=4)
    take(client, "decks")
    take(client, "pairs", speed=2, shoe=2)
    charted = {"Speed": ["Pairs: 24 s"], "Accuracy": ["Countdowns: 100%", "Drills: 80%"]}
    for _ in range(2):
        page = client.get("/counting/")
        assert legends(page) == charted
        recent = page.context["recent"]
        assert [str(e.score) for e in recent] == ["24.0 seconds a deck", "10 of 10", "6 of 10"]
        assert recent[0].about == "Hi-Lo · 2 decks, 2 at a time, 2 cards a second"
        client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    rows = downloaded(ann, "counting_tries")
    assert [(e["step"], e["right"], e["speed"]) for e in rows] == [
        ("decks", 6, None),
        ("decks", 10, None),
        ("pairs", 1, 2),
    ]
    ann.delete()
    assert not CourseTry.objects.exists()


def test_a_session_keeps_only_its_latest_tries(client, monkeypatch):
    monkeypatch.setattr(tries, "MOST_IN_SESSION", 2)
    for key in ("countdown", "pairs", "pairs"):
        take(client, key)
    page = client.get("/counting/")
    assert [each.title for each in page.context["recent"]] == ["Count in pairs"] * 2
    assert "2 of 8 passed" in page.text


def test_a_last_answer_that_is_sent_twice_is_one_try(ann):
    client = log_in(ann)
    page = start(client, "countdown")
    before = dict(client.session)
    answer(client, page, "1")
    answer(client, page, "1")
    # A send that arrives at the same moment finds the session as it was.
    session = client.session
    session.update(before)
    session.save()
    answer(client, page, "1")
    assert ann.course_tries.count() == 1


def test_a_guests_tries_come_along_once(ann, bob):
    for player, turn in [(ann, 1), (bob, 1), (bob, 2)]:
        record_try(request_of(player, turn=turn), STUDY, "tags", CourseScore(True, 26, 26))
    for _ in range(2):
        bring_along(bob, ann)
        assert ann.course_tries.count() == 2


def test_a_shoe_at_the_practice_table_is_history_and_no_step(ann):
    for score in (CourseScore(True, 45, 50), CourseScore(False, 0, 0)):
        record_try(request_of(ann), STUDY, "practice", score)
    page = log_in(ann).get("/counting/")
    assert legends(page) == {"Accuracy": ["At the table: 90%"]}
    assert [each.title for each in page.context["recent"]] == ["Practice table"] * 2
    assert not ann.course_results.exists()


@pytest.mark.parametrize(
    "zone", ["UTC", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe", "America/Havana"]
)
@pytest.mark.parametrize("month", [3, 10])
def test_tries_fall_on_the_players_own_days_across_a_change_of_the_clocks(ann, zone, month):
    first = datetime(2026, month, 1, tzinfo=UTC)
    times = [first + timedelta(minutes=29 * number) for number in range(2000)]
    CourseTry.objects.bulk_create(a_try(ann, at, "tags") for at in times)
    with timezone.override(zone):
        found = {each.day: each.asked for each in step_days(request_of(ann), HI_LO)}
    assert found == Counter(at.astimezone(ZoneInfo(zone)).date() for at in times)


def test_the_speed_of_a_day_is_its_fastest_right_count_in_this_system(ann):
    ann.time_zone = "Asia/Tokyo"
    ann.save()
    at = datetime(2026, 5, 1, 16, tzinfo=UTC)
    CourseTry.objects.bulk_create(
        [
            a_try(ann, at, seconds=50),
            a_try(ann, at, seconds=40),
            a_try(ann, at, right=0, seconds=9),
            a_try(ann, at, seconds=20, system="zen"),
            a_try(ann, at, "pairs", seconds=5000),
            a_try(ann, at - timedelta(90), seconds=70),
        ]
    )
    speed = log_in(ann).get("/counting/").context["trends"][0].chart
    assert [dot.name for dot in speed.dots] == ["Countdown, 2 May: 40 s"]


def test_three_weeks_of_work_show_a_trend(ann):
    weeks_of_work(ann, datetime(2026, 5, 21, 12, tzinfo=UTC))
    speed, accuracy = (each.chart for each in log_in(ann).get("/counting/").context["trends"])
    assert speed.x_labels == ["1 May", "11 May", "21 May"]
    assert all(line.points[0].y > 1.5 * line.points[-1].y for line in speed.lines)
    assert all(line.points[0].y < line.points[-1].y for line in accuracy.lines)
    assert date(2026, 5, 4) not in {each.day for each in step_days(request_of(ann), HI_LO)}


def test_the_pages_make_as_many_statements_for_a_long_history_as_for_one_try(ann):
    client = log_in(ann)

    def statements():
        with counted_statements() as made:
            for path in ("/counting/", "/counting/pairs/"):
                client.get(path)
        return len(made)

    take(client, "countdown")
    few = statements()
    weeks_of_work(ann, timezone.now(), days=200)
    assert statements() == few <= 16


@pytest.mark.parametrize("is_player", [False, True])
def test_one_try_at_another_system_hides_no_progress(client, ann, charts, is_player):
    client = log_in(ann) if is_player else client
    for key in ("countdown", "pairs"):
        take(client, key, count="zen")
    take(client, "pairs", count="ko")
    course = client.get("/counting/").text
    assert "2 of 8 passed" in course
    assert "KO: 1 of 6" in course
    assert "2 of 8 steps passed in Zen. KO: 1 of 6" in client.get("/learn/").text
    assert "Zen: 2 of 8 counting steps passed. KO: 1 of 6" in client.get("/").text
    client.post("/counting/?count=halves", {"keep": "yes"})
    paths = ["/counting/", "/learn/", "/", *["/players/ann/"] * is_player]
    assert all("Zen: 2 of 8" in client.get(path).text for path in paths)
    assert client.get("/counting/").context["progress"].name == "Halves"
