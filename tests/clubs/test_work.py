import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone

from tables.clubs import services as clubs
from tables.clubs.members import services as members
from tables.clubs.models.assignments import Assignment, WorkRecord
from tables.clubs.services import set_archived
from tables.clubs.work import limits, services
from tables.clubs.work.homework import new_homework
from tables.clubs.work.marks import MarkState
from tables.coach.cells import Section
from tables.common.child_processes import Child
from tables.engine.errors import RefusalError
from tables.engine.rules import STRIP
from tables.history.models.grades import WeakSpot
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Entry, PlayedHand, Tournament
from tables.tournaments.services import organising, play
from tables.tournaments.topics import deciding_squares, square_of
from tests.clubs.people import leader_of, member_of, new_club, outsiders
from tests.clubs.work import days_later, in_days, mark_of, more_time, new_form, set_work, start
from tests.helpers.forms import form_on
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in
from tests.helpers.statements import counted_statements
from tests.tournaments.playing import Event

pytestmark = pytest.mark.usefixtures("charts")


@pytest.fixture
def homework(room):
    return set_work(room, hands=2, due=in_days(1))


def page(assignment, player):
    return log_in(player).get(assignment.get_absolute_url()).text


def edit_form(assignment):
    leader = log_in(leader_of(assignment.club).player)
    return form_on(leader, f"{assignment.get_absolute_url()}edit/", "Save")


def play_one_hand(event, player):
    while not event.entry(player).hands_played:
        commands = event.frame(player)["you"]["commands"]
        event.move(player, "decline" if "decline" in commands else "stand")
    return event.grade()


def squares_dealt(assignment):
    deals = [assignment.tournament.deal(n) for n in range(1, assignment.total + 1)]
    return [square_of(deal.first_cards, deal.up_card).key for deal in deals]


def times(assignment, *players):
    """Each player's closing time, and then the day on which the seed comes out."""
    event = Event(assignment.tournament)
    return [*(event.entry(player).closes_at for player in players), event.tournament.deadline]


def test_the_form_as_it_opens_sets_homework_once_for_a_week_from_tonight(room):
    form = new_form(room)
    first, second = form.send(), form.send()
    work = Assignment.objects.get()
    assert first.url == second.url == work.get_absolute_url()
    assert (work.title, work.total, work.rules.key) == ("Homework", 10, "strip")
    assert f"{work.due_at:%F %R}" == f"{timezone.now() + timedelta(days=7):%F} 23:59"
    assert work.tournament.deadline == work.due_at + timedelta(days=14)
    assert set_work(room).title == "Homework (2)"


@pytest.mark.parametrize(
    ("fields", "title", "total"),
    [
        ({"kind": "lesson", "hands": "", "decks": "nonsense"}, "The first lesson", 6),
        ({"kind": "chart", "chart_part": "pair"}, "Master the pairs", 100),
        ({"kind": "counting", "course_part": "tags"}, "Counting: card tags", 1),
        ({"topic": "chosen", "squares": ["pair-1-6"]}, "Homework: pair of aces against 6", 10),
        ({"title": " <b>Week  1</b> "}, "<b>Week 1</b>", 10),
    ],
)
def test_each_kind_gets_a_title_and_reaches_the_members(room, olga, ann, fields, title, total):
    work = set_work(room, **fields)
    assert (work.title, work.total) == (title, total)
    shown = title.replace("<", "&lt;").replace(">", "&gt;")
    for address in ("/", room.get_absolute_url(), work.get_absolute_url()):
        assert all(shown in log_in(each).get(address).text for each in (olga, ann))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"due": "2020-01-01T10:00"}, "That time has passed"),
        ({"due": "9999-12-31T23:59"}, "within 366 days"),
        ({"due": "soon"}, "Give a date and a time"),
        ({"hands": 51}, "less than or equal to 50"),
        ({"kind": "essay"}, "Select a valid choice"),
        ({"decks": 9}, "at most 8 decks"),
        ({"topic": "weak"}, "no weak spots"),
        ({"topic": "chosen"}, "at least one square"),
        ({"topic": "chosen", "squares": ["hard-21-10"]}, "No hand begins on hard-21-10"),
        ({"topic": "chosen", "squares": ["insurance-0-1"], "rules": "classic"}, "no insurance"),
        ({"topic": "chosen", "squares": ["pair-1-1"], "hands": 50}, "Set at most 14 hands"),
    ],
)
def test_work_that_cannot_be_set_is_refused_with_its_cause(room, fields, cause):
    assert cause in new_form(room).send(**fields).text
    assert not Assignment.objects.exists()
    assert not Tournament.objects.exists()


