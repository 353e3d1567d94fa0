import pytest
from django.contrib.auth.models import Group

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.clubs.models.clubs import Club
from tables.clubs.pupils import managing
from tests.clubs.people import leader_of, member_of, new_club
from tests.clubs.pupils import client_of, form_in, new_pupils, scans, types
from tests.common.admin.test_steps import step
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD, new_player

LIST, PLAYERS = "/admin/clubs/club/", "/admin/tables/player/"


@pytest.fixture
def room(ann):
    return new_club(new_player("olga"), ann)


@pytest.fixture
def sam(room):
    return new_pupils(room, "Sam Stone")[0]


def put_in(client, club, *players, **answers):
    chosen = {"action": "put_in_class", "_selected_action": [each.pk for each in players]}
    form = form_in(client, client.post(PLAYERS, chosen | {"index": 0}), "Put in a class")
    return form.send(follow=True, club=club.pk, **answers).text


def test_the_right_to_see_clubs_shows_no_club_name_and_no_link(room, sam, staff, admin_client):
    viewer, page = staff("view_club"), f"{LIST}{room.pk}/change/"
    for path in (LIST, page):
        text = viewer.get(path).text
        assert all(words in text for words in ("Year 9 maths", "olga"))
        assert not [word for word in (room.code, "Stone", "Archer", "Olsen") if word in text]
    assert room.code in admin_client.get(page).text
    assert {viewer.post(f"{LIST}{room.pk}/{s}/").status_code for s in ("delete", "appoint")} == {
        403
    }
    assert viewer.get(f"{LIST}?members__name=sam").status_code == 400
    assert staff("view_player").get(LIST).status_code == 403


def test_deleting_a_class_releases_its_accounts_and_deleting_them_takes_more(room, sam, staff):
    form = form_on(staff("delete_club"), f"{LIST}{room.pk}/delete/", "Delete club")
    assert "may not delete accounts" in form.send(accounts="delete").text
    assert form.send(accounts="release").url == LIST
    assert (Club.objects.count(), scans(sam), types(sam)) == (0, False, True)


def test_a_class_can_be_deleted_with_its_accounts(room, sam, admin_client):
    admin_client.post(f"{LIST}{room.pk}/delete/", {"accounts": "delete"})
    assert sorted(map(str, Player.objects.all())) == ["admin", "ann", "olga"]


def test_a_leader_is_appointed_only_where_there_is_none(room, sam, bob, admin_client, staff):
    page = f"{LIST}{room.pk}/appoint/"
    assert "has a teacher" in admin_client.post(page, {"player": "bob"}).text
    accounts.delete(leader_of(room).player)
    assert staff("change_club").post(page, {"player": "bob"}).status_code == 403
    assert "can&#x27;t lead" in admin_client.post(page, {"player": sam.player.username}).text
    admin_client.post(page, {"player": "BOB"})
    assert leader_of(room).player == bob
    assert "appointed you to lead" in client_of(bob).get(room.get_absolute_url()).text


def test_old_accounts_are_put_in_a_class_and_told(room, bob, cat, admin_client):
    assert "1 player is now in" in put_in(admin_client, room, bob)
    put_in(admin_client, room, cat, is_managed="on")
    put_in(admin_client, room, cat, is_managed="on")
    assert [member.player for member in managing.managed_pupils(room)] == [cat]
    assert (member_of(room, bob).status, member_of(room, cat).player.is_private) == ("member", True)
    assert "put you in the class" in client_of(bob).get("/clubs/").text
    assert client_of(cat).get("/clubs/").text.count("also manage your account") == 1


def test_no_class_takes_over_staff_a_leader_or_an_account_out_of_reach(room, admin_client, staff):
    leader, private = leader_of(room).player, new_player("private", is_private=True)
    clerk = staff("change_player", "change_club")
    out_of_reach = [private, Player.objects.get(username="admin")]
    assert put_in(clerk, room, *out_of_reach, is_managed="on").count("You may not put") == 2
    unfit = [leader, new_player("mod", is_staff=True)]
    assert put_in(admin_client, room, *unfit, is_managed="on").count("No class can manage") == 2
    assert (room.pupils.count(), room.members.count()) == (0, 2)
    assert "put_in_class" not in staff("change_player").get(PLAYERS).text


def test_staff_release_a_managed_account_and_until_then_cannot_make_it_public(sam, admin_client):
    form_on(admin_client, step(sam.player, "change"), "Save").send(is_private=[], email="a@b.org")
    assert (sam.player.is_private, sam.player.email) == (True, "")
    form_on(admin_client, step(sam.player, "release"), "Release from class").send()
    assert (sam.player.managed_by, scans(sam)) == (None, False)


def test_a_pupil_gets_no_powers_while_a_teacher_knows_their_password(sam, admin_client):
    page, moderator = step(sam.player, "change"), Group.objects.get().pk
    for powers in ({"is_staff": "on"}, {"is_superuser": "on"}, {"groups": moderator}):
        assert "A teacher printed" in form_on(admin_client, page, "Save").send(**powers).text
    assert (sam.player.is_staff, sam.player.is_superuser, sam.player.groups.count()) == (0, 0, 0)
    accounts.set_password(sam.player, PASSWORD)
    form_on(admin_client, page, "Save").send(is_staff="on")
    assert sam.player.is_staff
