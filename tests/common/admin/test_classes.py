import re

import pytest
from django.apps import apps
from django.core import serializers
from django.db import connection
from django.test import Client

from tables.accounts.models import Player
from tables.management.commands.audit import audit
from tests.helpers.forms import form_on

PAGE = "/admin/tables/player/class/"
NAMES = ["José", "李雷", "Mary Ann", "O'Brien"]


def pupils():
    return [player.username for player in Player.objects.filter(is_staff=False).order_by("pk")]


@pytest.mark.parametrize(
    "pasted",
    [
        "José\n李雷\nMary Ann\nO'Brien",
        "\ufeffJose\u0301\r\n\r\n 李雷\u3000\r\nMary\u00a0 Ann \r\nO’Brien\r\n\r\n",
        "José\t\t\n\t\t\n\t李雷\t\nMary Ann,,\nO'Brien;\n",
        '\ufeff"José"\r"李雷"\r"Mary Ann",""\r"O\'Brien"',
        "1. José\n2)\t李雷\n• Mary Ann\n- O'Brien",
    ],
)
def test_a_pasted_list_gives_the_same_class_however_it_was_saved(admin_client, pasted):
    assert admin_client.post(PAGE, {"names": pasted}).status_code == 302
    assert pupils() == NAMES


def test_every_bad_line_is_named_and_nothing_is_made(ann, admin_client):
    pasted = "Name\nJosé\n\nJOSÉ\nANN\nLee\tlee@example.org\n=1+1\n" + "x" * 31
    page = admin_client.post(PAGE, {"names": pasted})
    causes = ["1.*heading", "4.*Line 2", "5.*taken", "6.*column", "7.*hold “=”", "8.*at most 30"]
    for cause, error in zip(causes, page.context["form"].errors["names"], strict=True):
        assert re.match(f"Line {cause}", error)
    assert pasted in page.text
    many = "\n".join(f"pupil{number}" for number in range(101))
    assert "Give 1 to 100 names. That is 101." in admin_client.post(PAGE, {"names": many}).text
    assert pupils() == ["ann"]


@pytest.mark.django_db(transaction=True)
def test_a_name_taken_during_the_hashing_leaves_nothing_half_made(admin_client, monkeypatch):
    hash_password = Player.set_password

    def overtaken(player, password):
        assert not connection.in_atomic_block
        Player.objects.get_or_create(username="BOB")
        hash_password(player, password)

    monkeypatch.setattr(Player, "set_password", overtaken)
    assert "just taken the name bob" in admin_client.post(PAGE, {"names": "ann\nbob\ncat"}).text
    assert pupils() == ["BOB"]


def test_the_sheets_passwords_log_in_and_a_second_send_shows_the_same_sheet(admin_client, staff):
    teacher = staff("add_player")
    form = form_on(teacher, PAGE, "Create a class")
    first, second = (form.send(names="\n".join(NAMES)).url for _ in range(2))
    assert first == second
    sheet = teacher.get(first)
    assert "no-store" in sheet["Cache-Control"]
    passwords = re.findall("<code>(.*?)</code>", sheet.text)
    assert len(set(passwords)) == 4
    for name, password in zip(NAMES, passwords, strict=True):
        login = Client().post("/accounts/login/", {"username": name, "password": password})
        assert login.status_code == 302
    assert admin_client.get(first).url == "/admin/"
    assert staff("change_player").get(PAGE).status_code == 403
    assert audit() == []


def test_the_seed_of_the_passwords_is_in_one_browser_and_in_no_address_or_row(staff):
    teacher = staff("add_player")
    form = form_on(teacher, PAGE, "Create a class")
    form.send(names="ann")
    [lost] = (name for name in teacher.cookies if name.startswith("class_"))
    del teacher.cookies[lost]
    first, other = form.send(names="ann").url, form.send(names="bob").url
    assert re.fullmatch(r"/admin/tables/player/sheet/\?class=[0-9]+", first)
    for sheet, name in ((first, "ann"), (other, "bob")):
        [(pupil, password)] = teacher.get(sheet).context["slips"]
        assert (pupil.username, pupil.check_password(password)) == (name, True)
    rows = [row for model in apps.get_models() for row in model.objects.all()]
    assert teacher.cookies[lost].value[:20] not in serializers.serialize("json", rows)
