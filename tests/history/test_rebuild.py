import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from tables.accounts import services as accounts
from tables.bank.models import Bankroll
from tables.common.downloads import download
from tables.engine.rules import CASINO, RULE_SETS, STRIP
from tables.history.models.grades import AccuracySum, GradedPlay, GradeSum, MistakeSum, WeakSpot
from tables.history.models.plays import Play, PlayKind
from tables.history.models.summaries import Block, Standing
from tables.history.queries.grades import grades_of, valued_grades
from tables.history.rebuild import rebuild
from tables.management.commands.audit import audit
from tables.play.models.rounds import RoundRecord
from tables.strategy.charts import CHARTS
from tables.strategy.solver_client import BULK, CoachUnavailableError
from tests.coach.recount import assert_recounts, regrade, report_on
from tests.helpers.histories import seeded_shoes
from tests.helpers.playing import Game, grade_waiting
from tests.helpers.sockets import log_in
from tests.history.test_audit import first
from tests.history.test_history import lines_of
from tests.solved import chart_for


@pytest.fixture
def game(ann, bob):
    for rules in RULE_SETS.values():
        CHARTS.store(chart_for(rules))
    rng = random.Random(4)
    with seeded_shoes(rng):
        game = Game(ann, bob, rules=CASINO)
        for _ in range(18):
            game.random_round(rng)
        grade_waiting()
        yield game


DAMAGE = {
    "summary of dollars plays": lambda: Block.objects.update(text='{"version":99}'),
    "does not match them": lambda: Block.objects.all().delete(),
    "are not all there": lambda: first(Block).update(first=32),
    "standing for all time": lambda: Standing.objects.update(net=5),
    "hands won is": lambda: Bankroll.objects.update(hands_won=F("hands_won") + 1),
    "kind that is not listed": lambda: PlayKind.objects.all().delete(),
    "different marks": lambda: first(Play).update(marks=0),
    "of the grade sums": lambda: GradeSum.objects.update(expected=F("expected") + 0.01),
    "of the mistake sums": lambda: first(MistakeSum).update(cell="hard-4-2"),
    "of the accuracy sums": lambda: first(AccuracySum).delete(),
    "has lost its grades": lambda: first(GradedPlay, mistakes__gt=0).delete(),
    "but waits for them": lambda: first(Play).update(is_graded=False),
    "grades are damaged": lambda: first(GradedPlay).update(grades_json="[{}]"),
    "do not match its decisions": lambda: first(GradedPlay, mistakes__gt=0).update(cost=0),
}


def test_the_audit_names_each_damaged_summary_and_a_rebuild_mends_it(game):
    weak_spots = list(WeakSpot.objects.values_list())
    assert audit() == []
    for words, damage in DAMAGE.items():
        damage()
        assert words in "\n".join(audit())
        assert (rebuild(), audit()) == ([], []), words
    assert list(WeakSpot.objects.values_list()) == weak_spots


def test_rounds_that_are_played_and_graded_during_a_rebuild_count_once(game, ann):
    GradeSum.objects.update(rounds=0)
    Standing.objects.update(rounds=0)
    rng, turns = random.Random(5), iter(range(7))

    def play_on(_):
        if next(turns, None) is not None:
            grade_waiting()
            game.random_round(rng)
            game.random_round(rng)

    rebuild(play_on)
    grade_waiting()
    assert (ann.plays.count(), audit()) == (32, [])
    assert_recounts(report_on(ann), list(ann.plays.all()))


def test_the_standings_of_deleted_accounts_are_rebuilt(game, bob):
    accounts.delete(bob)
    Standing.objects.filter(player=None).update(net=1)
    out = StringIO()
    call_command("rebuild", stdout=out)
    assert (out.getvalue(), audit()) == ("Rebuilt the summaries and grades of 36 plays.\n", [])


def test_a_round_that_does_not_replay_is_named_and_the_rest_is_rebuilt(game):
    first(RoundRecord).update(log="?")
    Block.objects.all().delete()
    out = StringIO()
    with pytest.raises(CommandError, match="2 damaged records"):
        call_command("rebuild", stdout=out)
    assert "seat 1: the round does not replay" in out.getvalue()
    assert Block.objects.count() == 2


def test_summaries_of_version_1_are_read_and_audited_and_the_grader_upgrades_its_own(game, ann):
    before, grades = report_on(ann), [grades_of(play) for play in ann.plays.order_by("pk")]
    for block in Block.objects.all():
        Block.objects.filter(pk=block.pk).update(text=json.dumps(block.stored))
    GradedPlay.objects.update(version=1, player=None, decisions=0, worst=0, expected=0)
    GradeSum.objects.update(version=1, unmarked=0)
    assert audit() == []
    point = connection.savepoint()
    GradeSum.objects.update(mistakes=0)
    assert audit()
    connection.savepoint_rollback(point)

    call_command("grade", verbosity=0)

    assert not GradeSum.objects.filter(version=1).exists()
    assert not GradedPlay.objects.filter(version=1).exists()
    assert (report_on(ann).parts, report_on(ann).trend[0]) == (before.parts, before.trend[0])
    assert [grades_of(play) for play in ann.plays.order_by("pk")] == grades
    assert audit() == []


def test_the_charts_move_is_stored_without_values_which_come_when_they_are_wanted(game, ann):
    Game(ann, rules=STRIP).round("10 10 10 9", "stand")
    grade_waiting()
    [grade] = grades_of(ann.plays.latest("pk"))
    assert (grade.verdict, grade.advice.options) == ("right", ())
    plays = list(ann.plays.order_by("pk"))
    solved = [list(regrade(play)) for play in plays]
    assert [valued_grades(play) for play in plays] == solved
    data = downloaded(ann)
    assert [row["decisions"] for row in data["grades"]] == [
        [grade.to_json() for grade in grades] for grades in solved
    ]


def test_a_players_data_is_whole_when_the_solver_fails_and_says_what_it_lacks(ann, monkeypatch):
    def fail(_):
        # Another download is served while this one waits for the solver.
        asked.append(download(iter(["line"]), filename="other", content_type="text/plain"))
        raise CoachUnavailableError("The coach is busy.")

    game, asked = Game(ann), []
    for _ in range(2):
        game.round("10 10 10 9", "stand")
    grade_waiting()
    monkeypatch.setattr(BULK, "ask", fail)
    rows = downloaded(ann)["grades"]
    found = [(row["has_all_values"], row["decisions"][0]["verdict"]) for row in rows]
    assert (found, len(asked)) == ([(False, "right")] * 2, 1)


def downloaded(player):
    return json.loads("".join(lines_of(log_in(player).get("/accounts/data.json"))))
