"""The exam, which is one setting of the practice table."""

import pytest

from tables.bank.models import LedgerEntry
from tables.coach.ramps import starter_ramp
from tables.coach.systems import HI_LO, KO, ZEN
from tables.engine.rules import CASINO, STRIP, EarlySurrender, ShufflePoint
from tables.learning.counting.study import Study
from tables.learning.models import CourseResult
from tables.learning.practice.exam import SEEDS_TRIED, liveliest
from tables.play.models.rounds import RoundRecord
from tests.learning.counters import AS_SCRIPT, cache_strategy
from tests.learning.practising import EXAM, Visit

pytestmark = pytest.mark.django_db


def sit(client, *study, slip=lambda command: command, **more):
    exam = Visit(client, *study, at=EXAM, **more).play(until=None, slip=slip)
    return exam, {str(part.part): part.score for part in exam.report().parts}


@pytest.mark.parametrize(
    ("rules", "system"),
    [
        (STRIP, KO),
        (CASINO.adjusted(hole_card=False), ZEN),
        (STRIP.adjusted(early_surrender=EarlySurrender.ANY), HI_LO),
    ],
    ids=["ko", "one-deck-no-hole-card-zen", "early-surrender"],
)
def test_someone_who_counts_only_what_is_shown_gets_full_marks(client, ann, rules, system):
    client.force_login(ann, "django.contrib.auth.backends.ModelBackend")
    entries = LedgerEntry.objects.count()
    exam, scores = sit(client, rules, system)
    assert [score.right == score.asked for score in scores.values()] == [True] * 3
    assert (scores["counts"].asked, scores["bets"].asked) == (5, 30)
    assert [place["computer"] for place in exam.frame["places"]] == [True, False, True]
    result = CourseResult.objects.get(player=ann)
    assert (result.system, result.step, result.passed) == (system.key, "exam", True)
    assert (LedgerEntry.objects.count(), RoundRecord.objects.count()) == (entries, 0)
    assert client.get(exam.table).url == f"{EXAM}report/"


@pytest.mark.parametrize(
    ("failed", "slips"),
    [
        ("counts", {"count": {"amount": "99"}}),
        ("bets", {"bet": {"amount": "30"}}),
        ("plays", {"hit": {"type": "stand"}, "double": {"type": "stand"}}),
    ],
)
def test_the_count_the_bets_and_the_plays_are_marked_apart(client, failed, slips):
    exam, scores = sit(client, slip=lambda command: command | slips.get(command["type"], {}))
    assert [part for part, score in scores.items() if not score.passed] == [failed]
    assert "0 of 8 passed" in client.get("/counting/").text
    told = [frame["practice"]["remark"] for frame in exam.frames if frame["practice"]["remark"]]
    assert [remark["text"].startswith("The running count is") for remark in told] == [True] * 5


@pytest.mark.parametrize("first", [0, 100, 200])
def test_flat_bets_do_not_pass(client, first):
    seed = liveliest(Study(STRIP, HI_LO, starter_ramp()), range(first, first + SEEDS_TRIED))

    def flat(command):
        return command | ({"amount": "10"} if command["type"] == "bet" else {})

    assert not sit(client, seed=seed, slip=flat)[1]["bets"].passed


def test_the_exam_is_paced_and_shows_no_totals_and_no_crib_whatever_is_asked(client):
    exam = Visit(client, at=EXAM, pace="1.5", totals="shown", crib="shown")
    frame = exam.play(until="stand").frame
    assert (frame["pace"], frame["you"]["status"]) == (800, "Your turn.")
    page = client.get(exam.table).text
    assert not any(crib in page for crib in ("tag-list", "or above", "or more"))
    assert client.get(f"{EXAM}report/").url == exam.table


def test_nobody_sits_the_exam_out(client):
    exam, scores = sit(client, STRIP, HI_LO, "0:0,3:4")
    assert not any("sit_out" in frame["you"]["commands"] for frame in exam.frames)
    assert scores["bets"].right == 30 < scores["plays"].asked + 5


@pytest.mark.parametrize(
    "rules",
    [CASINO, CASINO.adjusted(shuffle_point=ShufflePoint.EVERY_ROUND)],
    ids=["low", "always"],
)
def test_a_new_shoe_is_never_shown_beside_the_old_ones_count_or_cards(client, rules):
    frames = sit(client, rules)[0].frames
    fresh = [frame for frame in frames if "A new shoe" in frame["notice"]]
    assert len(fresh) > 5
    assert not any(f["practice"]["remark"] or f["cards"] or f["you"].get("result") for f in fresh)
    assert not any(frame["paid"]["notice"] for frame in frames if "paid" in frame)
    at_shuffles = [frame for frame in frames if frame["you"]["commands"] == ["new_shoe"]]
    assert any(frame["practice"]["remark"] for frame in at_shuffles)
    assert not any("review" in frame["practice"] for frame in frames)


def test_a_command_sent_to_an_earlier_exam_does_nothing(client):
    first = Visit(client, at=EXAM)
    Visit(client, at=EXAM)
    frame = first.send(type="bet", amount="10")
    assert (frame["cards"], "paid" in frame, frame["version"]) == ({}, False, 0)


def test_a_practice_leaves_an_exam_as_it_was(client):
    exam = Visit(client, at=EXAM).play(until="count")
    Visit(client).play(until="count").finish()
    assert client.get(exam.table, headers=AS_SCRIPT).json()["frame"] == exam.frame


@pytest.mark.parametrize("is_over", [False, True])
def test_an_exam_that_release_2_left_leads_to_the_lesson(client, is_over):
    cache_strategy(STRIP, HI_LO)
    study = {"rules": STRIP.to_json(), "system": "hilo", "ramp": "1:1,2:2"}
    left = {"first_turn": 7, "seed": 1, "started_at": 1.0, "seconds": 3.0, "is_over": is_over}
    session = client.session
    session["counting_exam"] = left | {"answers": [["bet", "10"]], "study": study}
    session.save()
    sent = client.post(f"{EXAM}table/", {"turn": 8, "type": "hit"}, follow=True)
    for page in (sent, *(client.get(EXAM + to, follow=True) for to in ("", "table/", "report/"))):
        assert (page.status_code, page.request["PATH_INFO"]) == (200, EXAM)
    assert Visit(client, at=EXAM).play(until="count").commands == ["count"]


def test_there_is_no_table_or_report_before_an_exam(client):
    assert client.get(f"{EXAM}report/", follow=True).request["PATH_INFO"] == EXAM
