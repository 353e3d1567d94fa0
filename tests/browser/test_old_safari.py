"""Every job can be done in Safari 15.4, since an old tablet in a school gets no newer one."""

import re

from playwright.sync_api import expect

from tables.coach.systems import HI_LO
from tables.engine.rules import STRIP
from tests.browser.checks import assert_well_made
from tests.browser.old_safari import as_old_safari
from tests.browser.tables import button, deal, open_table, press
from tests.browser.test_counting import start
from tests.browser.test_layout import HANDS, look
from tests.browser.test_slow_scripts import scripts_held_back
from tests.helpers.playing import Game, new_player
from tests.learning.counters import cache_strategy
from tests.server import ROOT
from tests.tournaments.playing import Event, live

TOO_NEW = {
    "html": r"popover|<search\b|\bcommandfor\b|<details[^>]* name=",
    "js": r"[pP]opover|beforetoggle|AbortSignal\.|FormData\([^)]*,|\(\?<[=!]|\.(toSorted|toSpliced"
    r"|toReversed|checkVisibility|groupBy|withResolvers|randomUUID|canParse|requestSubmit)\(",
    "css": r"popover|subgrid|light-dark|@starting-style|@scope|@media[^{]*[<>]|^\s*&",
}


def test_no_page_script_or_style_sheet_names_what_it_lacks():
    found = [
        (path.name, match[0])
        for kind, pattern in TOO_NEW.items()
        for path in (ROOT / ("templates" if kind == "html" else "tables")).rglob(f"*.{kind}")
        for match in re.finditer(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert found == []


def assert_opens_and_closes(page, name, selector):
    panel, switch = page.locator(selector), button(page, name)
    for close in (switch.tap, page.locator("#status").tap, lambda: page.keyboard.press("Escape")):
        expect(panel).to_be_hidden()
        switch.tap()
        expect(switch).to_have_attribute("aria-expanded", "true")
        panel.click(position={"x": 8, "y": 8})
        expect(panel).to_be_in_viewport(ratio=0.99)
        close()
        expect(switch).to_have_attribute("aria-expanded", "false")
    expect(panel).to_be_hidden()


def test_a_round_with_its_drawer_menu_hint_and_coach_outlasts_a_lost_connection(server, visit, ann):
    game = Game(ann).stack("4 10 3 K")
    page = as_old_safari(open_table(visit, server, game, width=360, touch=True))
    deal(page)
    press(page, "Hint")
    for name, selector in (("More", "#side"), ("Menu", "#site-menu"), ("Why?", "#why")):
        assert_opens_and_closes(page, name, selector)

    press(page, "Why?")
    button(page, "More").press("Enter")
    expect(page.locator("#why")).to_be_hidden()
    expect(page.locator("#side")).to_be_focused()
    assert_well_made(page)
    page.keyboard.press("Escape")
    expect(button(page, "More")).to_be_focused()

    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    press(page, "Why?")
    expect(button(page, "Stand")).to_be_enabled()
    page.keyboard.press("s")
    expect(page.locator("#coach")).not_to_be_empty()
    expect(page.locator("#why")).to_be_hidden()
    look(page, {}, *HANDS, "#coach")


def test_a_tournaments_drawer_and_menu_open_even_before_the_scripts_come(server, visit, ann):
    address = server.url + Event(live(), new_player("olga"), ann).url
    page = visit(server.url, ann, width=360, touch=True)
    with scripts_held_back(page, address):
        for name, selector in (("More", "#side"), ("Menu", "#site-menu")):
            press(page, name)
            expect(page.locator(selector)).to_be_visible()
            press(page, name)
    assert_opens_and_closes(as_old_safari(page), "More", "#side")


def test_a_counting_drill_gets_the_answer_that_was_pressed(server, visit):
    cache_strategy(STRIP, HI_LO)
    page = as_old_safari(visit(f"{server.url}/counting/"))
    start(page, "Card tags")
    page.locator("#answer button").first.click()
    expect(page.locator("#announcer")).to_contain_text(re.compile("Right|Not quite"))
