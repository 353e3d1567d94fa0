import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.clubs.members import services as members
from tables.clubs.models.assignments import WorkRecord
from tables.clubs.progress.grid import read_grid
from tables.clubs.progress.weeks import Week, accuracy_by_week, weeks_of
from tables.history.models.grades import AccuracySum, WeakSpot
from tables.history.models.summaries import ALL_TIME, week_of
from tables.tournaments.queries.profile import Decisions
from tests.clubs.marking import DAY, fill, stored_assignment, stored_members
from tests.clubs.people import leader_of, member_of
from tests.helpers.ratings import rate
from tests.helpers.sockets import log_in
from tests.helpers.statements import counted_statements
from tests.tournaments.playing import Event


def sheet(club):
    response = log_in(leader_of(club).player).get(f"{club.get_absolute_url()}progress.csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def states(club):
    grid = read_grid(club, newest_first=False)
    return {row.member.name: [mark.state for mark in row.marks] for row in grid.rows}


def test_one_of_thirty_is_counted_over_the_whole_class(room, olga, ann, charts):
    stored_members(room, [f"Pupil {n}" for n in range(28)])
    work = stored_assignment(room, "Week 1", days=1, is_homework=True)
    Event(work.tournament).join(ann, olga).finish(ann).finish(olga)
    page = log_in(olga).get(f"{room.get_absolute_url()}progress/").text
    assert "<b>1 of 30</b> done" in page
    assert page.index("Pupil 2<") < page.index("Pupil 10<")


@pytest.mark.parametrize(
    ("days", "record", "state"),
    [
        (1, {}, "not begun"),
        (1, {"done": 2}, "begun"),
        (-1, {}, "missing"),
        (-1, {"done": 2}, "unfinished"),
        (-1, {"done": 6, "finished_at": -2}, "done"),
        (-1, {"done": 6, "finished_at": 0}, "done late"),
        (-1, {"due_at": 1}, "not begun"),
        (-1, {"done": 6, "finished_at": 0, "due_at": 1}, "done"),
        (2, {"due_at": -1}, "not begun"),
        (-40, {}, "excused"),
    ],
)
def test_a_mark_follows_the_members_own_due_time(room, ann, days, record, state):
    work, now = stored_assignment(room, "Lesson", days=days), timezone.now()
    values = {key: now + n * DAY if key.endswith("_at") else n for key, n in record.items()}
    WorkRecord.objects.create(assignment=work, member=member_of(room, ann), **values)
    assert states(room)["Ann Archer"] == [state]


def test_leaving_and_joining_again_does_not_excuse_missing_work(room, ann):
    stored_assignment(room, "Lesson", days=-1)
    members.leave(member_of(room, ann))
    assert list(states(room)) == ["Bob Baker"]
    members.join(room.pk, ann, "Ann")
    assert states(room)["Ann"] == ["missing"]


def test_the_grid_can_show_only_those_who_are_behind(room, olga, ann):
    work = stored_assignment(room, "Lesson", days=-1)
    work.records.create(member=member_of(room, ann), done=6, finished_at=timezone.now())
    page = log_in(olga).get(f"{room.get_absolute_url()}progress/?behind").text
    assert ("Bob Baker" in page, "Ann Archer" in page) == (True, False)


def test_the_csv_has_a_row_for_every_member_and_names_stay_text(room, ann, charts):
    names = ["=SUM(A1)", "+1 Jo", "@Sam", "007", "March 3", "TRUE", 'Diaz, "Ana"', "Zoë"]
    stored_members(room, names)
    work = stored_assignment(room, "=Week 1", days=1, is_homework=True)
    right = Event(work.tournament).join(ann).finish(ann).entry(ann).hands_right
    rows = {row["name"]: row for row in sheet(room)}
    plain = {"Ann Archer", "Bob Baker", "Ms Olsen", *names[6:]}
    assert set(rows) == plain | {f"'{name}" for name in names[:6]}
    heading = f"'=Week 1 ({work.due_at.date()})"
    own, other = rows["Ann Archer"], rows["Bob Baker"]
    assert (own[f"{heading}: state"], own[f"{heading}: right of 2"]) == ("done", str(right))
    assert (other[f"{heading}: state"], other[f"{heading}: right of 2"]) == ("not begun", "")


def test_two_assignments_of_one_title_and_day_have_columns_of_their_own(room):
    for _ in range(2):
        stored_assignment(room, "Lesson", days=1)
    assert len(sheet(room)[0]) == 5 + 4


def test_a_grid_of_200_by_40_takes_as_many_statements_as_one_of_2_by_2(room, olga):
    teacher, counts = log_in(olga), []
    for pupils, assignments in ((0, 2), (198, 38)):
        fill(room, pupils, assignments)
        with counted_statements() as statements:
            page = teacher.get(f"{room.get_absolute_url()}progress/").text
            assert teacher.get(f"{room.get_absolute_url()}progress.csv").status_code == 200
        counts.append(len(statements))
    assert page.count('<td class="work-mark ') == 200 * 40
    assert counts[0] == counts[1] < 25


def test_weeks_add_tables_to_homework_and_begin_when_the_member_joined(room, ann, charts):
    work, now = stored_assignment(room, "Week 1", days=1, is_homework=True), timezone.now()
    room.members.update(joined_at=now - timedelta(weeks=2))
    entry = Event(work.tournament).join(ann).finish(ann).entry(ann)
    for week in (ALL_TIME, *(week_of(now - timedelta(weeks=back)) for back in (0, 2, 3))):
        AccuracySum.objects.create(
            player=ann, rules_key="strip", week=week, decisions=9, mistakes=3
        )
    rating = rate(ann, answers=30, days=1)
    weeks = weeks_of(member_of(room, ann))
    assert [tuple(week.decisions) for week in weeks] == [
        (9, 3),
        (0, 0),
        (9 + entry.decisions, 3 + entry.mistakes),
    ]
    assert [(week.rating, week.answers) for week in weeks] == [(None, 0)] * 2 + [(rating.value, 30)]
    assert [point.x for point in accuracy_by_week(weeks).lines[0].points] == [0, 2]


def test_the_hardest_hands_are_those_that_most_members_miss(room, olga, ann, bob, cat):
    for player, cell, misses in (
        (ann, "hard-16-10", 1),
        (bob, "hard-16-10", 1),
        (ann, "soft-18-9", 7),
        (bob, "pair-9-7", 0),
        (olga, "pair-8-1", 9),
        (cat, "pair-8-10", 9),
    ):
        WeakSpot.objects.create(player=player, cell=cell, misses=misses)
    context = log_in(olga).get(f"{room.get_absolute_url()}progress/").context
    assert [(s.cell.key, s.members) for s in context["hardest"]] == [
        ("hard-16-10", 2),
        ("soft-18-9", 1),
    ]
    assert context["drill"].endswith("cells=hard-16-10%2Csoft-18-9")


@pytest.mark.parametrize("mistakes", [0, 9])
def test_the_scale_of_accuracy_stays_between_0_and_100(mistakes):
    week = Week(timezone.localdate(), Decisions(9, mistakes), 0, None, is_provisional=True)
    assert all(0 <= level.y <= 100 for level in accuracy_by_week([week, week]).grid)
