import time
from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client
from django.utils import timezone

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.clubs.members import services as members
from tables.clubs.models.slips import LoginSlip
from tables.clubs.pupils import managing
from tests.clubs.people import leader_of, member_of
from tests.clubs.pupils import client_of, is_logged_in, new_pupils, pupils_on, scans, types
from tests.helpers.forms import form_on

CHOSEN = "Tr0mbone and harp"


@pytest.fixture
def sam(room):
    return new_pupils(room, "Sam Stone")[0]


def reprinting(teacher, *pupils):
    query = "&".join(f"member={pupil.member.pk}" for pupil in pupils)
    path = f"/clubs/{pupils[0].member.club.code}/pupils/slips/?{query}"
    return form_on(teacher, path, "Make new slips" if pupils[1:] else "Make a new slip")


def choose_password(client, pupil):
    sent = {"old_password": pupil.password, "new_password1": CHOSEN, "new_password2": CHOSEN}
    assert client.post("/accounts/password_change/", sent).status_code == 302


def test_a_slips_password_forgives_a_phone_and_a_chosen_one_does_not(sam):
    for typed in (sam.password.capitalize() + " ", sam.password.replace("-", " ").upper()):
        assert types(sam, typed)
    assert not any(types(sam, wrong) for wrong in (sam.password[:-1], "-", sam.password + "b"))
    choose_password(client_of(sam.player), sam)
    assert not sam.player.has_slip_password
    assert [types(sam, each) for each in (CHOSEN, CHOSEN.lower(), sam.password)] == [1, 0, 0]
    assert not scans(sam)


def test_a_second_login_ends_no_other(sam):
    phone, stored = Client(), sam.player.password
    assert scans(sam, phone)
    assert types(sam)
    assert (is_logged_in(phone), sam.player.password) == (True, stored)


def test_a_new_slip_ends_the_old_password_code_and_logins_of_that_pupil_alone(room, olga):
    ana, sam = new_pupils(room, "Ana", "Sam")
    phone, teacher = client_of(sam.player), client_of(olga)
    form = reprinting(teacher, sam)
    address = form.send().url
    assert form.send().url == address
    [new] = pupils_on(teacher.get(address))
    assert (types(sam), scans(sam), is_logged_in(phone)) == (False, False, False)
    assert all([types(new), scans(new), types(ana), scans(ana)])
    both = pupils_on(reprinting(teacher, ana, sam).send(follow=True))
    assert [types(pupil) for pupil in (ana, new, *both)] == [False, False, True, True]


def test_a_sheet_survives_a_reload_for_an_hour_and_only_for_its_maker(room, olga, ann, sam):
    teacher = client_of(olga)
    address = reprinting(teacher, sam).send().url
    first = teacher.get(address)
    assert "no-store" in first["Cache-Control"]
    assert pupils_on(first) == pupils_on(teacher.get(address))
    assert address in teacher.get(f"/clubs/{room.code}/pupils/").text
    members.promote(leader_of(room), member_of(room, ann).pk)
    colleague = client_of(ann)
    colleague.cookies["slips"] = teacher.cookies["slips"].value
    assert [each.get(address).status_code for each in (colleague, client_of(olga))] == [302, 302]
    LoginSlip.objects.update(printed_at=timezone.now() - timedelta(minutes=61))
    assert "open for an hour" in teacher.get(address, follow=True).text


def test_no_secret_is_in_a_row_or_in_an_address_that_a_server_sees(olga, sam):
    teacher = client_of(olga)
    sheet = reprinting(teacher, sam).send(follow=True)
    [new] = pupils_on(sheet)
    phone = Client()
    assert phone.post("/slip/", {"key": new.key}).url == "/slip/login/"
    rows = [row for model in apps.get_models() for row in model.objects.all()]
    stored = serializers.serialize("json", rows) + str([dict(phone.session), sheet.redirect_chain])
    secrets = [new.password, new.password.replace("-", ""), new.key, teacher.cookies["slips"].value]
    assert [secret for secret in secrets if secret in stored] == []
    assert sheet.context["slips"][0].link.endswith(f"/slip/#{new.key}")


def test_opening_the_link_logs_nobody_in_and_the_question_lapses(sam, client, monkeypatch):
    page = client.post("/slip/", {"key": sam.key}, follow=True)
    assert (sam.player.username in page.text, "Stone" in page.text) == (True, False)
    assert not is_logged_in(client)
    form, now = form_on(client, "/slip/login/", "Log in"), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 301)
    assert (form.send().url, is_logged_in(client)) == ("/slip/", False)


def test_a_shared_device_says_who_is_logged_out_and_an_old_question_logs_in_nobody_else(room, olga):
    ana, sam = new_pupils(room, "Ana", "Sam")
    device = client_of(olga)
    assert "This logs out <b><bdi>olga" in device.post("/slip/", {"key": ana.key}, follow=True).text
    stale = form_on(device, "/slip/login/", "Log in")
    device.post("/slip/", {"key": sam.key})
    assert f"Log in as <bdi>{sam.player}" in stale.send().text
    assert form_on(device, "/slip/login/", "Log in").send().url == room.get_absolute_url()
    again = device.post("/slip/", {"key": sam.key}, follow=True)
    assert again.redirect_chain[-1][0] == room.get_absolute_url()


def test_a_guest_on_the_device_is_back_when_the_pupil_logs_out(sam, client):
    client.post("/accounts/guest/")
    assert scans(sam, client)
    client.post("/accounts/logout/")
    assert "You are a guest" in client.get("/accounts/settings/").text


def test_a_suspended_pupil_is_told_and_their_slip_works_again_once_they_are_restored(sam, client):
    accounts.suspend(sam.player, "Rude")
    assert "“Rude”" in client.post("/slip/", {"key": sam.key}, follow=True).text
    typed = {"username": sam.player.username, "password": sam.password}
    assert "“Rude”" in client.post("/accounts/login/", typed).text
    assert not scans(sam)
    accounts.restore(sam.player)
    assert scans(sam)


def test_a_release_or_a_place_on_the_staff_ends_the_code(room):
    ana, sam = new_pupils(room, "Ana", "Sam")
    managing.release(leader_of(room), [ana.member.pk])
    Player.objects.filter(pk=sam.player.pk).update(is_staff=True)
    assert (scans(ana), scans(sam), scans(sam._replace(key="")), types(ana)) == (0, 0, 0, 1)