def test_a_due_time_is_by_the_leaders_clock_across_a_change_of_the_clocks(room, olga):
    olga.time_zone = "Europe/London"
    olga.save()
    with patch("django.utils.timezone.now", lambda: datetime(2020, 3, 25, 12, tzinfo=UTC)):
        assert set_work(room).due_at == datetime(2020, 4, 1, 22, 59, tzinfo=UTC)
        for skipped_or_repeated in ("2020-03-29T01:30", "2020-10-25T01:30"):
            assert "The clocks change" in new_form(room).send(due=skipped_or_repeated).text


def test_forty_in_a_row_are_set_and_one_past_the_limit_is_not(room, monkeypatch):
    for _ in range(40):
        set_work(room)
    monkeypatch.setattr(limits, "MOST_ASSIGNMENTS", 40)
    assert "can have 40 assignments" in new_form(room).send().text
    assert room.assignments.count() == 40


def test_homework_on_a_topic_deals_only_that_topic_and_passes_the_audit(room, ann):
    work = set_work(room, topic="soft", rules="london", hands=5)
    assert [key.split("-")[0] for key in squares_dealt(work)] == ["soft"] * 5
    start(work, ann).finish(ann)
    assert mark_of(work, ann).state is MarkState.DONE
    assert list(audit_tournaments()) == []


def test_the_audit_finds_shoes_that_the_seed_did_not_choose(room):
    homework = set_work(room, topic="hard", hands=2).tournament
    Tournament.objects.update(shoes_text=" ".join(reversed(homework.shoes_text.split())))
    [finding] = audit_tournaments()
    assert "its shoes are not those" in finding


def test_weak_spots_are_the_members_own_less_those_that_no_hand_begins_on(room, olga, ann, bob):
    spots = {ann: ["hard-12-3", "hard-20-10"], bob: ["hard-12-3", "soft-18-9"], olga: ["hard-9-2"]}
    for player, keys in spots.items():
        WeakSpot.objects.bulk_create(WeakSpot(player=player, cell=key, misses=2) for key in keys)
    work = set_work(room, "?topic=weak", hands=4)
    assert sorted(squares_dealt(work)) == ["hard-12-3"] * 2 + ["soft-18-9"] * 2


def test_a_search_is_refused_at_once_while_others_fill_its_places(room):
    with patch("tables.clubs.work.homework._searches") as places:
        places.acquire.return_value = False
        assert "too busy" in new_form(room).send(topic="hard").text
    assert not Assignment.objects.exists()


def test_a_search_gets_its_share_of_a_busy_machine(room):
    priorities, listen = [], Child.listen

    def note_priority(child, seconds):
        shoes = listen(child, seconds)
        priorities.append(os.getpriority(os.PRIO_PROCESS, child.process.pid))
        return shoes

    with patch.object(Child, "listen", note_priority):
        set_work(room, topic="hard")
    assert priorities == [os.nice(0)]


def test_two_searches_at_once_take_turns_and_both_find_their_shoes():
    together, running, most_running = threading.Barrier(2), set(), []
    listen = Child.listen

    def count_running(child, seconds):
        running.add(child)
        shoes = listen(child, seconds)
        most_running.append(len(running))
        running.remove(child)
        return shoes

    def find(hands):
        together.wait()
        return new_homework(STRIP, hands, deciding_squares(Section.HARD), timezone.now())

    with patch.object(Child, "listen", count_running), ThreadPoolExecutor(2) as pool:
        found = list(pool.map(find, (10, 12)))
    assert [len(each.shoes_text.split()) for each in found] == [10, 12]
    assert most_running == [1, 1]


