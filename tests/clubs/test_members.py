import pytest
from django.test import Client

from tables.accounts.models import Player
from tables.clubs import limits
from tables.clubs.members import services as members
from tables.clubs.models.clubs import Club, ClubKind
from tables.clubs.names import by_name
from tables.engine.errors import RefusalError
from tests.clubs.people import leader_of, member_of, new_club
from tests.helpers.forms import form_on
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in


def join(client, club, name):
    return form_on(client, club.get_absolute_url(), "Join").send(name=name, follow=True)


def step(client, club, player, name, button):
    address = f"{member_of(club, player).get_absolute_url()}{name}/"
    return form_on(client, address, button).send(follow=True)


def names(club):
    return [member.name for member in by_name(club.members.belonging())]


@pytest.mark.parametrize(("button", "kind"), [("New class", "class"), ("New club", "club")])
def test_any_account_makes_one_from_a_name_and_a_second_send_makes_no_other(ann, button, kind):
    client = log_in(ann)
    way = form_on(client, "/clubs/", button)
    form = form_on(client, f"{way.action}?kind={way.values['kind']}", "Create")
    first, second = form.send(name=" Year  9 "), form.send(name=" Year  9 ")
    club = Club.objects.get()
    assert first.url == second.url == f"/clubs/{club.code}/"
    assert (club.name, club.kind, leader_of(club).player) == ("Year 9", kind, ann)
    assert club.spoken_code in client.get(first.url).text


def test_the_door_says_what_leaders_will_see_and_names_nobody(room, cat):
    page = log_in(cat).get(room.get_absolute_url()).text
    assert "Its teachers will see" in page
    assert not any(name in page for name in ("Archer", "Olsen", "olga", "Baker"))


def test_joining_twice_changes_nothing_and_a_namesake_is_numbered(room, cat):
    client = log_in(cat)
    assert "you are <bdi>ann archer (2)</bdi>" in join(client, room, "ann\u00a0archer ").text
    client.post(room.get_absolute_url(), {"name": "Someone else"})
    assert names(room) == ["Ann Archer", "ann archer (2)", "Bob Baker", "Ms Olsen"]


@pytest.mark.parametrize("name", ["", "x" * 61, "---", "a\x07b"])
def test_a_name_that_cannot_be_used_is_refused_with_its_cause(room, cat, name):
    assert 'class="errorlist"' in join(log_in(cat), room, name).text
    assert not cat.memberships.exists()


@pytest.mark.parametrize("typed", ["{spoken}", " {code} ", "https://x.test/clubs/{code}/progress/"])
def test_a_code_leads_to_the_club_however_it_is_typed(room, typed):
    typed = typed.format(spoken=room.spoken_code, code=room.code)
    assert Client().get("/clubs/", {"code": typed}).url == room.get_absolute_url()


def test_a_visitor_joins_a_club_as_a_guest_but_a_class_needs_an_account(room, olga):
    club = new_club(olga, kind=ClubKind.CLUB)
    assert "you are <bdi>Zoë</bdi>" in join(Client(), club, "Zoë").text
    assert "need an account" in Client().post(room.get_absolute_url(), {"name": "Zed"}).text
    assert Player.objects.filter(is_guest=True).count() == 1


def test_with_approval_nobody_sees_the_club_until_a_leader_lets_them_in(olga, ann, bob, cat):
    club, teacher = new_club(olga, needs_approval=True), log_in(olga)
    for player in (ann, bob):
        assert "You have asked to join" in join(log_in(player), club, player.username).text
    roll = f"{club.get_absolute_url()}members/"
    assert log_in(ann).get(roll).status_code == 403
    stale = form_on(teacher, roll, "Let in all 2")
    join(log_in(cat), club, "cat")
    stale.send()
    assert names(club) == ["ann", "bob", "Ms Olsen"]
    step(teacher, club, cat, "remove", "Remove")
    assert "declined your request" in log_in(cat).get(club.get_absolute_url()).text


def test_a_removed_member_cannot_use_the_link_until_let_back_in(room, olga, ann):
    teacher, pupil = log_in(olga), log_in(ann)
    step(teacher, room, ann, "remove", "Remove")
    assert "has removed you" in pupil.post(room.get_absolute_url(), {"name": "Ann"}).text
    pupil.post(f"{room.get_absolute_url()}leave/")
    assert member_of(room, ann).status == "removed"
    form_on(teacher, f"{room.get_absolute_url()}members/", "Let in Ann Archer").send()
    assert "Ann Archer" in names(room)


