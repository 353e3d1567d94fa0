from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.test_tournaments import press, says
from tests.helpers.playing import new_player
from tests.tournaments.bots import admitting, connect, entered, play_out
from tests.tournaments.playing import Event, homework


def test_homeworks_big_screen_follows_bots_from_the_door_to_the_podium(server, visit):
    olga, ann = new_player("olga"), new_player("ann")
    work = Event(admitting(homework()), olga)
    screen = visit(f"{server.url}{work.url}screen/", olga)
    expect(screen.locator("#with-bots")).to_contain_text(work.code)
    first, _ = entered(work, ann), entered(work, ann, "Wide Wide Wide Old Idler")
    play_out(connect(server, work.code, first), "surrender")
    says(screen, "#hand-count", "1 of 2 finished")
    lines = ["Robby bot 1 of 2 right", "Idler bot 0 of 2 played"]
    expect(screen.locator("#leaders li")).to_contain_text(lines, use_inner_text=True)
    assert_well_made(screen)
    screen.set_viewport_size({"width": 360, "height": 640})
    assert screen.locator(".who").last.evaluate("name => name.scrollWidth <= name.clientWidth")
    press(screen, "Podium")
    expect(screen.locator("#podium .place-1")).to_be_visible()
    press(screen, "Standings")
    desk = visit(f"{server.url}{work.url}end/", olga)
    desk.locator("main form button").click()
    says(screen, "#hand-count", "Final standings")
    expect(screen.locator("#podium .place-1")).to_be_visible()
    says(screen, "#podium", "Robby (bot)")
