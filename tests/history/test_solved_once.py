"""The hint, the warning, the coach's line and the history share what the solver has said."""

from datetime import timedelta

import pytest

from tables.engine.inputs import Move
from tables.engine.rules import STRIP
from tables.history.grading import grader
from tables.history.queries.grades import grades_of
from tables.play.bookkeeping.results import LateGrades
from tables.play.bookkeeping.services import LATE_GRADES, keep_books_with_late_grades
from tables.play.coach import services as coach
from tables.play.coach.sockets import hint_message, warning_message
from tables.play.models.sittings import Sitting
from tables.strategy.grade_rounds import grade_player
from tables.strategy.solver_client import ANSWERS, Solver
from tests.coach.recount import regrade
from tests.helpers.playing import Game, grade_waiting, with_chart
from tests.realtime.test_failures import run

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def questions(transactional_db, monkeypatch):
    """Every question that reaches a solver's process."""
    asked, ask = [], Solver.ask
    monkeypatch.setattr(Solver, "ask", lambda solver, it: asked.append(it) or ask(solver, it))
    with_chart(STRIP)
    LATE_GRADES.clear()
    return asked


def figures(player):
    return Sitting.objects.get(player=player).figures


def give_the_line(game, player):
    """What the player's socket does on hearing that a round waits for the solver."""
    [played] = figures(player).ungraded
    grades = run(grade_player(coach.read_round(played.round_id), played.seat))
    # The history takes the line's own grades, and so needs no memory of the answers.
    ANSWERS.clear()
    LATE_GRADES.append(LateGrades(game.table.pk, player.pk, played, grades))
    keep_books_with_late_grades()


def test_each_decision_is_solved_once_for_the_hint_the_warning_the_line_and_the_history(
    ann, questions
):
    game = Game(ann).stack("10 10 9 6").bet()
    run(hint_message(coach.ask_hint(**game.command()), 1))
    assert run(warning_message(coach.move_to_check(**game.command(), move=Move.HIT), 1))
    assert len(questions) == 1
    game.stack("A 10").move("hit").move("hit")
    give_the_line(game, ann)
    assert (len(questions), figures(ann).mistakes) == (2, 2)
    play = ann.plays.get()
    assert (tuple(grades_of(play)), len(questions)) == (regrade(play), 2)


def test_a_play_that_no_socket_graded_still_uses_its_hint(ann, questions):
    game = Game(ann).stack("5 10 6 6 4").bet()
    run(hint_message(coach.ask_hint(**game.command()), 1))
    game.move("stand")
    assert (grade_waiting(), len(questions)) == (1, 1)


def test_play_by_the_chart_is_graded_with_its_play_beside_a_neighbours_mistake(ann, bob, questions):
    game = Game(ann, bob).stack("10 5 10 10 2 9").bet().bet(player=bob)
    game.move("stand").move("stand", bob)
    assert (figures(ann).line.tone, figures(bob).line, questions) == ("good", None, [])
    assert [grade.verdict for grade in grades_of(ann.plays.get())] == ["right"]
    assert grades_of(bob.plays.get()) is None


def test_another_server_leaves_a_new_play_alone_and_grades_it_if_its_own_has_died(ann, questions):
    Game(ann).round("5 10 6 6 4", "stand")
    other = grader.Grader(head_start=timedelta(hours=1))
    other.take_turn()
    assert (other.stored, questions) == (0, [])
    ann.plays.update(ended_at=ann.plays.get().ended_at - timedelta(hours=1))
    other.take_turn()
    assert (other.stored, len(questions)) == (1, 1)
