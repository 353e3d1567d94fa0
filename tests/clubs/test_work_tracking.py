import time

import pytest
from django.test import RequestFactory

from tables.accounts.models import Player
from tables.accounts.personal_data import bring_along
from tables.clubs import services as clubs
from tables.clubs.members import services as members
from tables.clubs.models.assignments import WorkRecord
from tables.clubs.models.clubs import ClubKind, Member, MemberStatus
from tables.clubs.work.marks import MarkState
from tables.clubs.work.tracking import blank_table
from tables.engine.rules import STRIP
from tables.history.models.grades import WeakSpot
from tables.learning.counting.progress import BEST_SCORES
from tables.learning.counting.questions import CourseScore
from tables.learning.drill.services import RUNS
from tables.learning.lesson.progress import FINISHED_HANDS
from tables.learning.models import DrillProgress
from tables.strategy.charts import chart_for
from tests.clubs.people import leader_of, new_club
from tests.clubs.work import days_later, in_days, mark_of, more_time, new_form, set_work
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in
from tests.helpers.statements import counted_statements

pytestmark = pytest.mark.usefixtures("charts")


def request_of(player):
    request = RequestFactory().post("/")
    request.user = player
    return request


def finish_hands(player, *numbers):
    for number in numbers:
        FINISHED_HANDS.offer(request_of(player), number, True)


def full_runs(section):
    table = blank_table(STRIP, chart_for(STRIP), section)
    return {square.key: 2 for row in table.rows for square in row.squares}


def standing(work, player):
    mark = mark_of(work, player)
    return mark.state, mark.done


def test_the_lesson_is_followed_hand_by_hand_and_leads_back(room, ann, bob):
    work = set_work(room, kind="lesson")
    finish_hands(ann, 1, 4)
    assert standing(work, ann) == (MarkState.BEGUN, 2)
    finish_hands(ann, 2, 3, 5, 6)
    assert [standing(work, each) for each in (ann, bob)] == [
        (MarkState.DONE, 6),
        (MarkState.NOT_BEGUN, 0),
    ]
    assert "Back to your class" in log_in(ann).get("/learn/lesson/").text
    with days_later(1):
        assert "Back to your class" not in log_in(ann).get("/learn/lesson/").text


def test_work_done_beforehand_counts_for_members_and_for_newcomers(room, ann, cat):
    for player in (ann, cat):
        finish_hands(player, *range(1, 7))
    work = set_work(room, kind="lesson")
    members.join(room.pk, cat, "Cat")
    assert standing(work, ann) == standing(work, cat) == (MarkState.DONE, 6)


def test_late_work_is_called_late_unless_more_time_was_given(room, ann, bob):
    work = set_work(room, kind="lesson", due=in_days(1))
    finish_hands(bob, 1)
    with days_later(2):
        assert "You are late" in log_in(ann).get(work.get_absolute_url()).text
        more_time(work, bob, 1)
        assert standing(work, bob) == (MarkState.BEGUN, 1)
        for player in (ann, bob):
            finish_hands(player, *range(1, 7))
        assert [mark_of(work, each).state for each in (ann, bob)] == [
            MarkState.LATE,
            MarkState.DONE,
        ]


def test_a_step_is_done_by_a_pass_in_any_system(room, ann):
    work = set_work(room, kind="counting", course_part="decks")
    for key, passed in [(("hi-lo", "decks"), False), (("hi-lo", "tags"), True)]:
        BEST_SCORES.offer(request_of(ann), key, CourseScore(passed, 1, 10, None))
    assert not mark_of(work, ann).state.is_done
    BEST_SCORES.offer(request_of(ann), ("zen", "decks"), CourseScore(True, 9, 10, None))
    assert mark_of(work, ann).state is MarkState.DONE


