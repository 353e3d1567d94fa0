import json
from unicodedata import normalize
from urllib.parse import quote

import pytest
from django.contrib.auth import get_user
from django.core import serializers
from django.db import IntegrityError
from django.test import Client

from tables.accounts.models import Player
from tables.common.case_folding import name_key
from tests.accounts.test_signup import sign_up
from tests.helpers.playing import PASSWORD, new_player

pytestmark = pytest.mark.django_db
NAMES = ["José", "李雷", "Mary Ann", "O'Brien", "Ольга", "محمد", "प्रिया", "山田さくら", "민수 Kim"]


def log_in(name, password=PASSWORD, client=None):
    return (client or Client()).post("/accounts/login/", {"username": name, "password": password})


@pytest.mark.parametrize("name", NAMES)
def test_a_name_of_any_script_signs_up_logs_in_and_names_its_pages_and_files(client, name):
    assert sign_up(name).status_code == 302
    log_in(normalize("NFD", name.upper()), client=client)
    player = get_user(client)
    assert player.username == name
    assert client.get(player.get_absolute_url()).status_code == 200
    for path in (f"{player.get_absolute_url()}history.csv", "/accounts/data.json"):
        header = client.get(path)["Content-Disposition"]
        assert f"blackjack-{name if name.isascii() else quote(name)}." in header


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("José", "JOSE\u0301"),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
        ("İsmail Işık", "ismail ışık"),
        ("İsmail Işık", "İSMAİL IŞIK"),
        ("İsmail Işık", "ISMAIL IŞIK"),
        ("O'Brien", "o’brien"),
        ("Mary Ann", " mary\u00a0 ann\r\n"),
        ("ann", "a\u200bn\ufe0fn\u3164"),
    ],
)
def test_names_that_differ_only_in_case_or_form_are_one_name(stored, typed):
    new_player(stored)
    assert "That name is taken" in sign_up(typed).text
    assert log_in(typed).status_code == 302
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(username=typed)])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("\u0430nn", "mixes Cyrillic and Latin letters"),
        ("B\u03bfb", "mixes Greek and Latin letters"),
        ("\u0441\u043e\u0440\u0435", "looks just like cope"),
        ("a" + "\u0334" * 9, "too many accents"),
        ("Deleted  Player", "for its own use"),
        ("guest 12", "for its own use"),
        ("a%20b", "hold “%”"),
        ("\u3164", "required"),
    ],
)
def test_a_name_that_could_pass_for_another_is_refused_with_the_cause(name, cause):
    new_player("cope")
    [error] = sign_up(name).context["form"].errors["username"]
    assert cause in error


def test_every_spelling_of_a_name_shares_one_count_of_wrong_passwords():
    new_player("Élan O'Neil")
    spellings = [
        "élan o'neil",
        "ÉLAN O’NEIL",
        "E\u0301lan O'Neil",
        "élan  o'neil",
        "É\u200blan O'Neil",
    ]
    assert [log_in(name, "wrong").status_code for name in spellings] == [200] * 4 + [429]


def test_every_letter_has_one_key_in_each_of_its_cases():
    letters = [each for each in map(chr, range(0x20000)) if each.lower() != each.upper()]
    letters.remove("ŉ")  # Unicode has withdrawn it, for an apostrophe and an n.
    cases = (str, str.lower, str.upper, name_key)
    assert [each for each in letters if len({name_key(case(each)) for case in cases}) > 1] == []


def test_the_turkish_spellings_of_a_name_share_one_count_of_wrong_passwords():
    new_player("İsmail Işık")
    spellings = ["İsmail Işık", "ismail ışık", "İSMAİL IŞIK", "ISMAIL IŞIK", "ısmaıl işik"]
    assert [log_in(name, "wrong").status_code for name in spellings] == [200] * 4 + [429]


def test_two_old_accounts_that_share_a_key_keep_their_own_logins_pages_and_locks(client):
    dotless = new_player("Sıla")
    Player.objects.update(name_key="sıla")
    dotted = new_player("Sila")
    Player.objects.get(pk=dotless.pk).save()
    assert "That name is taken" in sign_up("SıLA").text
    for player in (dotless, dotted):
        log_in(player.username.lower(), client=client)
        assert get_user(client) == client.get(player.get_absolute_url()).context["player"] == player
    for _ in range(5):
        log_in("Sıla", "wrong")
        assert log_in("Sila").status_code == 302
    assert log_in("Sıla").status_code == 429


def test_a_player_from_a_dump_without_name_keys_is_found():
    row = {"model": "tables.player", "pk": 7, "fields": {"username": "Old", "password": "!"}}
    next(serializers.deserialize("json", json.dumps([row]))).save()
    assert Player.objects.named("OLD").get().pk == 7
