import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from tables.accounts.models import Player
from tables.accounts.views.password_reset import ResetForm
from tables.clubs import services
from tables.clubs.members import services as members
from tables.clubs.models.clubs import ClubKind, Member
from tables.clubs.pupils import managing
from tables.engine.errors import RefusalError
from tests.clubs.people import leader_of, member_of, new_club, outsiders
from tests.clubs.pupils import client_of, new_pupils, scans, types
from tests.helpers.forms import form_on
from tests.helpers.playing import Game

STEPS = ["slips", "release", "move", "delete"]


@pytest.fixture
def sam(room):
    return new_pupils(room, "Sam Stone")[0]


def step(club, name):
    return f"/clubs/{club.code}/pupils/{name}/"


def everything():
    accounts = Player.objects.values_list("password", "managed_by", "login_epoch").order_by("pk")
    return list(accounts), list(Member.objects.order_by("pk").values())


def test_only_the_classes_leaders_open_or_send_any_page(room, ann, sam):
    people = [*outsiders(room).values(), ann, sam.player]
    paths = [step(room, name) for name in (*STEPS, "add", "slips/0123456789abcdef")]
    paths += [f"/clubs/{room.code}/pupils/", f"/clubs/{room.code}/invite/"]
    sent = {"member": sam.member.pk, "names": "Ana", "checked": 0, "keep-0": 1, "logins": "rival"}
    before = everything()
    for person in people:
        client = client_of(person)
        for page in [send(path, sent) for path in paths for send in (client.get, client.post)]:
            assert page.status_code == (403 if person else 302)
            assert "Stone" not in page.text
    assert everything() == before


@pytest.mark.parametrize("name", STEPS)
def test_a_teacher_has_no_power_over_any_other_account(room, olga, ann, cat, name):
    released, promoted = new_pupils(room, "Released", "Promoted")
    managing.release(leader_of(room), [released.member.pk])
    Player.objects.filter(pk=promoted.player.pk).update(is_staff=True)
    [foreign] = new_pupils(new_club(cat, allows_other_clubs=True), "Fay Foreign")
    visiting = members.join(room.pk, foreign.player, "Fay")
    others = [member_of(room, ann), released.member, promoted.member, foreign.member, visiting]
    sent = {"member": [each.pk for each in others], "to": new_club(olga).pk}
    teacher, before = client_of(olga), everything()
    for send in (teacher.get, teacher.post):
        page = send(step(room, name), sent, follow=True)
        assert ("does not manage" in page.text, "Foreign" in page.text) == (True, False)
    assert everything() == before


def test_a_managed_pupil_is_told_so_and_has_no_way_round_the_teacher(room, sam):
    phone = client_of(sam.player)
    page = phone.get("/accounts/settings/").text
    assert all(words in page for words in ("Year 9 maths", "Chat is off"))
    assert not any(words in page for words in ('name="email"', 'name="is_private"', "Delete my"))
    sent = {"time_zone": "Asia/Tokyo", "email": "sam@example.org", "password": sam.password}
    phone.post("/accounts/settings/", sent)
    assert "Ask your teacher" in phone.post("/accounts/delete/", sent, follow=True).text
    player = sam.player
    assert (player.time_zone, player.email, player.is_private) == ("Asia/Tokyo", "", True)


def test_an_address_from_before_a_class_took_over_resets_nothing(room, ann, client):
    ann.email = "ann@example.org"
    ann.save()
    uid = urlsafe_base64_encode(str(ann.pk).encode())
    link = f"/accounts/reset/{uid}/{default_token_generator.make_token(ann)}/"
    assert (client.get(link).status_code, ResetForm().get_users(ann.email)) == (302, [ann])
    Player.objects.filter(pk=ann.pk).update(managed_by=room)
    assert (client.get(link).context["validlink"], ResetForm().get_users(ann.email)) == (False, [])


def test_a_released_pupil_is_told_stays_in_the_class_and_owns_the_account(room, olga, sam):
    teacher, phone = client_of(olga), client_of(sam.player)
    assert "Release the account" in teacher.get(sam.member.get_absolute_url()).text
    form_on(teacher, f"{step(room, 'release')}?member={sam.member.pk}", "Release").send()
    page = phone.get("/accounts/settings/").text
    assert all(words in page for words in ("now your own", "Choose your own", 'name="email"'))
    assert (sam.player.may_chat, member_of(room, sam.player).belongs) == (True, True)
    assert "Release the account" not in teacher.get(sam.member.get_absolute_url()).text


