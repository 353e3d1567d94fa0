import re

from playwright.sync_api import expect

from tables.accounts.models import Player
from tables.engine.rules import STRIP
from tables.engine.variations import vary
from tables.play.models.tables import TableKind
from tests.browser.checks import assert_well_made
from tests.browser.tables import button, deal, open_table, press, unfold
from tests.helpers.playing import Game, new_player


def test_three_players_and_a_watcher_play_on_through_a_timeout_and_a_reconnect(
    start_server, visit, ann, bob, cat
):
    server = start_server(TEST_BET_SECONDS="300", TEST_DECISION_SECONDS="300")
    game = Game(ann, rules=vary(STRIP, ["blackjack_pays=6:5"]), kind=TableKind.PUBLIC)
    host, second = open_table(visit, server, game), visit(server.url, bob)
    link = host.get_by_label("Invite a friend").input_value()
    expect(second.locator("#public-tables")).to_contain_text("6 free seats")
    assert_well_made(second)
    second.get_by_role("link", name="Open").click()
    press(second, "Sit down")
    expect(second.locator("#bankroll")).to_have_text("1000 chips")
    third, watcher = visit(link, cat, width=360), visit(link, new_player("dan"))
    press(third, "Sit down")
    players = [host, second, third]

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
    expect(watcher.locator("#sitting")).to_be_hidden()
    expect(third.locator("#sitting")).not_to_have_attribute("hidden", "")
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
    expect(watcher.locator(".outcome")).to_have_text(["Win +20", "Loss −40", "Win +50"])

    watcher.get_by_label("Say something").fill("<i>nice</i> hand")
    watcher.keyboard.press("Enter")
    expect(host.get_by_role("log", name="Chat lines")).to_have_text("dan <i>nice</i> hand")
    expect(third.locator("#bubble")).to_have_text("dan <i>nice</i> hand")
    expect(third.locator(".lettering svg")).to_have_css("opacity", "0")
    host.get_by_label("Mute").check()
    expect(host.locator("#chat-lines")).to_be_hidden()

    # A double click on Remove bars nobody by itself, and bob is told why, also after a reload.
    button(host, "Remove bob").dblclick()
    host.get_by_label("Reason").fill("No stalling")
    assert len(game.live.sitters) == 3
    host.get_by_role("dialog").get_by_role("button", name="Remove").dblclick()
    for told in (f"“No stalling” You have {game.balance(bob)} chips.", "“No stalling”"):
        expect(second.locator("#farewell")).to_contain_text(told)
        expect(button(second, "Sit down")).to_be_hidden()
        second.reload()
    assert [sitter.name for sitter in game.live.sitters] == ["ann", "cat"]
    press(host, "Let back bob")
    expect(button(second, "Sit down")).to_be_enabled()
    expect(second.locator("#farewell")).to_contain_text("let you back")

    # The host turns hints off and leaves, so cat becomes host and plays on.
    unfold(host, "Options")
    host.get_by_label("Allow hints").uncheck()
    expect(third.locator("#told")).to_contain_text("turned hints off")
    press(host, "Leave")
    expect(third.locator("#told")).to_contain_text("You are now the host")
    third.reload()
    expect(third.locator("#told")).to_contain_text(re.compile("now the host, because.*hints off"))
    game.stack("10 10 9 9")
    deal(third)
    press(third, "Stand")
    expect(third.locator("#bankroll")).to_have_text("1110 chips")
    expect(third.locator("#told")).to_be_hidden()


def test_a_guest_fills_the_table_with_computer_players_and_is_shown_how_to_sign_up(server, visit):
    page = visit(server.url, width=390)
    press(page, "Play now")
    expect(button(page, "Deal")).to_be_enabled()
    sign_up = page.get_by_role("link", name="Sign up to keep")
    expect(sign_up).to_be_in_viewport()
    expect(sign_up).to_have_attribute("href", re.compile("/accounts/signup/.next=/tables/"))

    unfold(page, "Help")
    expect(page.locator("#help > :first-child")).to_contain_text("closer to 21 than the dealer")
    expect(page.locator("#help").get_by_role("img", name="king of spades")).to_be_visible()
    computers = page.locator(".plate", has_text="Computer")
    press(page, "Add a computer player")
    expect(computers).to_have_count(1)
    press(page, "Fill all")
    expect(computers).to_have_count(6)
    assert_well_made(page)
    page.locator("#people").get_by_role("button", name="Remove").first.click()
    expect(computers).to_have_count(5)

    Game.of(Player.objects.get()).stack("10 10 10 10 10 10 K 9 9 9 9 9 9 8")
    deal(page)
    press(page, "Stand")
    expect(page.locator(".outcome")).to_have_count(6)
    unfold(page)
    press(page, "Remove all computer players")
    expect(page.locator("#people li")).to_have_count(1)
