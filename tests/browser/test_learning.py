from playwright.sync_api import expect

from tables.learning.lesson.scenes import scenes
from tests.browser.checks import assert_well_made
from tests.browser.tables import button, press
from tests.helpers.playing import Game, grade_waiting, new_player

LABELS = {"decline": "No insurance", "next": "Next hand"}


def test_a_newcomer_plays_the_lesson_on_a_small_phone_and_ends_at_a_table(server, visit):
    page = visit(f"{server.url}/learn/")
    page.set_viewport_size({"width": 320, "height": 568})
    assert_well_made(page)
    page.get_by_role("link", name="Start the lesson").click()
    press(page, "Hit")
    expect(page.locator("#coach")).to_contain_text("busts you")
    assert_well_made(page)
    for scene in scenes():
        expect(page.locator("#teaching")).to_have_text(scene.words)
        for part in (".dealer .cards", "#teaching", ".seat .hands", "#controls"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        if scene.way_on:
            control = button(page, LABELS.get(scene.way_on, scene.way_on.title()))
            expect(control).to_be_enabled()
            control.press("Enter")
    expect(page.locator("#bankroll")).to_have_text("$165")
    press(page, "Play now")
    expect(button(page, "Deal")).to_be_enabled()


def test_a_replay_of_a_full_table_shows_every_card_on_a_phone(server, visit, ann):
    others = [new_player(f"player{number}") for number in range(6)]
    game = Game(ann, *others).stack("10 J J J Q Q Q 9 9 K K K K 10 10 8")
    for player in (ann, *others):
        game.bet_boxes("100 pairs 10", player)
    address = game.run_to_the_end().live.record.get_absolute_url()
    grade_waiting()
    for width, height in ((360, 640), (740, 360)):
        page = visit(server.url + address, ann, width=width, height=height)
        page.keyboard.press("End")
        expect(page.locator(".outcome")).to_have_count(7)
        assert page.locator(".far .cards").first.bounding_box()["width"] > 30
        felt, name = (page.locator(part).bounding_box() for part in ("#felt", ".mine .plate"))
        assert name["y"] + name["height"] < felt["y"] + felt["height"]


def test_a_replay_goes_from_mistake_to_mistake_and_holds_long_names(start_server, visit, ann):
    game = Game(ann, new_player("W" * 20))
    wide = game.table.seats.get(number=1).player
    game.stack("2 10 9 3 K 7 2 10").bet().bet(player=wide).move("double").move("stand", wide)
    first = game.live.record
    game.stack("10 10 9 3 K 6 2 2 5").bet().bet(player=wide)
    game.move("hit").move("hit").move("stand").move("stand", wide)
    grade_waiting()
    url = start_server().url
    page = visit(f"{url}/rounds/{first.pk}/#mistake", ann, width=320)
    expect(page.locator("#caption")).to_contain_text("Hard 5 against 7: Hit")
    expect(page.locator(".seat.mine .card")).to_have_count(2)
    assert_well_made(page)

    page.goto(url + ann.plays.latest("id").round.get_absolute_url())
    for total in (13, 15):
        press(page, "Next mistake")
        expect(page.locator("#caption")).to_contain_text(f"Hard {total} against 6: Stand")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".seat.mine .total")).to_have_text("17")
    page.goto(f"{url}/rounds/{first.pk}/#mistake")
    page.keyboard.press("m")
    expect(page.locator("#caption")).to_contain_text("Hard 13 against 6: Stand")
