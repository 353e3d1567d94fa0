import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from cryptography.fernet import InvalidToken
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client

from tables.accounts.models import Player
from tables.common import submit_once
from tables.common.models import Submission
from tables.common.submit_once import Redirect
from tables.play.chat import services as chat
from tables.play.chat.models import ChatLine
from tests.common.admin.test_steps import NEW, dollars, step
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD, Game
from tests.server import ROOT, wait_until

PRIZE = {"amount": "100", "reason": "prize"}
ACCOUNT = {"username": "dan", "password1": PASSWORD, "password2": PASSWORD}


def test_every_post_form_in_every_template_carries_the_token():
    forms = [
        (path.name, form)
        for folder in ("templates", "tables")
        for path in (ROOT / folder).rglob("*.html")
        for form in re.findall(r"<form\b.*?</form>", path.read_text(), re.DOTALL)
        if re.search(r"method=.?post|csrf_token", form, re.IGNORECASE)
    ]
    assert len(forms) > 15
    # Logging out twice changes nothing, and a drill's answer names the question that it is for.
    # A form that is handed back has its token among its hidden fields.
    guarded = re.compile(r"common/(once|hidden_fields).html|'logout'|name=.(deal|turn)\b")
    lacking = [name for name, form in forms if not guarded.search(form)]
    assert lacking == []


def test_a_page_is_never_kept_for_back_to_show_stale(ann, client):
    client.force_login(ann)
    for path in ("/", "/tables/new/", "/players/ann/", "/leaderboard/"):
        assert "no-store" in client.get(path)["Cache-Control"], path


def test_each_admin_form_acts_once_and_its_second_send_shows_the_first_success(
    ann, bob, admin_client
):
    game = Game(ann)
    game.round("5S QH 6D 7C")
    chat.say(code=game.code, player_id=ann.pk, text="hello")
    for path, button, fields, success in [
        (step(dollars(bob), "adjust"), "Adjust balance", PRIZE, "to $1100"),
        ("/admin/tables/player/add/", "Create account", ACCOUNT, "dan can now log in"),
        (step(ChatLine.objects.get(), "delete"), "Remove line", {}, "is removed"),
        (step(game.table, "void"), "Void round", {}, "is void"),
        (step(game.table, "close"), "Close table", {}, "The table is closed"),
        (step(bob, "change"), "Save", {"is_private": "on"}, "changed successfully"),
        (step(bob, "delete"), "Delete account", {}, "The account is deleted"),
    ]:
        form, logged = form_on(admin_client, path, button), LogEntry.objects.count()
        assert all(success in form.send(follow=True, **fields).text for _ in range(2)), button
        assert LogEntry.objects.count() == logged + 1


def test_the_same_page_with_other_values_or_after_a_refusal_is_a_new_action(ann, admin_client):
    form = form_on(admin_client, step(dollars(ann), "adjust"), "Adjust balance")
    assert "only $1000" in form.send(amount="-1050", reason="slip").text
    form.send(**PRIZE)
    form.send(amount="-1050", reason="slip")
    assert dollars(ann).balance == 50


@pytest.mark.parametrize("first_answer_arrives", [True, False])
def test_signing_up_twice_logs_in_that_browser_and_no_other(db, first_answer_arrives):
    browser = Client(enforce_csrf_checks=True)
    form = form_on(browser, "/accounts/signup/", "Sign up")
    before = browser.cookies.output(header="")
    form.send(**ACCOUNT)
    if not first_answer_arrives:
        browser.cookies.clear()
        browser.cookies.load(before)
    assert form.send(**ACCOUNT).url == "/"
    assert get_user(browser) == Player.objects.get()
    form.client = Client()
    form.send(**ACCOUNT)
    assert get_user(form.client).is_anonymous


@pytest.mark.parametrize(
    ("path", "button", "fields"),
    [("/accounts/signup/", "Sign up", ACCOUNT), ("/", "Play now", {})],
)
def test_no_address_or_cookie_can_be_read_from_what_is_stored(db, client, path, button, fields):
    form = form_on(client, f"{path}?next=/rounds/1/?share=secret", button)
    first = form.send(**fields)
    stored = json.dumps(list(Submission.objects.values()), default=str)
    secrets = [
        first.url,
        *(cookie.value for cookie in first.cookies.values()),
        *form.values["once"],
    ]
    assert "sessionid" in first.cookies
    assert [secret for secret in secrets if secret and secret in stored] == []
    # Whoever has the database and the secret key still lacks the form's token.
    row = Submission.objects.get()
    with pytest.raises(InvalidToken):
        Redirect.decrypt(row.answer, row.key)
    again = form.send(**fields)
    assert (again.url, again.cookies.output()) == (first.url, first.cookies.output())


def test_changing_the_password_and_deleting_the_account_twice_both_succeed(ann, client):
    client.force_login(ann)
    for path, button, fields, success in [
        ("password_change", "Change password", {"old_password": PASSWORD, **NEW}, "is changed"),
        ("delete", "Delete my account", {"password": NEW["new_password1"]}, "is deleted"),
    ]:
        form = form_on(client, f"/accounts/{path}/", button)
        assert [success in form.send(follow=True, **fields).text for _ in range(2)] == [True] * 2


def test_a_send_that_broke_off_is_not_run_again(ann, admin_client, monkeypatch):
    monkeypatch.setattr("tables.accounts.personal_data.redraw", lambda player: 1 / 0)
    admin_client.raise_request_exception = False
    form = form_on(admin_client, step(dollars(ann), "adjust"), "Adjust balance")
    assert form.send(**PRIZE).status_code == 500
    assert "whether it went through" in form.send(follow=True, **PRIZE).text
    Submission.objects.update(is_finished=False, sent_at=F("sent_at") - timedelta(hours=23))
    submit_once.clear_old_submissions()
    assert "whether it went through" in form.send(follow=True, **PRIZE).text
    assert dollars(ann).balance == 1100
    Submission.objects.update(sent_at=F("sent_at") - timedelta(hours=2))
    submit_once.clear_old_submissions()
    assert not Submission.objects.exists()


def test_sends_that_race_act_once_though_the_first_hangs_up(start_server, ann, admin_client):
    servers = [start_server() for _ in range(2 if os.environ.get("REDIS_URL") else 1)]
    form = form_on(admin_client, step(dollars(ann), "adjust"), "Adjust balance")
    headers = {
        "Cookie": "; ".join(f"{name}={each.value}" for name, each in admin_client.cookies.items()),
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def send(server, amount):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        body = urlencode(form.values | PRIZE | {"amount": amount}, doseq=True)
        connection.request("POST", form.action, body, headers)
        return connection

    def answer(server, amount=100):
        response = send(server, amount).getresponse()
        return response.status, response.getheader("Location")

    success = (302, step(dollars(ann), "change"))
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(answer, servers * 4)) == {success}
    assert dollars(ann).balance == 1100

    impatient = send(servers[0], 7)
    wait_until(lambda: Submission.objects.count() == 2)
    impatient.close()
    assert answer(servers[-1], 7) == success
    assert dollars(ann).balance == 1107
