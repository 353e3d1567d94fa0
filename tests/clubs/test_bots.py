import csv
from unittest.mock import patch

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from tables.accounts import services as accounts
from tables.accounts.models import SiteSettings
from tables.bots.entering import enter
from tables.clubs.events.standings import present_season
from tables.clubs.members import services as members
from tables.clubs.models.clubs import Club
from tables.clubs.names import ClubNameField
from tables.clubs.progress.grid import csv_lines
from tables.clubs.work.weak_spots import weak_spots_of
from tables.engine import shuffle
from tables.engine.errors import RefusalError
from tables.tournaments.frames.room import read_screen
from tables.tournaments.models import Tournament
from tables.tournaments.queries.hands import latest_entries
from tables.tournaments.services import joining
from tables.tournaments.services.organising import end_as_admin
from tests.clubs.people import leader_of, member_of, outsiders
from tests.clubs.serving import post
from tests.clubs.work import days_later, mark_of, more_time, set_work, start
from tests.helpers.bots import new_bot
from tests.helpers.forms import form_on
from tests.helpers.sockets import log_in, session_of
from tests.tournaments.bots import admitting, connect, entered, play_out, refusal_of, surrender
from tests.tournaments.playing import SIXTEEN, Event, live
from tests.tournaments.sockets import TournamentSocket


@pytest.fixture
def work(room):
    """Homework of two hands that admits bots."""
    assignment, seed = set_work(room, hands=2, admits_bots="on"), SIXTEEN.to_bytes(32)
    Tournament.objects.update(server_seed=seed.hex(), commitment=shuffle.commitment(seed))
    return assignment


@pytest.fixture
def event(work):
    return Event(work.tournament)


def names_in(event):
    return [entry.name for entry in event.tournament.entries.named().order_by("pk")]


def test_a_teacher_admits_bots_afterwards_and_pupils_then_find_the_code(room, olga, ann):
    work = set_work(room)
    page, event = work.get_absolute_url(), Event(work.tournament)
    assert refusal_of(event, new_bot(ann))[0] == "not_allowed"
    assert "A bot needs" not in log_in(ann).get(page).text
    form_on(log_in(olga), page, "Admit bots").send()
    told = log_in(ann).get(page).text
    assert f'id="bot-code">{event.code}<' in told
    assert "first bot's score is then your mark" in told
    assert set_work(room, f"?like={work.pk}").tournament.admits_bots


def test_an_outsiders_bot_learns_nothing_of_a_club(room, event):
    people = [each for each in outsiders(room).values() if each]
    bots = [new_bot(owner, f"Spy{number}") for number, owner in enumerate(people)]
    answers = {refusal_of(event, bot) for bot in bots}
    end_as_admin(event.code)
    answers.add(refusal_of(event, bots[0]))
    assert answers == {
        ("not_allowed", "This is only for the members of a club, and this bot's owner is not one.")
    }


def test_a_bot_joins_no_club_and_no_homework_without_a_due_time(room, ann, event):
    bot = new_bot(ann)
    with pytest.raises(RefusalError, match="only through its owner"):
        members.join(room.pk, bot, "Robby")
    with pytest.raises(RefusalError, match="due time"):
        joining.join(code=event.code, player=bot)


def test_a_members_mark_is_their_first_bots_whatever_follows(room, olga, ann, work, event):
    first, second = entered(event, ann), new_bot(ann, "Second")
    assert refusal_of(event, second)[0] == "not_now"
    browser, page = log_in(ann), work.get_absolute_url()
    assert "Your bot has begun" in browser.post(f"{page}start/", follow=True).text
    assert "Begun (bot)" in browser.get("/").text
    enter(event.finish(first, surrender).tournament, second)
    assert event.finish(second).entry(second).hands_right == 0
    accounts.delete(first)
    mark = mark_of(work, ann)
    assert (mark.state, mark.right, mark.is_by_bot) == ("done", 1, True)
    assert names_in(event) == ["Deleted bot", "Ann Archer's Second (bot)"]
    assert "Your bot played <b>1 of 2</b>" in browser.get(page).text
    assert "1 of 2 right (bot)" in log_in(olga).get(page).text
    assert "<b>1/2</b> right (bot)" in log_in(olga).get(f"{room.get_absolute_url()}progress/").text
    heading, *rows = csv.reader(csv_lines(room))
    assert heading[-1].endswith(": bot")
    assert [row[-3:] for row in rows[:2]] == [["done", "1", "yes"], ["not begun", "", "no"]]
    assert weak_spots_of(room, 5) == []


def test_a_bot_that_holds_a_mark_is_not_deleted_before_it_has_finished(ann, event):
    first, browser = entered(event, ann), log_in(ann)
    address = reverse("delete_bot", args=[first.pk])
    assert "its score is your mark" in browser.post(address, follow=True).text
    event.finish(first)
    second = entered(event, ann, "Second")
    for bot in (second, first):
        browser.post(reverse("delete_bot", args=[bot.pk]))
    assert not ann.bots.exists()


@pytest.mark.parametrize("is_suspended", [True, False])
def test_a_bot_that_is_kept_from_finishing_can_be_deleted(ann, work, event, is_suspended):
    bot = entered(event, ann)
    if is_suspended:
        ann.bots.update(is_active=False)
    else:
        site = SiteSettings.current()
        site.bots_allowed = False
        site.save()
    log_in(ann).post(reverse("delete_bot", args=[bot.pk]))
    assert not ann.bots.exists()
    mark = mark_of(work, ann)
    assert (mark.state, mark.is_by_bot) == ("begun", True)


