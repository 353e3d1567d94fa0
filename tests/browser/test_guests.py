from datetime import UTC, datetime

from playwright.sync_api import expect

from tables.accounts.models import Player
from tables.tournaments.models import Tournament
from tests.browser.checks import assert_well_made
from tests.browser.conftest import PLAIN_HOST
from tests.browser.test_tournaments import press, says
from tests.helpers.playing import PASSWORD, new_player
from tests.server import free_port
from tests.tournaments.playing import Event, homework, live


def test_a_guest_does_homework_on_three_devices_and_brings_it_to_an_account(server, visit, ann):
    event = Event(homework(hands=3), olga := new_player("olga"))
    Tournament.objects.update(deadline=datetime(2999, 5, 8, 6, 59, tzinfo=UTC))
    phone = visit(server.url + event.url, width=360, zone="America/Los_Angeles")
    says(phone, ".door", "7 May, 23:59 PDT")
    phone.get_by_label("Your name").fill("Mia")
    press(phone, "Join")
    press(phone, "Surrender")
    expect(phone.get_by_text("Closes Tue 7 May, 23:59 PDT")).to_be_in_viewport()

    for removed, where, text in (
        (True, ".door", "has removed you"),
        (False, "#warning", "back in"),
    ):
        event.organise("remove", entry_id=event.tournament.entries.get().pk, removed=removed)
        says(phone, where, text)

    phone.goto(f"{server.url}/accounts/guest/link/")
    assert_well_made(phone)
    laptop = visit(phone.locator("#link").input_value())
    press(laptop, "Go on here")
    press(laptop, "Return to Homework", "link")
    press(laptop, "Next hand")
    says(laptop, "#hand-number", "Hand 2")

    desk = visit(server.url + event.url, olga)
    press(desk, "Hand back to Mia", "link")
    assert_well_made(desk)
    tablet = visit(desk.locator("#link").input_value())
    press(tablet, "Go on here")
    says(tablet, "#hand-number", "Hand 2")

    press(tablet, "Log in", "link")
    says(tablet, ".handover", "The entry of Mia in Homework")
    assert_well_made(tablet)
    tablet.get_by_label("Username").fill("ann")
    tablet.get_by_label("Password").fill(PASSWORD)
    press(tablet, "Log in")
    says(tablet, "#hand-number", "Hand 2")
    assert Player.objects.get(tournament_entries__typed_name="Mia") == ann


def test_the_big_screen_says_that_it_may_sleep_only_where_it_cannot_stay_awake(start_server, visit):
    site = f"http://{PLAIN_HOST}:{(port := free_port())}"
    server = start_server(port=port, BLACKJACK_URL=site)
    event = Event(live(), olga := new_player("olga"))
    note = visit(f"{site}{event.url}screen/", olga).locator("#may-sleep")
    expect(note).to_be_visible()
    assert "over plain http" in note.inner_text()
    secure = visit(server.url, olga)
    secure.add_init_script("WakeLock.prototype.request = async () => (window.isAwake = true)")
    secure.goto(f"{server.url}{event.url}screen/")
    secure.wait_for_function("() => window.isAwake")
    expect(secure.locator("#may-sleep")).to_be_hidden()
