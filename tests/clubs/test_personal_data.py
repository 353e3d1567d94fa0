import json

from django.contrib.auth import get_user
from django.test import Client

from tables.accounts import services as accounts
from tables.accounts.export import own_data_lines
from tables.accounts.idle_guests import remove_idle
from tables.accounts.models import Player
from tables.clubs.members import services as members
from tables.clubs.models.clubs import ClubKind
from tables.clubs.pupils.inviting import invite
from tests.clubs.marking import stored_assignment
from tests.clubs.people import leader_of, member_of, new_club
from tests.clubs.pupils import new_pupils
from tests.helpers.guests import log_in_as, stay_away
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event

DELETE = "/accounts/delete/"


def guest_in(club, name):
    client = Client()
    client.post(club.get_absolute_url(), {"name": name})
    return client


def test_the_download_has_a_players_clubs_and_marks_and_nobody_elses(room, ann, bob, charts):
    work = stored_assignment(room, "Week 1", days=1, is_homework=True)
    Event(work.tournament).join(ann, bob).finish(ann).finish(bob)
    text = "".join(own_data_lines(ann))
    [club] = json.loads(text)["clubs"]
    assert (club["club"], club["name"], club["status"]) == (room.name, "Ann Archer", "member")
    assert [(each["title"], each["state"]) for each in club["work"]] == [("Week 1", "done")]
    assert "Baker" not in text


def test_a_removed_members_download_has_neither_the_link_nor_later_work(room, ann):
    members.remove(leader_of(room), member_of(room, ann).pk)
    stored_assignment(room, "Secret plans", days=1)
    text = "".join(own_data_lines(ann))
    assert (room.code in text, "Secret plans" in text, "Ann Archer" in text) == (False, False, True)


def test_a_class_survives_a_members_deletion_and_keeps_no_name(room, olga, ann, bob, charts):
    work = stored_assignment(room, "Week 1", days=1, is_homework=True)
    event = Event(work.tournament).join(ann, bob).finish(ann).finish(bob)
    accounts.delete(ann)
    for address in (f"{room.get_absolute_url()}progress/", f"{event.url}results/"):
        page = log_in(olga).get(address).text
        assert ("Bob Baker" in page, "Archer" in page) == (True, False)


def test_a_co_teacher_runs_the_homework_of_a_teacher_who_is_deleted(room, olga, ann, bob, charts):
    work = stored_assignment(room, "Week 1", days=1, is_homework=True)
    members.promote(leader_of(room), member_of(room, ann).pk)
    assert "only teacher" not in log_in(olga).get(DELETE).text
    accounts.delete(olga)
    Event(work.tournament).join(bob).finish(bob)
    assert "<b>1 of 1</b> done" in log_in(ann).get(f"{room.get_absolute_url()}progress/").text


def test_no_pupil_inherits_a_class(room, olga, ann):
    assert "only teacher of “Year 9 maths”" in log_in(olga).get(DELETE).text
    accounts.delete(olga)
    assert not room.members.leaders()
    assert "has no teacher" in log_in(ann).get(room.get_absolute_url()).text


def test_the_longest_standing_account_inherits_a_club(olga, ann, bob):
    club = new_club(olga, kind=ClubKind.CLUB)
    guest_in(club, "Gus")
    for player in (bob, ann):
        members.join(club.pk, player, player.username)
    assert "bob, who has been in it longest, will lead it" in log_in(olga).get(DELETE).text
    accounts.delete(olga)
    assert leader_of(club).player == bob


def test_a_guests_place_comes_along_to_an_account_unless_that_was_removed(olga, ann, bob):
    club = new_club(olga, bob, kind=ClubKind.CLUB)
    members.remove(leader_of(club), member_of(club, bob).pk)
    for name, account in (("Gus", ann), ("Hal", bob)):
        log_in_as(guest_in(club, name), account)
    assert (member_of(club, ann).name, member_of(club, ann).status) == ("Gus", "member")
    assert member_of(club, bob).status == "removed"


def test_a_guest_in_a_club_is_not_removed_for_being_idle(olga):
    club = new_club(olga, kind=ClubKind.CLUB)
    stays, goes = (get_user(guest_in(club, name)) for name in ("Gus", "Hal"))
    members.leave(member_of(club, goes))
    stay_away(400)
    remove_idle()
    assert list(Player.objects.filter(is_guest=True)) == [stays]


def test_a_teachers_download_has_whom_they_invited_and_made_but_no_club_name(room, olga, cat):
    invite(leader_of(room), ["cat"])
    [sam] = new_pupils(room, "Sam Stone")
    text = "".join(own_data_lines(olga))
    data = json.loads(text)
    assert [each["to"] for each in data["invitations_sent"]] == ["cat"]
    assert [each["username"] for each in data["accounts_made"]] == [sam.player.username]
    assert "Stone" not in text