def test_a_bots_page_gives_no_mark_away(ann, bob, event):
    bot = entered(event, ann)
    event.finish(bot, surrender)
    made = [
        log_in(each).get(bot.get_absolute_url()).context["decisions"].made for each in (ann, bob)
    ]
    assert made == [2, 0]


@pytest.mark.parametrize("name", ["Tom's Data (bot)", "Data ( BOT )", "Data (b\u043et) 2"])
def test_no_club_name_passes_for_a_bots(name):
    with pytest.raises(ValidationError, match="Only a bot's name"):
        ClubNameField().clean(name)


def test_a_members_own_attempt_stays_their_mark(ann, work, event):
    start(work, ann).finish(ann, surrender)
    entered(event, ann)
    assert (mark_of(work, ann).right, mark_of(work, ann).is_by_bot) == (1, False)


def test_an_owner_reviews_their_bot_but_sees_no_other_mark_or_place(ann, bob, event):
    own, other = entered(event, ann), entered(event, bob, "Other")
    event.finish(own).finish(other)
    browser = log_in(ann)
    for page in ("results/", f"players/{event.entry(own).pk}/"):
        text = browser.get(event.url + page).text
        assert "Robby (bot)" in text
        assert "Bob Baker" not in text
        assert "1st" not in text
    assert browser.get(f"{event.url}players/{event.entry(other).pk}/").status_code == 403
    assert latest_entries(own, most=1)[0]["place"] is None


def test_a_bot_has_its_owners_due_time_and_any_more_time(olga, ann, bob, work, event):
    begun, late = entered(event, ann), new_bot(bob, "Late")
    assert event.entry(entered(event, olga, "Model")).closes_at == work.due_at
    with days_later(9):
        assert refusal_of(event, late)[0] == "closed"
        assert event.frame(begun)["tournament"]["over"]
        assert read_screen(event.code, set()).frame["homework"]["closes_in"] == 0
        for owner in (ann, bob):
            more_time(work, owner, 2)
        enter(event.tournament, late)
        assert not event.frame(begun)["tournament"]["over"]
        assert event.entry(late).closes_at == mark_of(work, bob).due_at
        assert read_screen(event.code, set()).frame["homework"]["closes_in"] > 0


def test_in_an_archived_club_a_bot_can_finish_but_not_begin(room, ann, bob, work, event):
    bot = entered(event, ann)
    Club.objects.update(archived_at=work.created_at)
    assert refusal_of(event, new_bot(bob, "Late"))[0] == "closed"
    enter(event.tournament, bot)
    assert event.finish(bot).entry(bot).finished_at


def test_spare_bots_never_take_a_members_place(olga, ann, bob, work, event):
    with patch("tables.tournaments.services.bots.MOST_ENTRANTS", 4):
        event.finish(entered(event, ann))
        entered(event, ann, "Second")
        assert refusal_of(event, new_bot(ann, "Third"))[0] == "full"
        entered(event, bob, "First")
    assert event.tournament.entrants == 3


def test_a_bot_follows_its_owners_name_and_leaves_none_behind(room, ann, event):
    entered(event, ann)
    version = event.tournament.version
    members.rename(leader_of(room), member_of(room, ann).pk, "Annie")
    assert names_in(event) == ["Annie's Robby (bot)"]
    assert event.tournament.version > version
    accounts.delete(ann)
    assert names_in(event) == ["Deleted bot"]


def test_removing_a_member_takes_their_bots_out_and_closes_their_sockets(
    server, room, olga, ann, bob
):
    night = Event(admitting(live(club=room)), olga, bob)
    bots = [entered(night, ann), entered(night, ann, "Twin")]
    socket = connect(server, night.start().code, bots[0]).sync()
    address = f"{room.get_absolute_url()}members/{member_of(room, ann).pk}/remove/"
    post(server, session_of(olga), address)
    assert socket.expect("refusal")["code"] == "not_allowed"
    assert [night.entry(bot).is_removed for bot in bots] == [True, True]
    assert night.tournament.entrants == 1


def test_a_season_counts_as_if_no_bot_had_played(room, olga, ann, bob):
    night = Event(admitting(live(club=room, hands=1)), olga, ann, bob, new_bot(ann))
    night.start().bet(50, 10, 100).moves("hit", "stand", "hit").grade().next_hand()
    assert night.each("place") == [2, 3, 1]
    season = present_season(room, list(room.members.all()), 1)
    assert [(row.name, row.points, *row.places.values()) for row in season.rows] == [
        ("Ann Archer", 2, 1),
        ("Bob Baker", 1, 2),
    ]
    assert season.fixtures[0].players == 2


def test_a_clubs_homework_screen_is_for_its_leaders_and_its_tv(server, olga, ann, work, event):
    assert log_in(ann).get(f"{event.url}screen/").status_code == 403
    assert log_in(olga).get(f"{event.url}screen/").status_code == 200
    assert not event.tournament.tv_key
    form_on(log_in(olga), work.get_absolute_url(), "Make a TV link").send()
    key, bot = event.tournament.tv_key, entered(event, ann)
    assert Client().get(f"/tv/{key}/").status_code == 200
    pupil = TournamentSocket(server, event.code, ann, screen=True)
    with pytest.raises(ConnectionClosed):
        pupil.read()
    screens = [
        TournamentSocket(server, key, tv=True).sync(),
        TournamentSocket(server, event.code, olga, screen=True).sync(),
    ]
    assert play_out(connect(server, event.code, bot), "surrender")["hands_right"] == 1
    for screen in screens:
        board = screen.until(lambda frame: frame["homework"]["finished"]).table["leaders"]
        assert "Ann Archer&#x27;s Robby" in board
