"""A host lets a bot sit, and sends it off."""

from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.tables import open_table
from tests.helpers.bots import new_bot
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket


def test_a_host_allows_a_bot_which_is_marked_until_it_is_sent_off(server, charts, visit, ann, bob):
    game = Game(ann)
    bot = Socket(server, game.code, new_bot(bob, "A name that will be cut"))
    assert "Allow bots" in bot.refused("sit")
    page = open_table(visit, server, game)
    page.get_by_label("Allow bots").check()
    expect(page.locator("#bots-welcome")).to_contain_text(game.code)
    bot.until(lambda table: table["bots"]).send("sit")
    expect(page.locator(".plate .bot")).to_be_visible()
    expect(page.locator("#people li .muted").last).to_have_text("bot")
    assert_well_made(page)
    page.get_by_label("Allow bots").uncheck()
    assert bot.expect("farewell")["reason"] == "no_bots"
    expect(page.locator("#people li")).to_have_count(1)
