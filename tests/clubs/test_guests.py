"""A guest's place in a club, at a login and when it is handed back."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from tables.accounts.models import Player
from tables.clubs.events import seasons
from tables.clubs.members import services as members
from tables.clubs.models.clubs import ClubKind
from tests.clubs.people import leader_of, member_of, new_club
from tests.helpers.forms import form_on
from tests.helpers.guests import log_in_as
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event, live

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club(olga, ann, bob, charts):
    return new_club(olga, ann, bob, kind=ClubKind.CLUB)


def guest_in(club, name):
    client = Client()
    client.post(club.get_absolute_url(), {"name": name})
    return client


def night(club, winner, loser):
    event = Event(live(club=club, hands=1), leader_of(club).player, winner, loser).start()
    return event.bet(10, 10).moves("hit", "stand").grade().run_out_the_clock()


def names(club):
    return sorted(club.members.learners().values_list("name", flat=True))


def test_a_champion_who_left_and_came_back_as_a_guest_is_still_the_champion(club, ann, bob):
    night(club, ann, bob)
    seasons.close(leader_of(club), 1)
    members.leave(member_of(club, ann))
    log_in_as(guest_in(club, "Annie"), ann)
    champion = club.seasons.get().scores.get(place=1).member
    assert (champion.player, champion.name, champion.belongs) == (ann, "Annie", True)


def test_a_guest_who_logs_in_to_a_members_account_leaves_no_ghost(club, olga, ann, bob):
    phone = guest_in(club, "Annie")
    guest = get_user(phone)
    played = night(club, guest, bob)
    running = Event(live(club=club), olga, ann, bob, guest).start().bet(10, 10)
    log_in_as(phone, ann)
    assert names(club) == ["Ann Archer", "Bob Baker"]
    assert played.entry(ann).typed_name == "Ann Archer"
    assert (running.entry(guest).is_removed, running.stage) == (True, "playing")


def test_a_login_lets_no_removed_account_back_and_demotes_no_leader(club, olga, bob):
    members.remove(leader_of(club), member_of(club, bob).pk)
    since = leader_of(club).leads_since
    for account in (bob, olga):
        log_in_as(guest_in(club, "Gus"), account)
    assert (names(club), leader_of(club).leads_since) == (["Ann Archer"], since)


def test_a_managed_pupil_gets_into_no_strangers_club_by_way_of_a_guest(club, cat):
    pupil = new_player("pupil", managed_by=new_club(cat))
    assert "stays behind" in log_in_as(guest_in(club, "Gus"), pupil).text
    assert not pupil.memberships.exists()


@pytest.mark.parametrize("has_joined_again", [False, True])
def test_a_place_is_handed_back_once_with_its_results(club, olga, bob, has_joined_again):
    lost = get_user(guest_in(club, "Gus"))
    event, leader = night(club, lost, bob), log_in(olga)
    link = leader.get(f"{member_of(club, lost).get_absolute_url()}hand-back/").context["link"]
    assert leader.post(link).status_code == 403
    phone = guest_in(club, "Gus") if has_joined_again else Client()
    assert form_on(phone, link, "Go on here").send().url == club.get_absolute_url()
    assert names(club) == ["Ann Archer", "Bob Baker", "Gus"]
    assert (event.entry(get_user(phone)).place, event.entry(lost)) == (1, None)
    guests = Player.objects.count()
    assert "has been used" in Client().post(link).text
    assert Player.objects.count() == guests
    assert log_in(lost).get(f"{club.get_absolute_url()}members/").status_code == 403


def test_an_accounts_place_is_never_handed_back(club, olga, ann):
    address = f"{member_of(club, ann).get_absolute_url()}hand-back/"
    assert "just logs in" in log_in(olga).get(address, follow=True).text
