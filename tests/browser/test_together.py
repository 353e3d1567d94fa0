import re

from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.tables import button, deal, press
from tests.playing import Game, new_player


def test_three_players_and_a_watcher_play_on_through_a_timeout_and_a_reconnect(
    start_server, visit, ann, bob, cat
):
    server = start_server(TEST_BET_SECONDS="300", TEST_DECISION_SECONDS="300")
    host, second = visit(server.url, ann), visit(server.url, bob)
    press(host, "New table")
    host.get_by_label("Blackjack pays").select_option("6 to 5")
    expect(host.locator("#edge")).to_contain_text("House edge 1.69%")
    assert_well_made(host)
    press(host, "Open the table")
    link = host.get_by_label("Invite a friend").input_value()
    expect(second.locator("#public-tables")).to_contain_text("6 free seats")
    assert_well_made(second)
    second.get_by_role("link", name="Open").click()
    press(second, "Sit down")
    expect(second.locator("#bankroll")).to_have_text("1000 chips")
    third, watcher = visit(link, cat, width=360), visit(link, new_player("dan"))
    press(third, "Sit down")
    players, game = [host, second, third], Game.of(ann)

    # A bet that someone is typing outlasts the others' frames.
    game.stack("10 9 A 10 10 7 K 8 5")
    second.get_by_label("Bet", exact=True).fill("4")
    deal(host, 20)
    deal(third, 50)
    expect(watcher.locator(".spot .stake")).to_have_text(["20", "50"])
    expect(second.locator(".spot .stake")).to_have_count(2)
    expect(second.get_by_role("timer")).to_be_visible()
    second.keyboard.type("0\n")
    expect(watcher.locator("#status")).to_have_text("Waiting for ann.")
    expect(button(second, "Hit")).to_be_disabled()
    for page in (third, watcher):
        assert_well_made(page)
    press(host, "Stand")
    press(second, "Hit")
    for page, balance in zip(players, (1020, 1040, 1060), strict=True):
        expect(page.locator("#bankroll")).to_have_text(f"{balance} chips")

    # bob's time runs out, and cat misses all of it.
    game.stack("10 10 10 10 9 2 J 7")
    for page in players:
        deal(page)
    expect(button(host, "Stand")).to_be_enabled()
    third.context.set_offline(True)
    expect(third.get_by_text("Offline")).to_be_visible()
    press(host, "Stand")
    expect(second).to_have_title(re.compile("Your turn"))
    game.bring_the_deadline()
    expect(watcher.locator("#status")).to_have_text("Waiting for cat.")
    expect(second.locator("#warning")).to_contain_text("Time ran out")
    third.context.set_offline(False)
    press(third, "Stand")
    expect(watcher.locator(".outcome")).to_have_text(["Win", "Loss", "Win"])

    watcher.get_by_label("Say something").fill("<i>nice</i> hand")
    watcher.keyboard.press("Enter")
    expect(host.get_by_role("log", name="Chat lines")).to_have_text("dan <i>nice</i> hand")
    expect(third.locator("#bubble")).to_have_text("dan <i>nice</i> hand")
    host.get_by_label("Mute").check()
    expect(host.locator("#chat-lines")).to_be_hidden()

    # The host removes bob and leaves, so cat becomes host and plays on.
    host.get_by_label("Remove a player").select_option("bob")
    press(host, "Remove")
    expect(second.locator("#farewell")).to_contain_text("The host removed you")
    game.stack("10 10 9 9")
    deal(third)
    press(host, "Leave")
    press(third, "Stand")
    expect(button(third, "Shuffle")).to_be_enabled()
    expect(third.locator("#bankroll")).to_have_text("1110 chips")
