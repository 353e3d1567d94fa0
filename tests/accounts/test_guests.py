import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from tables.accounts import services as accounts
from tables.accounts.models import Player, SiteSettings
from tables.common import hourly_limits
from tables.engine.rules import CASINO, MAX_SEATS, STRIP
from tables.play.models.tables import Table
from tables.play.services import closing
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD, Game, new_player

pytestmark = pytest.mark.django_db
SAM = {"username": "Sam", "password1": PASSWORD, "password2": PASSWORD}


def arrive(client):
    form_on(client, "/", "Play now").send()
    return get_user(client)


def invited(client, game, button):
    return form_on(client, client.get(game.table.get_absolute_url()).url, button)


@pytest.mark.parametrize(("button", "rules"), [("Play now", STRIP), ("Play Casino", CASINO)])
def test_one_press_seats_a_visitor_as_one_guest_however_often_it_is_sent(button, rules):
    browser = Client(enforce_csrf_checks=True)
    form = form_on(browser, "/", button)
    first, second = form.send().url, form.send().url
    guest, table = Player.objects.get(), Table.objects.get()
    assert first == second == table.get_absolute_url()
    assert (guest.is_guest, guest.seats.get().table.rules) == (True, rules)
    assert re.fullmatch(r"Guest \d{4}", guest.username)
    assert get_user(browser) == guest


def test_no_get_makes_a_guest(client, ann):
    table = Game(ann).table.get_absolute_url()
    for path in ("/", "/play/?now&guest", table, f"{table}join/", "/accounts/guest/?next=/"):
        assert client.get(path, follow=True).status_code == 200
    assert Player.objects.get() == ann


def test_an_invitation_says_who_plays_what_and_seats_a_guest(client, ann, bob):
    game = Game(ann, bob, rules=CASINO)
    page = client.get(game.table.get_absolute_url(), follow=True).text
    assert "<title>ann is playing blackjack" in page
    assert "Casino rules" in page
    assert "<bdi>ann</bdi>, <bdi>bob</bdi>" in page
    assert "5 seats are free" in page
    assert invited(client, game, "Sit down").send().url == game.table.get_absolute_url()
    assert get_user(client).seats.get().table == game.table


def test_an_invitation_to_a_full_table_lets_a_guest_watch(client):
    game = Game(*(new_player(f"player{number}") for number in range(MAX_SEATS)))
    assert invited(client, game, "Watch").send(follow=True).request["PATH_INFO"] == (
        game.table.get_absolute_url()
    )
    assert (get_user(client).is_guest, get_user(client).seats.count()) == (True, 0)


def test_an_invitation_whose_table_has_since_closed_makes_no_guest(client, ann):
    game = Game(ann)
    form = invited(client, game, "Sit down")
    closing.close_table(game.code)
    assert "That table is not open" in form.send(follow=True).text
    assert Player.objects.get() == ann


def test_a_visitor_can_go_on_as_a_guest_but_only_within_the_site(client):
    form = form_on(client, client.get("/tables/new/").url, "Continue as a guest")
    assert form.send().url == "/tables/new/"
    assert form.send(next="https://example.org/").url == "/"
    assert Player.objects.get().is_guest


@pytest.mark.parametrize("switch", ["signups_open", "guests_allowed"])
def test_a_site_that_admits_no_guests_asks_for_a_login_and_then_seats(client, ann, switch):
    game, form = Game(ann), form_on(client, "/", "Play now")
    invitation = invited(client, game, "Sit down")
    SiteSettings.objects.create(**{switch: False})
    assert "Sit down" not in invitation.send(follow=True).text
    client.post("/accounts/guest/")
    login = form.send().url
    assert Player.objects.get() == ann
    page = client.post(login, {"username": "ann", "password": PASSWORD}, follow=True)
    assert page.request["PATH_INFO"] == game.table.get_absolute_url()


def test_guests_count_against_their_addresss_limit(monkeypatch):
    monkeypatch.setattr(hourly_limits, "SIGNUPS", hourly_limits.SIGNUPS._replace(most=2))
    pages = [form_on(Client(), "/", "Play now").send(follow=True).text for _ in range(3)]
    assert ["This site allows 2" in page for page in pages] == [False, False, True]
    assert Player.objects.count() == 2


def test_a_suspended_guest_is_told_so_and_is_not_made_anew(client):
    accounts.suspend(arrive(client), "Rude")
    assert "Rude" in client.get("/").text
    assert "Rude" in form_on(client, "/", "Play now").send(follow=True).text
    assert Player.objects.count() == 1


def test_signing_up_keeps_a_guests_money_history_and_seat(client):
    guest = arrive(client)
    Game(guest, rules=CASINO).round("10S 9H 10D 8C", "stand")
    seats = set(guest.seats.all())
    form_on(client, "/accounts/signup/", "Sign up").send(**SAM)
    sam = get_user(client)
    assert (sam.pk, sam.username, sam.is_guest) == (guest.pk, "Sam", False)
    assert (set(sam.seats.all()), sam.plays.get().balance) == (seats, 1010)
    assert Client().post("/accounts/login/", {"username": "sam", "password": PASSWORD}).url == "/"


def test_a_guest_who_logs_in_is_told_first_what_stays_behind(client, ann):
    guest = arrive(client)
    Game(guest, rules=CASINO).round("10S 9H 10D 8C", "stand")
    assert "$1010, with the history and grades of 1 hand" in client.get("/accounts/login/").text
    form_on(client, "/accounts/login/", "Log in").send(username="ann", password=PASSWORD)
    assert (get_user(client), guest.seats.count()) == (ann, 0)


def test_the_admin_lists_guests_apart(client, admin_client):
    name = arrive(client).username
    assert name not in admin_client.get("/admin/tables/player/").text
    assert name in admin_client.get("/admin/tables/player/?standing=guests").text


def test_someone_who_asked_to_log_in_is_offered_nothing_else(client):
    for address in ("/rules/", "/accounts/settings/", "/tournaments/new/", "/nowhere/"):
        assert "as a guest" not in client.get("/accounts/login/", {"next": address}).text
