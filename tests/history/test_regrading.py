"""Decisions that an earlier release left ungraded at the end of a shoe get their verdicts."""

import json

import pytest
from django.core.management import call_command

from tables.coach.grade import Verdict
from tables.engine.rules import CASINO
from tables.history.audit.summaries import audit_grades
from tables.history.grading import rebuild
from tables.history.grading.grader import Grader, grade_plays
from tables.history.grading.storing import PlayGrades, store_grades
from tables.history.models.grades import GradedPlay, GradeSum, WeakSpot
from tables.history.models.plays import Play
from tests.helpers.playing import Game
from tests.play.test_shoes import near_the_end


@pytest.fixture
def ungraded(charts, ann):
    """Three hits on 20, of which release 2 gave a verdict only to the first, with a full shoe."""
    game = Game(ann, rules=CASINO)
    game.round("10 9 10 8 5", "hit")
    near_the_end(game, "K 7 K 7 4 Q 6 Q 6 2 3")
    for _ in range(2):
        game.bet().move("hit")
    first, *others = grade_plays(list(Play.objects.order_by("pk")))
    rough = {"verdict": Verdict.APPROXIMATE, "cost": 0.0}
    kept = PlayGrades(first.play, (first.grades[0]._replace(cost=7.0),), first.expected)
    unmarked = [old._replace(grades=(old.grades[0]._replace(**rough),)) for old in others]
    store_grades([kept, *unmarked])
    GradedPlay.objects.update(version=2)
    GradeSum.objects.update(version=2)
    return sum(old.cost for old in others)


def test_old_decisions_gain_verdicts_and_the_audit_is_clean_at_every_step(ungraded, monkeypatch):
    monkeypatch.setattr("tables.history.grading.grader.BATCH", 1)
    assert list(audit_grades()) == []
    grader = Grader()
    for has_more in (True, True, False):
        assert grader.work() == has_more
        assert list(audit_grades()) == []
    total = GradeSum.objects.order_by("-rounds").first()
    assert (total.version, total.rounds, total.mistakes, total.unmarked) == (3, 3, 3, 0)
    assert total.cost == pytest.approx(7 + ungraded)
    assert json.loads(GradedPlay.objects.order_by("pk")[0].grades_json)[0]["cost"] == 7


def test_two_graders_count_a_new_verdict_once(ungraded):
    late = grade_plays(list(Play.objects.select_related("graded").order_by("pk")))
    call_command("grade", verbosity=0)
    rebuild.upgrade(late)
    assert list(audit_grades()) == []
    assert sum(WeakSpot.objects.values_list("misses", flat=True)) == 3
