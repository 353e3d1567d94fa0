"""Waiting for a place, with no click after the first."""

from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.tables import button, deal, my_cards, open_table, press
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket


def fill(start_server, player):
    """A server with one place, and the socket of the player who has it."""
    code, server = Game(player).code, start_server(BLACKJACK_PLACES="1")
    return server, Socket(server, code, player).play("bet")


def test_visitors_wait_in_order_through_a_reload_and_are_seated_at_their_game(
    visit, start_server, ann
):
    server, playing = fill(start_server, ann)
    first, second = visit(server.url, width=360), visit(server.url)
    for number, page in enumerate([first, second], 1):
        press(page, "Play Casino")
        expect(page.get_by_role("heading", name="The site is full")).to_be_visible()
        expect(page.get_by_text(f"You are number {number} in line.")).to_be_visible()
    first.reload()
    assert_well_made(first)
    playing.send("leave")
    expect(button(first, "Deal")).to_be_enabled()
    expect(first.get_by_role("heading", name="Casino", exact=True)).to_be_visible()
    expect(second.get_by_text("You are number 1 in line.")).to_be_visible()
    press(first, "Leave")
    expect(button(second, "Deal")).to_be_enabled()


def test_a_bet_from_an_old_seat_is_placed_when_there_is_room(visit, start_server, ann, bob):
    game = Game(bob).stack("10S 10H 10D 9C")
    server, playing = fill(start_server, ann)
    page = open_table(visit, server, game)
    press(page, "Pairs, box 1", "Box 1")
    deal(page, 70)
    expect(page.get_by_role("dialog")).to_contain_text("You are number 1 in line.")
    page.keyboard.press("Enter")
    assert_well_made(page)
    playing.send("leave")
    expect(my_cards(page)).to_have_count(2)
    expect(page.get_by_role("dialog")).to_be_hidden()
    (box,) = game.view.seats
    assert (box.bet, box.side_staked) == (70, 10)


def test_a_watcher_is_seated_after_a_restart_unless_they_stop_waiting(
    visit, start_server, ann, bob, cat
):
    game = Game(ann)
    server = start_server(BLACKJACK_PLACES="1")
    Socket(server, game.code, ann).play("bet")
    patient, other = (open_table(visit, server, game, player) for player in (bob, cat))
    press(patient, "Sit down")
    expect(patient.get_by_role("dialog")).to_contain_text("You will be seated")
    press(other, "Sit down", "Stop waiting")
    server.kill()
    start_server(port=server.port)
    expect(button(patient, "Leave")).to_be_visible()
    expect(button(other, "Sit down")).to_be_enabled()
    assert game.live.sitter(cat.pk) is None