def test_a_search_that_runs_out_of_time_sets_nothing_and_frees_its_place(room):
    with patch.object(limits, "LONGEST_SEARCH_SECONDS", 0):
        for _ in range(limits.SEARCHES_AT_ONCE):
            assert "too busy" in new_form(room).send(topic="hard").text
    assert not Assignment.objects.exists()
    assert set_work(room, topic="hard").tournament.shoes_text


def test_a_member_starts_goes_on_and_reviews_one_attempt(homework, ann):
    client, address = log_in(ann), homework.get_absolute_url()
    assert client.get(homework.tournament.get_absolute_url(), follow=True).redirect_chain[-1] == (
        address,
        302,
    )
    form_on(client, address, "Start").send()
    event = play_one_hand(start(homework, ann), ann)
    assert ">Go on<" in page(homework, ann)
    event.finish(ann)
    assert ">Review<" in page(homework, ann)
    assert start(homework, ann).entry(ann).hands_played == 2
    assert Entry.objects.count() == 1


def test_the_leader_counts_every_member_and_a_member_sees_no_other(homework, olga, ann, bob):
    entry = start(homework, ann).finish(ann).entry(ann)
    log_in(olga).post(f"{homework.tournament.get_absolute_url()}try/")
    overview = page(homework, olga)
    assert "1 of 2 done" in overview
    assert "1 of 2 done" in log_in(olga).get("/").text
    assert overview.index("Bob Baker") < overview.index('id="done"') < overview.index("Ann Archer")
    assert f"Cost {entry.cost_in_bets:.3f}" in overview
    assert f"/players/{entry.pk}/" in overview
    assert "Go on with your try" in overview
    for address in ("/", homework.club.get_absolute_url(), homework.get_absolute_url()):
        assert not any(word in log_in(bob).get(address).text for word in ("Archer", "1 of 2"))


def test_the_hardest_hands_lead_to_a_drill_and_to_new_homework(room, olga, ann):
    work = set_work(room, topic="chosen", squares=["hard-11-6"], hands=1, rules="london")
    start(work, ann).finish(ann)
    context = log_in(olga).get(work.get_absolute_url()).context
    assert context["drill"] == "/drill/?rules=london&cells=hard-11-6"
    again = set_work(room, "?" + context["more_homework"].split("?")[1])
    assert (again.tournament.topic, again.rules.key) == ("hard-11-6", "london")


def test_a_late_or_cut_off_pupil_is_told_so_until_given_more_time(homework, ann, bob):
    event = play_one_hand(start(homework, ann), ann)
    with days_later(2):
        assert "You were cut off after 1 of 2 hands" in page(homework, ann)
        assert ">Cut off<" in log_in(ann).get("/").text
        assert "You are too late" in page(homework, bob)
        assert "Missed" in log_in(bob).get("/").text
        late = log_in(bob).post(f"{homework.get_absolute_url()}start/", follow=True)
        assert "too late to start" in late.text
        assert not event.entry(bob)
        with pytest.raises(RefusalError, match="time for this homework is up"):
            play.next_hand(**event.command(ann))

        assert "Ann Archer has until" in more_time(homework, ann, 3).text
        assert "has given you more time" in page(homework, ann)
        assert "You are too late" in page(homework, bob)
        event.finish(ann)
        assert mark_of(homework, ann).state is MarkState.DONE
        assert "has already done" in more_time(homework, ann, 4).text