def test_removed_pupils_and_those_of_an_archived_class_are_still_managed(room, olga):
    ana, sam = new_pupils(room, "Ana", "Sam")
    for pupil in (ana, sam):
        members.remove(leader_of(room), pupil.member.pk)
    services.set_archived(leader_of(room), is_archived=True)
    teacher = client_of(olga)
    assert teacher.get(f"/clubs/{room.code}/pupils/").text.count(">Removed<") == 2
    teacher.post(step(room, "release"), {"member": ana.member.pk})
    form_on(teacher, f"{step(room, 'delete')}?member={sam.member.pk}", "Delete").send()
    assert ana.player.managed_by is None
    assert not Player.objects.filter(pk=sam.member.player_id).exists()


def test_a_pupil_moves_only_to_another_open_class_of_the_same_teacher(room, olga, cat, sam):
    other, archived = new_club(olga, name="Year 10", allows_chat=True), new_club(olga)
    services.set_archived(leader_of(archived), is_archived=True)
    new_pupils(other, "Sam Stone")
    for wrong in (room, archived, new_club(cat, olga), new_club(olga, kind=ClubKind.CLUB)):
        with pytest.raises(RefusalError, match="another open class"):
            managing.move(leader_of(room), [sam.member.pk], wrong.pk)
    client_of(olga).post(step(room, "move"), {"member": sam.member.pk, "to": other.pk})
    assert (sam.player.managed_by, sam.player.may_chat) == (other, True)
    places = sam.player.memberships.order_by("club").values_list("name", "status")
    assert list(places) == [("Sam Stone", "removed"), ("Sam Stone (2)", "member")]
    assert (scans(sam), types(sam)) == (True, True)
    assert "moved you to the class" in client_of(sam.player).get("/clubs/").text


def test_a_pupil_who_is_moved_back_keeps_their_newest_name(room, olga, sam):
    other = new_club(olga)
    managing.move(leader_of(room), [sam.member.pk], other.pk)
    moved = member_of(other, sam.player)
    members.rename(leader_of(other), moved.pk, "Sammy")
    managing.move(leader_of(other), [moved.pk], room.pk)
    assert (member_of(room, sam.player).name, member_of(room, sam.player).belongs) == (
        "Sammy",
        True,
    )


def test_a_pupil_joins_or_makes_no_strangers_club_until_the_class_allows_it(room, olga, cat, sam):
    phone, strangers, teachers = client_of(sam.player), new_club(cat), new_club(olga)
    addresses = [strangers.get_absolute_url(), "/clubs/new/"]
    for address in addresses:
        assert "only for your teachers" in phone.post(address, {"name": "Sam"}).text
    assert phone.post(teachers.get_absolute_url(), {"name": "Sam"}).status_code == 302
    form_on(client_of(olga), f"{room.get_absolute_url()}settings/", "Save").send(
        allows_other_clubs="on"
    )
    assert [phone.post(each, {"name": "Sam"}).status_code for each in addresses] == [302, 302]


def test_a_stale_page_that_deletes_a_class_releases_no_account_unasked(room, olga):
    teacher, address = client_of(olga), f"{room.get_absolute_url()}delete/"
    stale = form_on(teacher, address, "Delete")
    [ana] = new_pupils(room, "Ana")
    assert "now manages accounts" in stale.send().text
    assert ana.player.managed_by == room
    assert stale.send(accounts="release").url == "/clubs/"
    assert (ana.player.managed_by, ana.player.memberships.count()) == (None, 0)


@pytest.mark.parametrize("deletes", [False, True])
def test_a_class_that_goes_releases_or_deletes_its_accounts_but_deletes_no_staff(room, deletes):
    ana, sam = new_pupils(room, "Ana", "Sam")
    Player.objects.filter(pk=sam.player.pk).update(is_staff=True)
    managing.give_up_accounts(room.pk, deletes=deletes)
    assert Player.objects.filter(pk=ana.member.player_id).exists() != deletes
    assert (sam.player.managed_by, room.pupils.count(), room.members.count()) == (
        None,
        0,
        5 - deletes,
    )


def test_an_account_with_a_stake_in_play_stays_managed_and_the_teacher_is_told(room, ann):
    ana, sam = new_pupils(room, "Ana", "Sam")
    Game(ann, sam.player).stack("10S 10H 9H 10D 10C 8C").bet().bet(player=sam.player)
    with pytest.raises(RefusalError, match=f"1 of 2 accounts could not be deleted. {sam.player}"):
        managing.give_up_accounts(room.pk, deletes=True)
    assert list(room.pupils.all()) == [sam.player]
    assert not Player.objects.filter(pk=ana.member.player_id).exists()
