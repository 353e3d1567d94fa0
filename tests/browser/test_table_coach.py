import re

from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.tables import button, deal, open_table, press, type_command, unfold
from tests.helpers.playing import Game


def figure(page, name, where="#sitting"):
    return page.locator(f'{where} [data-figure="{name}"]')


def test_the_coach_speaks_after_each_round_and_leaving_shows_a_recap(server, visit, ann, bob):
    game = Game(ann).stack("4 6 3 K 10 10 10 10 10 A")
    page, watcher = open_table(visit, server, game), open_table(visit, server, game, bob)
    coach = page.locator("#coach")
    deal(page)
    press(page, "Stand")
    expect(page.locator("#result")).to_contain_text("Dealer busts with 26. You win.")
    expect(coach).to_contain_text(re.compile(r"won, but standing on 7 cost \$\d.*Hit: you can't"))
    expect(page.locator("#announcer")).to_contain_text("standing on 7")
    expect(watcher.locator(".outcome")).to_have_text("Win +$10")
    expect(watcher.locator("#coach")).to_be_empty()

    game.stack("10 10 9 K")
    deal(page, 50)
    expect(button(page, "Stand")).to_be_enabled()
    expect(coach).to_be_empty()
    press(page, "Stand")
    expect(coach).to_contain_text("Well played. The right play lost this time.")
    page.reload()
    expect(coach).to_contain_text("Well played.")
    for name, text in {"rounds": "2", "net": "−$40", "accuracy": "50%"}.items():
        expect(figure(page, name)).to_have_text(text)
    assert len(page.locator("#sitting polyline").get_attribute("points").split()) == 3

    press(page, "Leave")
    recap = page.get_by_role("region", name="Your sitting")
    expect(recap).to_be_focused()
    expect(figure(page, "cost", "#recap")).to_contain_text("$")
    expect(recap.get_by_role("link", name="Drill")).to_have_attribute(
        "href", re.compile("^/drill/")
    )
    assert_well_made(page)
    recap.get_by_role("link", name="7 against 10").click()
    expect(page).to_have_url(re.compile("/rounds/"))


def test_a_hint_lights_its_move_and_a_warning_asks_before_a_mistake(server, visit, ann):
    game = Game(ann).stack("4 10 3 K 2 2 9")
    page = open_table(visit, server, game)
    unfold(page, "Options")
    page.get_by_label("Coach").select_option("Warn me first")
    deal(page)
    press(page, "Hint")
    expect(page.locator("#hint")).to_contain_text("Hit You can't bust.")
    expect(page.locator(".lit:visible")).to_have_text("Hit")
    expect(page.locator(".advice")).to_be_hidden()
    press(page, "Why?")
    expect(page.locator(".advice li").first).to_contain_text(re.compile(r"Hit −0\.3"))
    assert_well_made(page)

    press(page, "Stand")
    expect(page.locator("#hint")).to_contain_text("Standing on 7 would cost")
    expect(button(page, "Hit instead")).to_be_enabled()
    assert_well_made(page)
    press(page, "Think again", "Stand", "Hit instead")
    expect(page.locator("#status")).to_have_text("Your turn: 9.")
    expect(page.locator("#hint")).to_be_hidden()
    press(page, "Stand", "Stand anyway")
    expect(page.locator("#coach")).not_to_be_empty()

    page.get_by_label("Coach").select_option("Off")
    game.stack("4 10 3 K")
    deal(page)
    press(page, "Stand")
    expect(figure(page, "rounds")).to_have_text("2")
    expect(page.locator("#coach")).to_be_empty()


def test_each_mistake_typed_while_a_warning_is_up_gets_its_own(server, visit, ann):
    page = open_table(visit, server, Game(ann).stack("10 9 3 8"))
    unfold(page, "Options")
    page.get_by_label("Coach").select_option("Warn me first")
    deal(page)
    press(page, "Stand")
    expect(button(page, "Stand anyway")).to_be_enabled()
    type_command(page, "q")
    expect(page.locator("#hint")).to_contain_text("Surrendering 13 would cost")
    press(page, "Surrender anyway")
    expect(page.locator("#coach")).to_contain_text("on average. Hit: it loses 32% of a bet")
