from playwright.sync_api import expect

from tables.accounts.models import Player
from tests.browser.tables import button, deal, my_cards, press
from tests.helpers.playing import PASSWORD, Game


def figure(page, label):
    """A figure of the dollar bankroll on the player's page."""
    panel = page.locator("section", has=page.get_by_role("heading", name="Dollars")).first
    return panel.locator("dt", has_text=label).first.locator("+ dd")


def test_a_new_player_plays_every_move_through_a_restart(server, visit):
    page = visit(server.url + "/accounts/signup/")
    page.get_by_label("Username").fill("Ann")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    press(page, "Sign up", "Play Vegas Strip")
    bankroll, result = page.locator("#bankroll"), page.locator("#result")
    expect(bankroll).to_have_text("$1000")
    game = Game.of(Player.objects.get())

    game.stack("8 10 8 9 3 K 10")
    deal(page, 20)
    press(page, "Split", "Double", "Stand")
    expect(result).to_contain_text("Bet $60 Won +$20 Balance $1020")

    game.stack("10 K 9 A")
    deal(page)
    press(page, "Insurance")
    expect(result).to_contain_text("Dealer has blackjack. Insurance pays $20.")

    game.stack("10 10 6 9")
    deal(page)
    press(page, "Surrender")
    expect(bankroll).to_have_text("$1010")

    game.stack("A 9 K 7")
    deal(page)
    expect(result).to_contain_text("Blackjack! You win.")

    game.stack("5 10 4 7 2 9")
    deal(page, 50)
    press(page, "Hit")
    expect(my_cards(page)).to_have_count(3)
    server.kill()
    expect(page.get_by_text("Offline")).to_be_visible()
    expect(button(page, "Hit")).to_be_disabled()
    server.start()
    expect(page.get_by_text("Offline")).to_be_hidden()
    press(page, "Hit")
    expect(my_cards(page)).to_have_count(4)
    page.goto(server.url)
    press(page, "Play Vegas Strip", "Stand")
    expect(bankroll).to_have_text("$1090")

    page.goto(server.url + "/players/ann/")
    page.locator("#bankrolls-fold > summary").click()
    figures = {
        "Balance": "$1090",
        "Hands played": "6",
        "Hands won": "3",
        "Hands pushed": "0",
        "Hands lost": "3",
        "Player blackjacks": "1",
        "Dealer blackjacks": "1",
    }
    for label, value in figures.items():
        expect(figure(page, label)).to_have_text(value)
