"""Verify, for shoes dealt under the rules of real casinos and shared with computer players."""

from playwright.sync_api import expect

from tables.engine.rules import LONDON, ShufflePoint
from tests.browser.tables import open_table, press
from tests.helpers.playing import Game, with_chart
from tests.helpers.sockets import Socket


def play_round(page, player):
    """Bet in the browser, which sends the seed, and stand or decline in another tab."""
    before = player.sync().table["round"]
    press(page, "Deal")
    player.until(lambda table: table["round"] != before)
    while player.table["phase"] != "betting":
        player.play("stand" if "stand" in player.you["commands"] else "decline")
    expect(page.locator("#review")).to_have_attribute("href", f"/rounds/{player.table['round']}/")


def expect_verified(page, server, shoe):
    page.goto(server.url + shoe.get_absolute_url())
    press(page, "Verify")
    expect(page.locator("#verdict h2")).to_have_text("Verified in your browser")
    expect(page.locator("#verdict .held")).to_have_count(6)


def test_shoes_verify_with_no_hole_card_computer_players_and_a_shuffle_every_round(
    server, visit, ann
):
    with_chart(LONDON)
    game = Game(ann, rules=LONDON)
    page, player, shoe = (
        open_table(visit, server, game),
        Socket(server, game.code, ann),
        game.live.shoe,
    )
    press(page, "Fill all")
    player.until(lambda table: len(table["places"]) == 7)
    play_round(page, player)
    player.send("clear_computers").until(lambda table: not table["places"][1]["computer"])
    play_round(page, player)
    player.play("shuffle")
    expect_verified(page, server, shoe)

    game = Game(ann, rules=LONDON.adjusted(shuffle_point=ShufflePoint.EVERY_ROUND))
    page, player = open_table(visit, server, game), Socket(server, game.code, ann)
    play_round(page, player)
    second = game.live.shoe
    play_round(page, player)
    expect_verified(page, server, second)
