from playwright.sync_api import expect

from tables.accounts.models import Player
from tables.play.models.tables import Table
from tests.browser.checks import assert_well_made
from tests.browser.tables import button, deal, press
from tests.helpers.playing import PASSWORD, Game


def test_a_visitor_plays_at_once_invites_a_friend_and_signs_up_in_mid_round(server, visit):
    page = visit(server.url, width=360)
    # The browser drops its first request when the second press comes.
    button(page, "Play now").evaluate("it => { it.click(); setTimeout(() => it.click(), 10); }")
    expect(page.locator("#bankroll")).to_have_text("$1000")
    guest, link = Player.objects.get(), page.url
    assert Table.objects.count() == 1
    game = Game.of(guest).stack("10 9 10 8 10 9 10 8")
    deal(page)
    press(page, "Stand")
    expect(page.locator("#bankroll")).to_have_text("$1010")
    page.go_back()
    expect(page.get_by_text("is still yours. You have $1010")).to_be_visible()
    assert_well_made(page)
    press(page, "Play now")
    deal(page)
    expect(button(page, "Stand")).to_be_enabled()

    other_tab = page.context.new_page()
    other_tab.goto(server.url + "/accounts/signup/")
    other_tab.get_by_label("Username").fill("Mary O’Brien")
    other_tab.get_by_label("Password", exact=True).fill(PASSWORD)
    other_tab.get_by_label("Password confirmation").fill(PASSWORD)
    press(other_tab, "Sign up")
    expect(other_tab.get_by_text("Your Vegas Strip round is waiting for you")).to_be_visible()
    expect(page.locator(".seat.mine")).to_contain_text("Mary O'Brien")
    expect(page.get_by_text("Offline")).to_be_hidden()
    press(page, "Stand")
    expect(page.locator("#bankroll")).to_have_text("$1020")

    friend = visit(link, width=360)
    expect(friend.get_by_role("heading", level=1)).to_have_text("Mary O'Brien is playing blackjack")
    assert_well_made(friend)
    press(friend, "Sit down")
    expect(friend.locator("#bankroll")).to_have_text("$1000")
    assert [seat.player.is_guest for seat in game.table.seats.order_by("number")] == [False, True]