def test_the_seed_waits_for_the_latest_due_time_of_anyone(homework, ann, bob):
    start(homework, ann)
    more_time(homework, bob, 10)
    start(homework, bob)
    own = mark_of(homework, bob).due_at
    assert times(homework, ann, bob) == [homework.due_at, own, own + timedelta(days=14)]
    for days in (5, 20, 2):
        edit_form(homework).send(due=in_days(days))
        due = mark_of(homework, ann).due_at
        assert round((due - timezone.now()) / timedelta(days=1)) == days
        last = max(due, own)
        assert times(homework, ann, bob) == [due, last, last + timedelta(days=14)]
    with days_later(23):
        seed = homework.tournament.server_seed
        assert seed not in log_in(ann).get(f"{homework.tournament.get_absolute_url()}verify/").text


def test_start_takes_the_due_time_as_it_stands_and_not_as_its_request_first_read_it(homework, ann):
    later = homework.due_at + timedelta(days=3)
    real = services.begin

    def edited_meanwhile(member, assignment_id):
        services.edit(leader_of(homework.club), assignment_id, due_at=later)
        real(member, assignment_id)

    with patch.object(services, "begin", edited_meanwhile):
        assert start(homework, ann).entry(ann).closes_at == later


def test_more_time_must_be_more(room, ann):
    work = set_work(room, due=in_days(5))
    assert "Everyone has until" in more_time(work, ann, 2).text
    assert not WorkRecord.objects.exists()


@pytest.mark.parametrize("is_ended_early", [False, True])
def test_once_the_seed_is_out_it_can_only_be_set_again(room, olga, ann, is_ended_early):
    work = set_work(room, topic="hard", hands=3, rules="vegas", due=in_days(1))
    if is_ended_early:
        organising.end(code=work.tournament.code, player_id=olga.pk)
    with days_later(0 if is_ended_early else 16):
        assert "Set it again" in more_time(work, ann, 3).text
        assert "can't be opened again" in page(work, ann)
        assert ">Start" not in page(work, ann)
        with pytest.raises(RefusalError, match="cards are public"):
            services.edit(leader_of(room), work.pk, due_at=timezone.now() + timedelta(days=1))
        edit_form(work).send(title="Old", due=in_days(1))
        again = set_work(room, f"?like={work.pk}")
    assert mark_of(work, ann).due_at == work.due_at
    assert Assignment.objects.get(pk=work.pk).title == "Old"
    assert (again.tournament.topic, again.total, again.rules) == (
        work.tournament.topic,
        3,
        work.rules,
    )
    assert again.tournament.server_seed != work.tournament.server_seed


def test_a_stale_page_that_renames_work_leaves_its_new_due_time(homework, ann):
    stale = edit_form(homework)
    edit_form(homework).send(due=in_days(4))
    due = mark_of(homework, ann).due_at
    stale.send(title="Week 1")
    assert due > homework.due_at
    assert mark_of(homework, ann).due_at == due
    assert Tournament.objects.get().name == Assignment.objects.get().title == "Week 1"


def test_deleting_work_deletes_its_tournament_and_hands(homework, olga, ann):
    play_one_hand(start(homework, ann), ann)
    form = form_on(log_in(olga), f"{homework.get_absolute_url()}delete/", "Delete")
    assert form.send().url == form.send().url == homework.club.get_absolute_url()
    assert not any(m.objects.exists() for m in (Assignment, Tournament, Entry, PlayedHand))


def test_nothing_is_begun_set_or_changed_in_an_archived_club(homework, room, olga, ann):
    new, edit = new_form(room), edit_form(homework)
    clubs.set_archived(leader_of(room), is_archived=True)
    address = homework.get_absolute_url()
    answers = [
        new.send(),
        edit.send(title="Other"),
        more_time(homework, ann, 5),
        log_in(olga).post(f"{address}delete/", follow=True),
        log_in(ann).post(f"{address}start/", follow=True),
    ]
    assert all("is archived" in answer.text for answer in answers)
    assert [work.title for work in Assignment.objects.all()] == ["Homework"]
    assert not Entry.objects.exists()
    assert not WorkRecord.objects.exists()
    assert ">Start" not in page(homework, ann) + log_in(ann).get(room.get_absolute_url()).text


