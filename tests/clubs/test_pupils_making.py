import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.utils import timezone

from tables.accounts import hashing
from tables.accounts.models import Player, SiteSettings
from tables.clubs import services
from tables.clubs.changes import members_admitted
from tables.clubs.models.clubs import ClubKind
from tables.clubs.pupils import limits, login_names, making, managing
from tables.common.hourly_limits import LimitError
from tables.engine.errors import RefusalError
from tables.management.commands.audit import audit
from tests.clubs.people import leader_of, new_club
from tests.clubs.pupils import client_of, form_in, new_pupils, pupils_on, types


def add_page(club):
    return f"/clubs/{club.code}/pupils/add/"


def made(club):
    rows = club.members.filter(player__managed_by=club).order_by("pk")
    return list(rows.values_list("name", flat=True))


def checked(teacher, club, names, button="Create accounts"):
    return form_in(teacher, teacher.post(add_page(club), {"names": names}), button)


def test_a_list_is_checked_and_edited_and_only_then_made(room, olga):
    Player.objects.filter(pk=olga.pk).update(time_zone="Asia/Tokyo")
    teacher, told = client_of(olga), []
    page = teacher.post(add_page(room), {"names": "Surname\n1.Sam\n2 Sam\n● Diaz, Ana\nOops\nNome"})
    assert all(note in page.text for note in ("like a heading", "will be Sam (2)", "the bullet"))
    form = form_in(teacher, page, "Create accounts")
    assert made(room) == []

    def listen(members, **_):
        told.extend(member.name for member in members)

    members_admitted.connect(listen)
    sheet = form.send(follow=True, **{"name-3": " Ana  Díaz", "keep-4": [], "keep-5": "on"})
    assert made(room) == told == ["Sam", "Sam (2)", "Ana Díaz", "Nome"]
    for pupil in pupils_on(sheet):
        player = pupil.player
        assert re.fullmatch(r"[a-z]{3,7}[2-9]{4}", player.username)
        assert (player.is_private, player.time_zone, player.may_chat) == (True, "Asia/Tokyo", False)
        assert types(pupil)
    assert audit() == []


def test_the_order_is_swapped_and_the_swap_reaches_the_accounts(room, olga):
    teacher = client_of(olga)
    swapped = checked(teacher, room, "Diaz\tAna\nLee\tBob", "Swap the order").send()
    back = form_in(teacher, swapped, "Swap the order").send()
    assert back.context["read"].names == ["Diaz Ana", "Lee Bob"]
    assert "Diaz\tAna" in form_in(teacher, swapped, "Back").send().text
    form_in(teacher, swapped, "Create accounts").send()
    assert made(room) == ["Ana Diaz", "Bob Lee"]


def test_a_double_send_a_second_tab_and_a_list_pasted_again_make_one_set(room, olga):
    teacher = client_of(olga)
    form, other_tab = (checked(teacher, room, "Sam\nSam\nAna") for _ in range(2))
    assert form.send().url == form.send().url
    assert "added since you checked" in other_tab.send().text
    assert made(room) == ["Sam", "Sam (2)", "Ana"]
    checked(teacher, room, "Sam\nSam\nSam\nANA\nBob Baker\nNew").send()
    assert made(room) == ["Sam", "Sam (2)", "Ana", "Sam (3)", "New"]


def test_a_bad_name_is_marked_and_the_edits_stay(room, olga):
    form = checked(client_of(olga), room, "<b>Ana</b>\nBob")
    page = form.send(**{"name-1": "x" * 61})
    assert ("at most 60" in page.text, "x" * 61 in page.text, "<b>Ana" in page.text) == (1, 1, 0)
    assert "That is 0." in form.send(**{"keep-0": [], "name-1": " "}).text
    assert made(room) == []


@pytest.mark.parametrize(
    ("names", "refusal"),
    [(" \n", "No name was found"), ("Al\n" * 101, "That is 101 names"), ("Al\n" * 999, "too long")],
)
def test_an_empty_or_long_list_is_refused(room, olga, names, refusal):
    assert refusal in client_of(olga).post(add_page(room), {"names": names}).text


def test_closed_sign_ups_take_the_permission_even_from_a_page_that_was_open(room, olga):
    form = checked(client_of(olga), room, "Ana")
    SiteSettings.objects.create(signups_open=False)
    assert (form.send().status_code, made(room)) == (403, [])
    olga.user_permissions.add(Permission.objects.get(codename="add_player"))
    assert (form.send().status_code, made(room)) == (302, ["Ana"])


def test_a_club_an_archived_class_and_a_pupil_make_no_accounts(room, olga):
    [pupil] = new_pupils(room, "Sam")
    services.set_archived(leader_of(room), is_archived=True)
    own = new_club(olga, name="Sam's")
    own.members.update(player=pupil.player)
    for club in (new_club(olga, kind=ClubKind.CLUB), room, own):
        with pytest.raises(RefusalError):
            new_pupils(club, "Ana")
    assert Player.objects.exclude(managed_by=None).count() == 1


def test_deleting_classes_gets_round_no_limit(olga, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MADE_IN_A_YEAR", 3)
    monkeypatch.setattr(making, "BY_TEACHER", making.BY_TEACHER._replace(most=5))
    first = new_club(olga)
    old, _ = new_pupils(first, "Ana", "Bob")
    services.delete(first.pk)
    second = new_club(olga)
    with pytest.raises(RefusalError, match="you have 1 left"):
        new_pupils(second, "Cat", "Dan")
    Player.objects.filter(pk=old.player.pk).update(date_joined=timezone.now() - timedelta(days=366))
    new_pupils(second, "Cat", "Dan")
    managing.give_up_accounts(second.pk, deletes=True)
    with pytest.raises(LimitError, match="room for 1 more"):
        new_pupils(second, "Eve", "Fay")


def test_teachers_at_one_address_share_a_limit(room, ann, monkeypatch):
    monkeypatch.setattr(making, "BY_ADDRESS", making.BY_ADDRESS._replace(most=2))
    new_pupils(room, "Ana", "Bob")
    with pytest.raises(LimitError, match="network address"):
        new_pupils(new_club(ann), "Cat")


def test_a_login_name_has_no_word_of_the_real_name_and_is_never_taken(db, monkeypatch):
    monkeypatch.setattr(login_names, "_WORDS", "fern map")
    monkeypatch.setattr(login_names, "_DIGITS", "2")
    Player.objects.create(username="MAP2222")
    assert login_names.login_names_for(["Fern", "Ana Fernández"]) == ["map22222", "map222222"]


@pytest.mark.django_db(transaction=True)
def test_a_name_taken_during_the_hashing_leaves_nothing_half_made(room, monkeypatch):
    hash_password = hashing.hash_slip_password

    def overtaken(password):
        assert not connection.in_atomic_block
        Player.objects.get_or_create(username="MAP2222")
        return hash_password(password)

    monkeypatch.setattr(making, "login_names_for", lambda _: ["fern2222", "map2222"])
    monkeypatch.setattr(hashing, "hash_slip_password", overtaken)
    with pytest.raises(RefusalError, match="no account was made"):
        new_pupils(room, "Ana", "Bob")
    assert not Player.objects.named("fern2222").exists()