def test_one_who_left_is_hidden_from_leaders_and_cannot_be_pulled_back(room, olga, ann):
    teacher, member = log_in(olga), member_of(room, ann)
    form_on(log_in(ann), f"{room.get_absolute_url()}leave/", "Leave").send()
    assert teacher.get(member.get_absolute_url()).status_code == 404
    assert "Archer" not in teacher.get(f"{room.get_absolute_url()}members/").text
    members.remove(leader_of(room), member.pk)
    assert members.let_in(leader_of(room), [member.pk]) == []
    join(log_in(ann), room, "Ann")
    assert member_of(room, ann).joined_at == member.joined_at


def test_a_rename_refuses_a_name_that_someone_has(room, olga, ann):
    form = form_on(log_in(olga), f"{member_of(room, ann).get_absolute_url()}rename/", "Rename")
    assert "already called BOB BAKER" in form.send(name="BOB BAKER").text
    form.send(name="Diaz, Ana")
    assert names(room) == ["Bob Baker", "Diaz, Ana", "Ms Olsen"]


def test_a_co_leader_cannot_oust_the_founder_and_the_last_leader_cannot_go(room, olga, ann):
    founder, second = log_in(olga), log_in(ann)
    leaving = f"{room.get_absolute_url()}leave/"
    assert "only teacher" in form_on(founder, leaving, "Leave").send(follow=True).text
    step(founder, room, ann, "promote", "Make co-teacher")
    assert second.get(f"{room.get_absolute_url()}progress/").status_code == 200
    for name, button in (("remove", "Remove"), ("demote", "Make pupil")):
        assert "for longer than you" in step(second, room, olga, name, button).text
    form_on(founder, leaving, "Leave").send()
    assert leader_of(room).player == ann


def test_a_leader_who_was_demoted_can_do_nothing_from_a_stale_page(room, ann, bob):
    members.promote(leader_of(room), member_of(room, ann).pk)
    stale = member_of(room, ann)
    members.demote(leader_of(room), stale.pk)
    with pytest.raises(RefusalError, match="Only a teacher"):
        members.remove(stale, member_of(room, bob).pk)


def test_an_old_link_serves_members_alone_and_a_stale_page_changes_it_once(room, olga, ann, cat):
    old, teacher = room.get_absolute_url(), log_in(olga)
    tabs = [form_on(teacher, f"{old}link/", "Change the link") for _ in range(2)]
    first, second = (tab.send().url for tab in tabs)
    assert first == second != old
    assert log_in(ann).get(old).url == first
    assert log_in(cat).post(old, {"name": "Cat"}).status_code == 404
    assert Client().get(old).status_code == 404


def test_an_archived_club_can_be_read_but_not_joined_until_it_is_reopened(room, olga, ann, cat):
    home, teacher = room.get_absolute_url(), log_in(olga)
    form_on(teacher, f"{home}archive/", "Archive").send()
    assert "was archived on" in log_in(ann).get(home).text
    assert "is archived" in log_in(cat).post(home, {"name": "Cat"}).text
    form_on(teacher, f"{home}reopen/", "Reopen").send()
    join(log_in(cat), room, "Cat")
    assert "Cat" in names(room)


def test_a_stale_settings_page_saves_only_what_was_changed_on_it(room, olga):
    teacher, address = log_in(olga), f"{room.get_absolute_url()}settings/"
    stale = form_on(teacher, address, "Save")
    form_on(teacher, address, "Save").send(needs_approval="on")
    stale.send(name="Year 10")
    room.refresh_from_db()
    assert (room.name, room.needs_approval, room.allows_chat) == ("Year 10", True, False)


@pytest.mark.parametrize(
    ("limit", "most", "act", "cause"),
    [
        ("MOST_MEMBERS", 3, lambda room, _: members.join(room.pk, new_player("z"), "Z"), "is full"),
        ("MOST_LED", 1, lambda room, _: new_club(leader_of(room).player), "can lead 1"),
        ("MOST_JOINED", 1, lambda _, ann: new_club(new_player("z"), ann), "can be in 1"),
        (
            "MOST_LEADERS",
            1,
            lambda room, ann: members.promote(leader_of(room), member_of(room, ann).pk),
            "can have 1",
        ),
        (
            "MOST_WAITING",
            1,
            lambda _, ann: new_club(new_player("z"), ann, new_player("y"), needs_approval=True),
            "waiting for approval",
        ),
    ],
)
def test_each_limit_refuses_and_names_itself(room, ann, monkeypatch, limit, most, act, cause):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(RefusalError, match=cause):
        act(room, ann)