def test_only_those_who_may_reach_each_page(homework, room, ann, bob):
    here, people = homework.get_absolute_url(), outsiders(room)
    more = f"more-time/{member_of(room, bob).pk}/"
    leaders_only = [
        f"{room.get_absolute_url()}work/new/",
        *(here + p for p in ("edit/", "delete/", more)),
    ]
    for_members = [here, f"{here}start/", f"/clubs/work/{homework.tournament.code}/"]
    sent = {"title": "Mine", "due": in_days(9), "kind": "lesson"}
    tries = [(who, address) for who in people.values() for address in leaders_only + for_members]
    for player, address in [*tries, *((ann, address) for address in leaders_only)]:
        client = log_in(player) if player else Client()
        for response in (client.get(address), client.post(address, sent)):
            assert response.status_code == (403 if player else 302), (player, address)
            assert player or response.url.startswith("/accounts/login/")
            assert room.name not in response.text

    rival = people["another club's leader"]
    theirs = f"{rival.memberships.get().club.get_absolute_url()}work/"
    client, own = log_in(rival), set_work(rival.memberships.get().club)
    foreign = [f"{homework.pk}/{p}" for p in ("", "start/", "edit/", "delete/", more)]
    for address in [*foreign, f"{own.pk}/{more}", f"new/?like={homework.pk}"]:
        assert client.get(theirs + address).status_code == 404
        assert client.post(theirs + address, sent).status_code == 404
    assert [work.title for work in room.assignments.all()] == ["Homework"]
    assert not Entry.objects.exists()
    assert not WorkRecord.objects.exists()


def test_the_lobby_lists_the_soonest_and_tells_of_a_miss_for_a_week(room, ann):
    for days in (30, 1, 20, 10, 15):
        set_work(room, title=f"Day {days}", due=in_days(days))
    set_work(new_club(new_player("ed"), ann, name="Evening class"), title="Day 12", due=in_days(12))

    def shown():
        response = log_in(ann).get("/")
        tasks = response.context["agenda"].tasks
        assert f"{tasks[-1].more} more assignments" in response.text
        assert "Evening class</bdi> ·" in response.text
        return [task.assignment.title[4:] for task in tasks], tasks[-1].more

    assert shown() == (["1", "10", "12"], 3)
    with days_later(2):
        assert shown() == (["10", "12", "1"], 3)
    with days_later(9):
        assert shown() == (["10", "12", "15"], 2)


def test_pages_take_no_more_statements_for_more_members_and_work(homework, room, olga, ann):
    def counts():
        pages = ("/", room.get_absolute_url(), homework.get_absolute_url())
        found = []
        for client, address in [(log_in(who), page) for who in (olga, ann) for page in pages]:
            client.get(address)
            with counted_statements() as statements:
                client.get(address)
            found.append(len(statements))
        return found

    start(homework, ann).finish(ann)
    set_work(room)
    before = counts()
    for number in range(8):
        pupil = new_player(f"pupil{number}")
        members.join(room.pk, pupil, pupil.username)
        start(homework, pupil).finish(pupil)
        set_work(room, kind=("lesson", "homework")[number % 2])
    assert counts() == before


def test_a_leader_who_tried_homework_and_then_became_a_pupil_is_excused(room, ann):
    work, leader = set_work(room), leader_of(room)
    members.promote(leader, member_of(room, ann).pk)
    log_in(ann).post(f"{work.tournament.get_absolute_url()}try/")
    members.demote(leader, member_of(room, ann).pk)
    with days_later(9):
        assert mark_of(work, ann).state == "excused"


def test_an_attempt_that_is_under_way_is_still_offered_in_an_archived_class(room, ann, bob):
    work = set_work(room)
    start(work, ann)
    set_archived(leader_of(room), is_archived=True)
    pages = [log_in(player).get(work.get_absolute_url()).text for player in (ann, bob)]
    assert [("Go on" in page, "is closed" in page) for page in pages] == [
        (True, False),
        (False, True),
    ]
