"""What holds alike for the lesson, the drill, the counting drills and the exam."""

from unittest.mock import patch

import pytest

from tables.coach.cells import Cell
from tables.coach.systems import HI_LO
from tables.engine.rules import LONDON, STRIP
from tables.strategy.charts import CHARTS
from tables.strategy.solver_client import CoachUnavailableError
from tests.helpers.playing import PASSWORD
from tests.learning.counters import AS_SCRIPT, cache_strategy
from tests.solved import chart_for

pytestmark = pytest.mark.django_db
LESSON, DRILL = "/learn/lesson/", "/drill/"
DEVIATIONS, EXAM = "/counting/deviations/drill/", "/counting/exam/table/"


def open_quiz(client, path):
    """Start a quiz, and give an answer that it would take."""
    cache_strategy(STRIP, HI_LO)
    if path in (LESSON, DRILL):
        return {"turn": 0, "type": "stand", "hand": "5C 6D", "dealer": "6S"}
    page = client.post(f"/counting/{path.split('/')[2]}/", follow=True).context
    if path == EXAM:
        return {"turn": page["frame"]["you"]["turn"], "type": "bet", "amount": "10"}
    return {"turn": page["attempt"].turn, "type": page["question"].right[0]}


@pytest.mark.parametrize("path", [LESSON, DRILL, DEVIATIONS, EXAM])
def test_an_answer_counts_once_and_a_broken_one_not_at_all(client, path):
    sent, before = open_quiz(client, path), dict(client.session)
    for broken in ({"turn": ""}, {"type": ""}, {"type": "fold"}, {"amount": "1" * 99}):
        refused = client.post(path, sent | broken, headers=AS_SCRIPT)
        assert (refused.status_code, set(refused.json())) == (400, {"type", "code", "text"})
    assert dict(client.session) == before
    first, after = client.post(path, sent, headers=AS_SCRIPT), dict(client.session)
    again = client.post(path, sent, headers=AS_SCRIPT)
    assert dict(client.session) == after != before
    assert set(again.json()) == set(first.json())
    assert (again.status_code, "no-store" in again["Cache-Control"]) == (200, True)


@pytest.mark.parametrize(
    ("path", "asks_solver"),
    [
        (DRILL, "drill.services.PAGES.advise"),
        (DEVIATIONS, "counting.study.chart_and_indices"),
        (EXAM, "practice.views.chart_and_indices"),
    ],
)
def test_a_busy_solver_is_explained_and_the_answer_can_be_sent_again(client, path, asks_solver):
    sent, before = open_quiz(client, path), dict(client.session)
    with patch(f"tables.learning.{asks_solver}", side_effect=CoachUnavailableError("Too busy.")):
        step, page = client.post(path, sent, headers=AS_SCRIPT), client.post(path, sent)
    assert step.json() == {"type": "refusal", "code": "busy", "text": "Too busy."}
    assert (step.status_code, page.status_code, "Too busy." in page.text) == (503, 503, True)
    assert dict(client.session) == before
    assert client.post(path, sent, follow=True).status_code == 200
    assert dict(client.session) != before


def test_what_release_2_left_in_a_session_counts_before_and_after_logging_in(client, ann):
    CHARTS.store(chart_for(LONDON))
    client.post("/my-game/", {"rules": "london"})
    left = {
        "lesson_hands_done": 2,
        "drill_misses": {"hard-16-10": 3, "pair-8-6": 0},
        "drill_runs": {"pair-8-6:split": 2},
        "counting_results": [["zen", "tags", [True, 26, 26, None]]],
    }
    session = client.session
    session.update(left)
    session.save()
    for _ in range(2):
        path = client.get("/learn/").context
        assert [part.done for part in path["path_parts"]] == [2, 0, 0, 1, 1]
        assert path["rules"] == LONDON
        assert client.get(DRILL).context["weak_spots"] == [Cell.from_key("hard-16-10")]
        client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert not {*left, "my_game"} & set(client.session.keys())
    assert ann.course_results.get().right == 26
