from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client

from tables.accounts import services as accounts
from tests.helpers.playing import PASSWORD

NEW = {"new_password1": "another felt 22", "new_password2": "another felt 22"}


def log_in(name, password=PASSWORD, client=None, path="/accounts/login/", **meta):
    return (client or Client()).post(path, {"username": name, "password": password}, **meta)


def pass_minutes(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


def test_a_name_logs_in_in_any_case_goes_on_to_next_and_logs_out(ann, client):
    assert log_in("ANN", client=client, path="/accounts/login/?next=/rules/").url == "/rules/"
    assert client.get("/accounts/logout/").status_code == 405
    assert get_user(client) == ann
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_five_failures_lock_a_name_at_one_address_whatever_its_case(ann, bob, path):
    spellings = ["ann", "Ann", "ANN ", "ａnn", "aNn"]
    statuses = [log_in(name, "wrong", path=path).status_code for name in spellings]
    assert statuses == [200, 200, 200, 200, 429]
    assert "Try again in 5 minutes" in log_in("ann").text
    assert log_in("bob").status_code == 302
    assert log_in("ann", REMOTE_ADDR="192.0.2.9").status_code == 302


def test_the_lock_counts_down_and_trying_meanwhile_does_not_lengthen_it(ann):
    for browser in range(5):
        log_in("ann", "wrong", HTTP_USER_AGENT=str(browser))
    pass_minutes(4)
    locked = log_in("ann", "wrong")
    assert "Try again in 1 minute." in locked.text
    assert 0 < int(locked["Retry-After"]) <= 60
    pass_minutes(1)
    assert log_in("ann").status_code == 302


def test_a_login_clears_earlier_failures(ann):
    for _ in range(2):
        assert [log_in("Ann", "wrong").status_code for _ in range(4)] == [200] * 4
        assert log_in("ann").status_code == 302


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000, "nobody"], ids=["nul", "long", "unknown"])
def test_an_odd_name_just_fails(db, name):
    assert log_in(name).context["form"].errors


def test_only_the_right_password_learns_of_a_suspension(ann, client):
    accounts.suspend(ann)
    assert "suspended" not in log_in("ann", "wrong").text
    assert "This account is suspended" in log_in("ann", client=client).text
    assert get_user(client).is_anonymous


def test_changing_the_password_logs_out_every_other_device(ann, client):
    phone = Client()
    log_in("ann", client=phone)
    log_in("ann", client=client)
    client.post("/accounts/password_change/", {"old_password": PASSWORD, **NEW})
    assert get_user(client) == ann
    assert get_user(phone).is_anonymous
    assert log_in("ann").status_code == 200
    assert log_in("ann", NEW["new_password1"]).status_code == 302


def test_wrong_old_passwords_are_throttled_and_never_stored(ann, client):
    log_in("ann", client=client)
    form = {"old_password": "mistyped felt", **NEW}
    assert "That is not your password" in client.post("/accounts/password_change/", form).text
    statuses = [client.post("/accounts/password_change/", form).status_code for _ in range(4)]
    assert statuses == [200, 200, 200, 429]
    assert "felt" not in AccessAttempt.objects.get().post_data


def test_a_new_password_does_not_undo_a_suspension_that_came_meanwhile(ann):
    accounts.suspend(type(ann).objects.get())
    accounts.set_password(ann, "another felt 22")
    ann.refresh_from_db()
    assert not ann.is_active
