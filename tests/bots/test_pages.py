"""The pages on which a player makes bots and looks after their tokens."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from tables.accounts.models import Player, SiteSettings, key_digest
from tables.accounts.services import suspend
from tables.bots import services, tokens
from tables.bots.models import BotToken
from tables.common.hourly_limits import Limit
from tables.engine.errors import RefusalError
from tests.clubs.people import new_club
from tests.clubs.pupils import client_of, new_pupils
from tests.helpers.bots import new_bot
from tests.helpers.forms import form_on
from tests.helpers.guests import arrive
from tests.helpers.playing import Game, grade_waiting, new_player
from tests.helpers.sockets import bearer
from tests.helpers.statements import counted_statements
from tests.tournaments.playing import Event, homework

TOKEN = re.compile("bjbot_[0-9a-f]+")


def make(client, name):
    return form_on(client, "/bots/", "Make bot").send(name=name, follow=True)


def works(token):
    return bool(tokens.in_force([key_digest(token)]))


def whole_database():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return str([(cursor.execute(f"SELECT * FROM {t}"), cursor.fetchall())[1] for t in tables])


def test_a_new_bots_token_is_shown_once_and_kept_nowhere(ann, caplog):
    client = client_of(ann)
    assert 'href="/bots/"' in client.get("/accounts/settings/").text
    sent = form_on(client, "/bots/", "Make bot").send(name="Robby")
    cookie = sent.cookies["bot_token"]
    assert (cookie["path"], cookie["httponly"], cookie["max-age"]) == (sent.url, True, 120)
    page = client.get(sent.url)
    [token] = TOKEN.findall(page.text)
    assert tokens.bot_for(key_digest(token)) == ann.bots.get(username="Robby (bot)")
    assert "no-store" in page["Cache-Control"]
    assert "curl http://testserver/api/tables/" in page.text
    assert "ws://testserver/ws/tables/" in page.text
    again = client.get(sent.url).text
    assert "keeps no copy" in again
    elsewhere = [again, sent.url, client.cookies, dict(client.session), caplog.text]
    assert token not in str([*elsewhere, client.get("/bots/").text, whole_database()])


def test_the_example_on_the_page_opens_a_table(ann):
    bot = new_bot(ann)
    page = client_of(ann).get("/bots/").text
    [(address, body)] = re.findall(r"curl (\S+).*?-d '(.*?)'", page, re.DOTALL)
    as_curl = "application/x-www-form-urlencoded"
    answer = Client().post(address, body, as_curl, headers=bearer(bot.secret)).json()
    assert answer["socket"] == f"/ws/tables/{bot.seats.get().table.code}/"


def test_a_double_click_makes_one_bot_and_still_shows_its_token(ann):
    form = form_on(client_of(ann), "/bots/", "Make bot")
    shown = [TOKEN.findall(form.send(name="Robby", follow=True).text) for _ in range(2)]
    assert shown[0] == shown[1]
    assert works(shown[1][0])
    assert ann.bots.count() == 1
    BotToken.objects.update(created_at=timezone.now() - timedelta(minutes=3))
    assert not TOKEN.search(form.send(name="Robby", follow=True).text)


def test_only_the_bots_present_token_is_shown_from_the_cookie(ann):
    client, bot, other = client_of(ann), new_bot(ann), new_bot(ann, "Other")
    for carried in (other.secret, "bjbot_00", "é"):
        client.cookies["bot_token"] = carried
        assert 'id="link"' not in client.get(f"/bots/{bot.pk}/token/").text


@pytest.mark.parametrize("button", ["New token", "Revoke"])
def test_ending_a_token_frees_the_bots_seats(ann, button):
    bot = new_bot(ann)
    Game(bot)
    page = form_on(client_of(ann), "/bots/", button).send(follow=True)
    assert not works(bot.secret)
    assert not bot.seats.exists()
    assert list(map(works, TOKEN.findall(page.text))) == [True] * (button == "New token")


@pytest.mark.parametrize("button", ["New token", "Revoke"])
def test_an_old_page_does_not_end_a_newer_token(ann, button):
    bot = new_bot(ann)
    stale = form_on(client_of(ann), "/bots/", button)
    newer = tokens.issue(bot)
    Game(bot)
    assert "has a newer token" in stale.send(follow=True).text
    assert works(newer)
    assert bot.seats.exists()


def test_a_double_click_on_new_token_shows_one_that_works(ann):
    new_bot(ann)
    form = form_on(client_of(ann), "/bots/", "New token")
    form.send()
    assert works(TOKEN.search(form.send(follow=True).text)[0])


@pytest.mark.parametrize("step", ["token", "new-token", "revoke", "delete"])
def test_nobody_else_can_act_on_a_bot_and_a_get_changes_nothing(ann, bob, step):
    bot = new_bot(ann)
    path, seen = f"/bots/{bot.pk}/{step}/", {"seen": bot.token.pk}
    stranger = client_of(bob)
    stranger.cookies["bot_token"] = bot.secret
    page = stranger.get(path, follow=True).text
    assert "no such bot" in page
    assert "Robby" not in page
    stranger.post(path, seen)
    assert Client().post(path, seen).status_code in (302, 405)
    assert client_of(ann).get(path, seen, follow=True).status_code == 200
    assert works(bot.secret)


def test_a_bot_is_deleted_after_a_question(ann):
    client, bot = client_of(ann), new_bot(ann)
    Game(bot).round("10S 9H 10D 8C", "stand")
    first, stale = (form_on(client, f"/bots/{bot.pk}/delete/", "Delete the bot") for _ in range(2))
    assert "Robby (bot) is deleted" in first.send(follow=True).text
    assert "no such bot" in stale.send(follow=True).text
    assert list(Player.objects.all()) == [ann]


def test_names_are_taken_as_people_type_them(ann):
    typed = {
        "  Deep   Stack ": "Deep Stack",
        "Hi-Lo (bot)": "Hi-Lo",
        "R2（ＢＯＴ） [bot]": "R2",
        "Ann": "Ann",
        "x" * 24 + " (bot)": "x" * 24,
    }
    for name, stored in typed.items():
        assert services.make(ann, name).username == f"{stored} (bot)"


def test_a_name_that_could_pass_for_another_is_refused_and_stays_in_the_form(ann, bob):
    new_bot(bob, "Pace")
    client = client_of(ann)
    refusals = {
        " ": "Type a name",
        "(bot)": "Type a name",
        "x" * 25: "up to 24 characters",
        "<b>": "hold “&lt;”",
        "a\0b": "Null characters",
        "Mia (guest)": "hold “(”",
        "BOB": "account has that name",
        "pace (Bot)": "already has that name",
        "Расе": "already has that name",
        "The Dealer": "keeps that name",
        "Deleted player": "keeps that name",
    }
    for name, why in refusals.items():
        assert why in make(client, name).text, name
    assert 'value="BOB"' in make(client, "BOB").text
    assert not ann.bots.exists()


def test_a_sixth_bot_is_refused_even_from_an_old_page(ann):
    form = form_on(client_of(ann), "/bots/", "Make bot")
    for number in range(5):
        new_bot(ann, f"Robby {number}")
    assert "You have 5 bots" in form.send(name="One more").text
    assert ann.bots.count() == 5


def test_bots_and_tokens_share_an_hourly_limit_that_never_stops_a_revocation(ann, monkeypatch):
    monkeypatch.setattr(services, "NEW_TOKENS", Limit(1, "new bots and tokens"))
    client, bot = client_of(ann), new_bot(ann)
    for page in (make(client, "Second"), form_on(client, "/bots/", "New token").send()):
        assert (page.status_code, "Retry-After" in page) == (429, True)
        assert "Try again in 60 minutes" in page.text
    assert works(bot.secret)
    form_on(client, "/bots/", "Revoke").send()
    assert not works(bot.secret)


def test_only_an_account_can_own_a_bot(ann, client):
    assert client.get("/bots/").url == "/accounts/login/?next=/bots/"
    arrive(client)
    assert "You need an account" in client.post("/bots/", {"name": "Robby"}).text
    assert not Player.objects.exclude(owner=None).exists()
    with pytest.raises(RefusalError, match="takes an account"):
        services.make(new_bot(ann), "Child")


def test_a_pupil_makes_a_private_bot(ann):
    [pupil] = new_pupils(new_club(ann), "Mia")
    assert TOKEN.search(make(client_of(pupil.player), "Counter").text)
    assert Client().get("/players/Counter (bot)/").status_code == 403


def test_with_bots_off_the_page_says_so_and_only_takes_away(ann):
    client, bot = client_of(ann), new_bot(ann)
    stale = [form_on(client, "/bots/", button) for button in ("Make bot", "New token")]
    SiteSettings.objects.create(bots_allowed=False)
    for form in stale:
        page = form.send(name="Second", follow=True).text
        assert "turned bots off" in page
        assert "Make bot" not in page
    assert BotToken.objects.get().digest == key_digest(bot.secret)
    form_on(client, f"/bots/{bot.pk}/delete/", "Delete the bot").send()
    assert not ann.bots.exists()


def test_a_suspended_bot_shows_why_and_gets_no_new_token(ann):
    client, bot = client_of(ann), new_bot(ann)
    stale = form_on(client, "/bots/", "New token")
    suspend(bot, "Too slow")
    assert "Too slow" in stale.send(follow=True).text
    assert BotToken.objects.get().digest == key_digest(bot.secret)


def test_the_list_agrees_with_the_profile_in_few_statements(ann, charts):
    client, bot = client_of(ann), new_bot(ann)
    game = Game(bot)
    game.round("10S 9H 10D 8C", "stand")
    game.round("2S 10H 3D 8C", "stand")
    grade_waiting()
    event = Event(homework(), new_player("teacher"))
    type(event.tournament).objects.update(admits_bots=True)
    event.join(bot).finish(bot)
    for number in range(4):
        new_bot(ann, f"Idle {number}")
    with counted_statements() as statements:
        row, idle, *_ = client.get("/bots/").context["rows"]
    assert len(statements) <= 16
    assert (row.rounds, idle.rounds, idle.decisions.made) == (2, 0, 0)
    assert row.decisions == client.get(bot.get_absolute_url()).context["decisions"]
    assert row.decisions.made > 2
