import random
import re
import signal
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Sum

from tables.accounts import services as accounts
from tables.engine.inputs import Decider, Move
from tables.history.grading import grader as grading
from tables.history.grading.storing import store_grades
from tables.history.models.grades import GradedPlay, GradeSum, WeakSpot
from tables.history.models.plays import Play
from tables.history.queries.grades import Mistakes, grades_of, mistakes_in
from tables.play.models.rounds import RoundRecord
from tests.coach.processes import grader
from tests.coach.recount import assert_recounts, regrade, report_on
from tests.helpers.playing import Game, grade_waiting
from tests.server import wait_until

pytestmark = pytest.mark.usefixtures("charts")

# Standing on 11 against 6, and the dealer makes 20.
STANDS_ON_ELEVEN = ("5 10 6 6 4", "stand")


def waiting():
    return Play.objects.filter(is_graded=False).count()


def test_a_mistake_is_stored_with_its_cost(ann, capsys):
    Game(ann).round(*STANDS_ON_ELEVEN, bet=100)
    play = Play.objects.get()
    assert (grades_of(play), mistakes_in([play.pk]), report_on(ann).waiting) == (None, {}, 1)

    call_command("grade")

    assert capsys.readouterr().out == "Plays graded: 1.\n"
    [grade] = grades_of(play)
    assert (grade,) == regrade(play)
    assert (grade.move, grade.chart_move) == (Move.STAND, Move.DOUBLE)
    assert 80 < grade.cost < 86
    assert mistakes_in([play.pk]) == {play.pk: Mistakes(1, grade.cost)}
    assert report_on(ann).waiting == grade_waiting() == 0


def test_a_decision_by_the_clock_is_graded_but_held_against_nobody(ann, bob):
    game = Game(ann, bob).stack("5 10 10 6 10 6 4").bet().bet(player=bob)
    game.run_out_the_clock().move("stand", bob)
    grade_waiting()
    play = ann.plays.get()
    assert [(grade.by, grade.verdict) for grade in grades_of(play)] == [(Decider.CLOCK, "mistake")]
    assert mistakes_in([play.pk]) == {play.pk: Mistakes(0, 0)}
    assert (report_on(ann).total.decisions, report_on(ann).parts.mistakes) == (0, 0)
    assert not WeakSpot.objects.exists()


def test_two_graders_with_the_same_batch_store_it_once(ann):
    game = Game(ann)
    for _ in range(3):
        game.round(*STANDS_ON_ELEVEN)
    marked = grading.grade_plays(list(Play.objects.all()))
    assert [store_grades(marked[:2]), store_grades(marked), store_grades(marked)] == [2, 1, 0]
    assert_recounts(report_on(ann), list(ann.plays.all()))


def test_an_account_deleted_in_mid_batch_leaves_no_sums_and_stops_nothing(ann, bob):
    Game(ann).round(*STANDS_ON_ELEVEN)
    Game(bob).round(*STANDS_ON_ELEVEN)
    marked = grading.grade_plays(list(Play.objects.all()))
    accounts.delete(bob)
    assert store_grades(marked) == 2
    assert set(GradeSum.objects.values_list("player", flat=True)) == {ann.pk}


def test_plays_with_no_account_are_graded_too(ann):
    Game(ann).round(*STANDS_ON_ELEVEN)
    accounts.delete(ann)
    assert (grade_waiting(), waiting()) == (1, 0)


@pytest.mark.parametrize(
    "damage",
    [{"log": "5C nonsense"}, {"log": "5C"}, {"rules_json": "{"}, {"counts_text": "1 2"}],
    ids=str,
)
def test_a_damaged_round_is_set_aside_and_the_rest_are_graded(ann, damage, caplog):
    game = Game(ann)
    damaged, _ = game.round(*STANDS_ON_ELEVEN), game.round(*STANDS_ON_ELEVEN)
    RoundRecord.objects.filter(pk=damaged.pk).update(**damage)
    assert grade_waiting() == 2
    assert f"Round {damaged.pk} can't be graded" in caplog.text
    total = report_on(ann).total
    assert (total.rounds, total.damaged, total.mistakes, total.net) == (2, 1, 1, -20)


def test_one_players_backlog_does_not_hold_up_another(ann, bob, monkeypatch):
    monkeypatch.setattr(grading, "BATCH", 2)
    game = Game(ann)
    for _ in range(5):
        game.round(*STANDS_ON_ELEVEN)
    Game(bob).round(*STANDS_ON_ELEVEN)
    working = grading.Grader()
    assert (working.work(), working.work(), working.stored) == (True, True, 4)
    assert (report_on(ann).waiting, report_on(bob).waiting) == (2, 0)


def test_a_killed_grader_is_resumed_by_two_others_and_nothing_counts_twice(
    transactional_db, ann, bob, cat
):
    game, rng = Game(ann, bob, cat), random.Random(6)
    for _ in range(120):
        game.random_round(rng)
    with grader() as killed:
        wait_until(GradedPlay.objects.exists)
        killed.kill()
    left = waiting()
    assert left == 360 - GradedPlay.objects.count()
    assert left, "the grader was meant to die with work left"

    with grader() as one, grader() as other:
        said = [process.communicate(timeout=90)[0] for process in (one, other)]

    assert sum(int(line.split()[-1].rstrip(".")) for line in said) == left
    for player in (ann, bob, cat):
        assert_recounts(report_on(player), list(player.plays.all()))
    mistakes = GradedPlay.objects.aggregate(all=Sum("mistakes"))
    assert WeakSpot.objects.aggregate(all=Sum("misses")) == mistakes


def test_a_watching_grader_outlasts_a_failing_database_and_ends_with_its_input(
    transactional_db, ann
):
    game = Game(ann)

    @transaction.atomic
    def leave_a_play():
        ended_at = game.round(*STANDS_ON_ELEVEN).ended_at - grading.HEAD_START
        Play.objects.filter(is_graded=False).update(ended_at=ended_at)

    leave_a_play()
    with grader("--watch") as watching:
        wait_until(lambda: not waiting())
        leave_a_play()
        wait_until(lambda: not waiting())
        watching.send_signal(signal.SIGSTOP)
        leave_a_play()
        with database_trouble():
            watching.send_signal(signal.SIGCONT)
            # On PostgreSQL the pool may find the dead connection before the grader does.
            assert re.search("Grading waits|discarding closed", watching.stderr.readline())
        wait_until(lambda: not waiting())
        watching.stdin.close()
        assert watching.wait(30) == 0
    assert report_on(ann).total.mistakes == 3


@contextmanager
def database_trouble():
    """SQLite stays locked, or PostgreSQL drops the other connections to the test's database."""
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        yield