def test_a_failed_try_at_a_step_counts_as_begun(room, ann, bob):
    work = set_work(room, kind="counting", course_part="decks", due=in_days(1))
    for player, step in ((ann, "decks"), (bob, "tags")):
        BEST_SCORES.offer(request_of(player), ("hi-lo", step), CourseScore(False, 1, 10, None))
    assert [mark_of(work, each).state for each in (ann, bob)] == ["begun", "not begun"]
    with days_later(2):
        assert [mark_of(work, each).state for each in (ann, bob)] == ["unfinished", "missing"]


def test_a_part_of_the_chart_is_done_by_its_last_square_and_then_stays_done(room, ann):
    work, client = set_work(room, kind="chart", chart_part="pair"), log_in(ann)
    RUNS.update(request_of(ann), lambda held: full_runs("pair"))
    assert standing(work, ann) == (MarkState.DONE, 100)
    WorkRecord.objects.all().delete()
    WeakSpot.objects.create(player=ann, cell="pair-8-6", misses=3)

    def answer(turn, move):
        sent = {"turn": turn, "type": move, "hand": "8S 8H", "dealer": "6C"}
        return client.post("/drill/?rules=strip&only=pair", sent).text

    assert "Back to your class" not in answer("a", "split")
    assert standing(work, ann) == (MarkState.BEGUN, 99)
    assert "Back to your class" in answer("b", "split")
    answer("c", "stand")
    assert standing(work, ann) == (MarkState.DONE, 100)


def test_a_chart_that_is_full_under_other_rules_is_not_said_to_be_the_work(room, ann):
    work = set_work(room, kind="chart", chart_part="pair", rules="european")
    RUNS.update(request_of(ann), lambda held: full_runs("pair"))
    assert 0 < mark_of(work, ann).done < work.total
    assert "Back to your class" not in log_in(ann).get("/drill/?rules=strip&only=pair").text


def test_progress_is_followed_in_each_club_but_not_for_one_who_left(room, olga, ann):
    other = new_club(olga, ann, name="Other")
    here, there = (set_work(club, kind="lesson") for club in (room, other))
    finish_hands(ann, 1)
    members.leave(other.members.get(player=ann))
    finish_hands(ann, 2)
    assert (mark_of(here, ann).done, mark_of(there, ann).done) == (2, 1)


def test_what_was_done_while_a_club_was_archived_counts_once_it_reopens(room, ann):
    work = set_work(room, kind="lesson")
    clubs.set_archived(leader_of(room), is_archived=True)
    finish_hands(ann, 1)
    assert mark_of(work, ann).done == 0
    clubs.set_archived(leader_of(room), is_archived=False)
    assert mark_of(work, ann).done == 1


def test_an_accounts_progress_counts_once_it_takes_a_guests_place(olga, ann):
    guest = new_player("guest", is_guest=True)
    work = set_work(new_club(olga, guest, kind=ClubKind.CLUB), kind="lesson")
    finish_hands(ann, 1, 2)
    bring_along(guest, ann)
    assert mark_of(work, ann).done == 2


def test_an_answer_costs_a_player_with_no_club_one_statement(room, cat):
    set_work(room, kind="chart")
    client, sent = log_in(cat), {"turn": "a", "type": "split", "hand": "8S 8H", "dealer": "6C"}
    with counted_statements() as statements:
        client.post("/drill/?only=pair", sent)
    assert sum("clubs_" in statement for statement in statements) == 1


def test_setting_a_chart_for_a_full_class_is_quick(room):
    players = Player.objects.bulk_create(
        Player(username=f"p{n}", name_key=f"p{n}") for n in range(247)
    )
    Member.objects.bulk_create(
        Member(club=room, player=each, name=each.username, status=MemberStatus.MEMBER)
        for each in players
    )
    runs = full_runs("hard")
    DrillProgress.objects.bulk_create(DrillProgress(player=each, runs=runs) for each in players)
    form, began = new_form(room), time.thread_time()
    with counted_statements() as statements:
        form.send(kind="chart", chart_part="hard")
    assert time.thread_time() - began < 1
    assert len(statements) <= 35
    assert WorkRecord.objects.filter(finished_at__isnull=False).count() == 247
