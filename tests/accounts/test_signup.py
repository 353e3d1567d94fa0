from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from tables.accounts.models import Player, SiteSettings
from tables.bank.models import LedgerEntry
from tables.common import hourly_limits
from tables.common.models import Allowance
from tests.helpers.playing import PASSWORD

pytestmark = pytest.mark.django_db
OPENING = {"credits": 500, "dollars": 1000}


def sign_up(name, client=None, address="127.0.0.1", **fields):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return (client or Client()).post("/accounts/signup/", form, REMOTE_ADDR=address)


def balances(name):
    return dict(Player.objects.get(username=name).bankrolls.values_list("currency", "balance"))


def test_signing_up_logs_in_with_both_bankrolls_and_their_ledger(client):
    assert sign_up("Dan", client).url == "/"
    assert get_user(client).username == "Dan"
    assert balances("Dan") == OPENING
    assert sorted(LedgerEntry.objects.values_list("amount", flat=True)) == [500, 1000]


def test_an_administrator_made_on_the_command_line_has_bankrolls():
    call_command("createsuperuser", "--noinput", "--username", "boss", verbosity=0)
    assert balances("boss") == OPENING


def test_a_player_loaded_from_a_dump_gets_no_second_bankrolls():
    Player(username="old").save_base(raw=True)
    assert balances("old") == {}


def test_an_invited_friend_goes_from_login_through_sign_up_to_the_table(client):
    link = "/accounts/signup/?next=/tables/abc/"
    assert link in client.get("/accounts/login/?next=/tables/abc/").text
    page = client.get(link).text
    assert 'name="next" value="/tables/abc/"' in page
    assert "/accounts/login/?next=/tables/abc/" in page
    assert sign_up("dan", next="/tables/abc/").url == "/tables/abc/"


def test_next_never_leads_off_the_site():
    assert sign_up("dan", next="https://elsewhere.example/").url == "/"


@pytest.mark.parametrize("name", ["ann", "ANN", " Ann ", "ａｎｎ"])
def test_a_name_is_taken_in_any_letter_case(ann, name):
    assert sign_up(name).text.count("That name is taken") == 1
    assert Player.objects.count() == 1


@pytest.mark.parametrize("name", ["", "a/b", "=1+1", "..", "<b>", "x" * 31, "'a", "a\0", "a😀"])
def test_a_name_that_would_not_fit_in_a_link_is_refused(name):
    assert "username" in sign_up(name).context["form"].errors
    assert not Player.objects.exists()


def test_a_name_taken_during_the_hashing_is_refused_and_costs_no_allowance(monkeypatch):
    hash_password = Player.set_password

    def overtaken(player, password):
        Player.objects.create(username="DAN")
        hash_password(player, password)

    monkeypatch.setattr(Player, "set_password", overtaken)
    assert "That name is taken" in sign_up("dan").text
    assert [player.username for player in Player.objects.all()] == ["DAN"]
    assert not Allowance.objects.exists()


@pytest.mark.parametrize(
    ("sent", "stored"), [("Asia/Calcutta", "Asia/Calcutta"), ("../x\0", "UTC"), ("", "UTC")]
)
def test_the_browsers_time_zone_is_kept_if_it_is_one(sent, stored):
    sign_up("dan", time_zone=sent)
    assert Player.objects.get().time_zone == stored


def test_a_classroom_signs_up_from_one_address_until_the_limit_and_again_next_hour():
    assert all(sign_up(f"pupil{n}").status_code == 302 for n in range(35))
    assert Allowance.objects.get().used == 35
    Allowance.objects.update(used=hourly_limits.SIGNUPS.most - 1)
    assert sign_up("last").status_code == 302
    refusal = sign_up("late")
    assert refusal.status_code == 429
    assert "200 sign-ups from one network address in an hour" in refusal.text
    assert "Try again in 60 minutes" in refusal.text
    assert sign_up("elsewhere", address="192.0.2.9").status_code == 302
    Allowance.objects.update(renews_at=timezone.now() - timedelta(seconds=1))
    assert sign_up("late").status_code == 302


def test_one_ipv6_network_counts_as_one_address():
    network = hourly_limits.network_of
    assert network("2001:db8::1") == network("2001:db8::f:2") != network("2001:db8:0:1::1")
    assert network("::ffff:192.0.2.1") == network("192.0.2.1") != network("::ffff:192.0.2.2")


def test_a_private_site_explains_itself_and_makes_no_account(client):
    assert "Create an account" in client.get("/accounts/login/").text
    SiteSettings.objects.create(signups_open=False)
    assert "Sign-ups are closed" in client.get("/accounts/signup/").text
    assert "Create an account" not in client.get("/accounts/login/").text
    assert sign_up("dan").status_code == 403
    assert not Player.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_no_password_is_hashed_inside_a_transaction(client, monkeypatch):
    encode, in_transaction = MD5PasswordHasher.encode, []

    def watched(*args):
        in_transaction.append(connection.in_atomic_block)
        return encode(*args)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    sign_up("dan", client)
    new = {"new_password1": "another felt 22", "new_password2": "another felt 22"}
    client.post("/accounts/password_change/", {"old_password": PASSWORD, **new})
    client.post("/accounts/delete/", {"password": "another felt 22"})
    assert not Player.objects.exists()
    assert in_transaction == [False] * 4


def test_of_many_visitors_racing_for_one_name_exactly_one_gets_it(transactional_db):
    def race(name):
        try:
            return sign_up(name).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        statuses = pool.map(race, ["dan", "Dan", "DAN", "dAn", "daN", "dan"])
    assert sorted(statuses) == [200] * 5 + [302]
    assert (Player.objects.count(), Allowance.objects.get().used) == (1, 1)


@pytest.mark.parametrize("address", ["start", "a\nb", "lobby", "/x\r\nSet-Cookie: a=b"])
def test_no_next_breaks_sign_up_for_someone_logged_in_or_reaches_the_log(
    ann, client, caplog, address
):
    client.force_login(ann)
    response = client.get("/accounts/signup/", {"next": address})
    assert (response.status_code, "\n" in response.url) == (302, False)
    assert address not in caplog.text


def test_a_refused_name_keeps_the_passwords_but_a_refused_password_is_not_sent_back(ann):
    assert sign_up("ann").text.count(f'value="{PASSWORD}"') == 2
    assert PASSWORD not in sign_up("ann", password2="another").text
