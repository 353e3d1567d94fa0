import json
import random

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.auth import get_user
from django.core import serializers
from django.test import Client
from django.utils import timezone

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.engine.rules import STRIP
from tables.history.models.grades import GradedPlay
from tables.history.models.plays import Play
from tables.management.commands.audit import audit
from tables.play.chat import services as chat
from tables.play.models.tables import TableKind
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD, Game, new_player

SETTINGS, DATA, DELETE = "/accounts/settings/", "/accounts/data.json", "/accounts/delete/"


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


@async_to_sync
async def body(response):
    return b"".join([chunk async for chunk in response.streaming_content]).decode()


@pytest.mark.parametrize("path", [SETTINGS, DATA, DELETE, "/accounts/password_change/"])
def test_a_stranger_is_sent_to_log_in(db, client, path):
    assert client.get(path).url == client.post(path).url == f"/accounts/login/?next={path}"


def test_settings_change_only_those_of_whoever_is_logged_in(ann, bob):
    chosen = {"time_zone": "Asia/Tokyo", "email": "ann@example.org", "is_private": True}
    client_of(ann).post(
        SETTINGS, {**chosen, "is_staff": True, "username": "bob", "password": PASSWORD}
    )
    assert list(Player.objects.filter(**chosen, is_staff=False, username="ann")) == [ann]
    assert "ann@example.org" not in client_of(bob).get(SETTINGS).text


def test_changing_the_email_address_takes_the_password_and_nothing_else_does(ann):
    form = form_on(client_of(ann), SETTINGS, "Save")
    assert "Type your password" in form.send(email="ann@example.org").text
    assert "not your password" in form.send(email="ann@example.org", password="guess").text
    assert Player.objects.get().email == ""
    Player.objects.update(email="new@example.org")
    form.send(is_private="on")
    assert Player.objects.filter(email="new@example.org", is_private=True).exists()


def test_bad_settings_are_named_and_nothing_is_saved(ann):
    bad = {
        "time_zone": "Mars/Olympus",
        "email": "nonsense",
        "is_private": True,
        "password": PASSWORD,
    }
    assert set(client_of(ann).post(SETTINGS, bad).context["form"].errors) == {"time_zone", "email"}
    assert not Player.objects.get().is_private


@pytest.mark.parametrize(("stored", "used"), [("Asia/Tokyo", "Asia/Tokyo"), ("Gone/Zone", "UTC")])
def test_pages_are_rendered_in_the_players_zone(db, monkeypatch, stored, used):
    zones = []
    monkeypatch.setattr(
        "tables.accounts.views.settings.SettingsForm.is_valid",
        lambda form: zones.append(timezone.get_current_timezone_name()),
    )
    client_of(new_player("dan", time_zone=stored)).get(SETTINGS)
    assert zones == [used]


def test_the_download_holds_all_of_ones_own_data_and_no_secret(ann, bob):
    game = Game(ann)
    settled = game.round("10S 9H 10D 8C", "stand")
    GradedPlay.objects.create(play=Play.objects.get(), mistakes=0, cost=0, grades_json="[]")
    game.round("5S QH 6D 7C")
    chat.say(code=game.code, player_id=ann.pk, text='good "luck" ♠')
    chat.say(code=game.code, player_id=bob.pk, text="thanks")
    text = body(client_of(ann).get(DATA))
    data = json.loads(text)
    assert data["account"]["username"] == "ann"
    assert [bankroll["balance"] for bankroll in data["bankrolls"]] == [500, 1000]
    assert [entry["amount"] for entry in data["ledger"]] == [500, 1000, -10, 20, -10]
    assert [(play["round"], play["net"]) for play in data["rounds"]] == [(settled.pk, 10)]
    assert [grade["round"] for grade in data["grades"]] == [settled.pk]
    assert [line["text"] for line in data["chat"]] == ['good "luck" ♠']
    assert not [s for s in ("QH", game.live.shoe.server_seed, ann.password, "bob") if s in text]
    assert json.loads(body(client_of(bob).get(DATA)))["rounds"] == []


def test_the_eleventh_download_in_an_hour_is_refused(ann, bob):
    client = client_of(ann)
    assert [client.get(DATA).status_code for _ in range(11)] == [200] * 10 + [429]
    assert client_of(bob).get(DATA).status_code == 200


def test_deleting_needs_the_password(ann):
    game = Game(ann)
    assert "That is not your password" in client_of(ann).post(DELETE, {"password": "no"}).text
    assert game.live.sitter(ann.pk)


def test_deleting_leaves_the_name_nowhere_and_other_players_rounds_whole(
    bob, admin_client, django_capture_on_commit_callbacks
):
    zelda = new_player("Zelda")
    game, rng = Game(zelda, bob), random.Random(1)
    rounds = [game.random_round(rng) for _ in range(3)]
    Game(zelda, kind=TableKind.DEMO).bet(STRIP.min_bet)
    chat.say(code=game.code, player_id=zelda.pk, text="hello")
    chat_version = game.table.chat_version
    Client().post("/accounts/login/", {"username": "ZELDA", "password": "wrong"})
    adjust = f"/admin/tables/bankroll/{zelda.bankrolls.first().pk}/adjust/"
    assert admin_client.post(adjust, {"amount": "5", "reason": "prize"}).status_code == 302
    client = client_of(zelda)

    with django_capture_on_commit_callbacks(execute=True):
        assert client.post(DELETE, {"password": PASSWORD}).url == "/"

    assert get_user(client).is_anonymous
    everything = [row for model in apps.get_models() for row in model.objects.all()]
    dumps = [serializers.serialize("json", [row]).lower() for row in everything]
    assert [dump for dump in dumps if "zelda" in dump] == []
    assert game.table.chat_version > chat_version
    assert game.table.host == bob
    for record in rounds:
        assert [play.player for play in record.plays.order_by("seat")] == [None, bob]
    game.random_round(rng)
    assert audit() == []


def test_deleting_waits_for_a_stake_in_a_shared_round(ann, bob):
    game = Game(ann, bob).stack("10S 10H 9H 10D 10C 8C").bet().bet(player=bob)
    chat.say(code=game.code, player_id=ann.pk, text="bye")
    client = client_of(ann)
    assert "still has a stake" in client.post(DELETE, {"password": PASSWORD}).text
    assert ann.chat_lines.exists()
    game.move("stand", bob)
    assert client.post(DELETE, {"password": PASSWORD}).status_code == 302
    assert not Player.objects.named("ann").exists()
    assert audit(shoes=False) == []


def test_the_last_administrator_must_make_another_first(db):
    boss = new_player("boss", is_staff=True, is_superuser=True)
    assert "only administrator" in client_of(boss).post(DELETE, {"password": PASSWORD}).text
    new_player("heir", is_staff=True, is_superuser=True)
    accounts.delete(boss)
    assert [player.username for player in Player.objects.all()] == ["heir"]
