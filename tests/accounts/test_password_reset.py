import re
import socket

import pytest

from tests.helpers.playing import new_player
from tests.server import wait_until

ASK = "/accounts/password_reset/"
NEW = {"new_password1": "another felt 22", "new_password2": "another felt 22"}


@pytest.fixture
def dan(db, settings):
    settings.MAIL_CONFIGURED = True
    return new_player("dan", email="dan@example.org")


def test_a_mailed_link_sets_a_password_once_and_lifts_a_lock(dan, client, mailoutbox):
    for _ in range(5):
        client.post("/accounts/login/", {"username": "dan", "password": "forgotten"})
    client.post(ASK, {"email": "DAN@example.org"})
    [link] = re.findall(r"http://testserver(/\S+/)", wait_until(lambda: mailoutbox)[0].body)
    assert "new password is set" in client.post(client.get(link).url, NEW, follow=True).text
    login = client.post("/accounts/login/", {"username": "dan", "password": "another felt 22"})
    assert login.status_code == 302
    assert "has been used" in client.get(link, follow=True).text


def test_the_link_points_at_the_public_origin(dan, client, mailoutbox, settings):
    settings.PUBLIC_ORIGINS = ["https://cards.example.org"]
    client.post(ASK, {"email": dan.email})
    assert "https://cards.example.org/accounts/reset/" in wait_until(lambda: mailoutbox)[0].body


def test_an_unknown_address_gets_the_same_answer_and_no_mail(dan, client, mailoutbox):
    known, unknown = (client.post(ASK, {"email": e}) for e in (dan.email, "no@example.org"))
    assert known.url == unknown.url
    assert [mail.to for mail in wait_until(lambda: mailoutbox)] == [[dan.email]]


def test_one_mailbox_gets_five_links_an_hour(dan, client, mailoutbox):
    statuses = [client.post(ASK, {"email": dan.email}).status_code for _ in range(6)]
    assert statuses == [302] * 5 + [429]
    assert wait_until(lambda: len(mailoutbox) == 5)


def test_a_mail_server_that_is_down_is_logged_and_breaks_no_page(dan, client, settings, caplog):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        assert "If nothing comes" in client.post(ASK, {"email": dan.email}, follow=True).text
        assert wait_until(lambda: "Failed to send password reset email" in caplog.text)


def test_the_answer_does_not_wait_for_a_mail_server_that_hangs(dan, client, settings, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        assert client.post(ASK, {"email": dan.email}).status_code == 302
        with silent.accept()[0]:
            assert "Failed to send" not in caplog.text
    assert wait_until(lambda: "Failed to send" in caplog.text)


def test_a_site_without_mail_says_whom_to_ask(dan, client, settings, mailoutbox):
    settings.MAIL_CONFIGURED = False
    assert "sends no mail" in client.get(ASK).text
    assert "sends no mail" in client.post(ASK, {"email": dan.email}).text
    assert not mailoutbox
