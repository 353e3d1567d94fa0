"""A guest outlasts their session, and can go on from another device."""

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client

from tables.accounts import services as accounts
from tables.accounts.models import GuestKey, Player
from tests.helpers.forms import form_on
from tests.helpers.guests import arrive
from tests.helpers.playing import PASSWORD

pytestmark = pytest.mark.django_db
OWN_LINK = "/accounts/guest/link/"


def keys_in(client):
    cookies = client.cookies.items()
    return [cookie for name, cookie in cookies if name.startswith("guest_") and cookie.value]


def reader(client):
    return client.get("/").context["user"]


def link_of(client):
    return client.get(OWN_LINK).context["link"]


def follow(link, client=None):
    client = client or Client()
    form_on(client, client.get(link).url, "Go on here").send()
    return client


def test_the_key_is_hidden_from_scripts_and_only_its_digest_is_stored(client):
    arrive(client)
    [key] = keys_in(client)
    assert (key["httponly"], key["samesite"], key["max-age"]) == (True, "Lax", 400 * 86400)
    stored = [GuestKey.objects.get().digest, Session.objects.get().get_decoded()]
    assert key.value not in str(stored)


def test_a_guest_outlasts_a_new_secret_key(client, settings):
    guest = arrive(client)
    settings.SECRET_KEY = "another machine's key " * 3
    assert reader(client) == get_user(client) == guest


def test_a_form_that_was_open_still_works_after_another_site_took_the_session():
    browser = Client(enforce_csrf_checks=True)
    guest = arrive(browser)
    forms = [form_on(browser, "/", button) for button in ("Play Casino", "Play Classic")]
    browser.cookies["sessionid"] = "a" * 32
    browser.cookies["guest_0123456789ab"] = "the other site's"
    answers = [form.send() for form in forms]
    assert [answer.status_code for answer in answers] == [302, 302]
    assert Player.objects.get() == guest
    assert "guest_0123456789ab" not in answers[0].cookies


def test_a_browser_that_keeps_only_the_session_is_given_one_key_however_often_it_asks(client):
    arrive(client)
    [key] = keys_in(client)
    for _ in range(3):
        del client.cookies[key.key]
        client.get("/")
    assert ([cookie.value for cookie in keys_in(client)], GuestKey.objects.count()) == (
        [key.value],
        1,
    )


def test_the_private_link_asks_first_and_then_works_on_both_devices(client):
    guest, phone = arrive(client), Client()
    assert f"Go on as <bdi>{guest}" in phone.get(link_of(client), follow=True).text
    assert reader(phone).is_anonymous
    follow(link_of(client), phone)
    Session.objects.all().delete()
    assert reader(phone) == reader(client) == guest


def test_a_new_link_stops_the_old_one_and_logs_other_devices_out(client):
    guest, old = arrive(client), link_of(client)
    stranger = follow(old)
    form_on(client, OWN_LINK, "Make a new link").send()
    assert reader(stranger).is_anonymous
    assert Client().get(old, follow=True).status_code == 404
    assert reader(client) == reader(follow(link_of(client))) == guest
    assert len(keys_in(client)) == 1


def test_a_device_that_forgets_its_guest_leaves_the_link_working(client):
    guest, link = arrive(client), link_of(client)
    form_on(client, OWN_LINK, "Forget me on this device").send()
    assert (reader(client).is_anonymous, keys_in(client)) == (True, [])
    assert reader(follow(link)) == guest


def test_opening_a_link_does_not_lose_the_guest_that_the_browser_was(client):
    phone = Client()
    first, second = arrive(client), arrive(phone)
    follow(link_of(phone), client)
    Session.objects.all().delete()
    assert reader(client) == second
    client.post("/accounts/logout/")
    assert reader(client) == first


def test_no_key_opens_the_account_that_its_guest_became(client):
    arrive(client)
    link = link_of(client)
    phone = follow(link)
    fields = {"username": "Sam", "password1": PASSWORD, "password2": PASSWORD}
    form_on(client, "/accounts/signup/", "Sign up").send(**fields)
    assert (reader(client).username, keys_in(client)) == ("Sam", [])
    assert reader(phone).is_anonymous
    assert Client().get(link, follow=True).status_code == 404


def test_a_suspended_guest_stays_out_without_their_session_and_is_back_once_restored(client):
    guest, link = arrive(client), link_of(client)
    accounts.suspend(guest, "Rude")
    del client.cookies["sessionid"]
    assert "Rude" in client.get("/").text
    assert reader(client).is_anonymous
    assert "Rude" in Client().get(link, follow=True).text
    accounts.restore(guest)
    assert reader(client) == guest


def test_back_does_not_lead_to_the_guest_that_a_shared_computer_has_forgotten(client):
    arrive(client)
    school = Client()
    question = school.get(link_of(client)).url
    form = form_on(school, question, "Go on here")
    form.send()
    school.post("/accounts/logout/")
    assert school.get(question).status_code == form.send(once="").status_code == 404


def test_a_page_about_one_guest_never_logs_in_as_another():
    first, second, school = Client(), Client(), Client()
    _, guest = arrive(first), arrive(second)
    stale = form_on(school, school.get(link_of(first)).url, "Go on here")
    school.get(link_of(second))
    assert f"Go on as <bdi>{guest}" in stale.send().text
    assert reader(school).is_anonymous


def test_unknown_sessions_log_nobody_in_and_leave_one_cookie_at_most(client):
    for session in ("short", "a" * 32, "b" * 32, "c" * 32):
        client.cookies["sessionid"] = session
        assert reader(client).is_anonymous
    assert [key.value for key in keys_in(client)] == ["a" * 32]
