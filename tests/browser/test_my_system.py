"""Entering a system once, and meeting it on the chart and at a table."""

import pytest
from playwright.sync_api import expect

from tables.coach.systems import HI_LO, HI_OPT_I, KO
from tables.engine.rules import STRIP
from tables.strategy.charts import INDICES
from tests.browser.checks import assert_well_made
from tests.browser.tables import deal, open_table, press, unfold
from tests.helpers.playing import Game
from tests.solved import indices_for


@pytest.fixture(autouse=True)
def solved(server, charts):
    for system in (HI_LO, HI_OPT_I, KO):
        INDICES.store(indices_for(STRIP, system))


def test_a_visitor_types_tags_a_ramp_and_an_index_on_a_phone(server, visit):
    page = visit(f"{server.url}/strategy/", width=360, height=640, touch=True)
    page.get_by_role("link", name="Your own").click()
    expect(page.get_by_label("Your tags")).to_be_hidden()
    page.get_by_label("Count", exact=True).select_option("Your own tags")
    page.get_by_label("Your tags").fill("-1 1 1 1 1 1 1 0 0 -1")
    press(page, "Use this count")
    expect(page.get_by_role("heading", name="KO In use")).to_be_visible()
    page.get_by_label("Your ramp").fill("-5:1, -4:2, 2:5x2")
    press(page, "Save the ramp")
    expect(page.locator("#ramp")).to_contain_text("$50 × 2")
    page.get_by_role("textbox", name="Insurance").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Computed: +2")).to_be_visible()
    assert_well_made(page)
    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("KO deviations: Vegas Strip")
    expect(page.get_by_text("Take insurance at +4 or above")).to_be_visible()
    assert_well_made(page)


def test_a_player_changes_their_count_from_the_table(server, visit, ann):
    page = open_table(visit, server, Game(ann).stack("7 A 5 9"))
    unfold(page, "Options")
    page.get_by_label("Show the Hi-Lo count").check()
    expect(page.locator("#count")).to_have_text("Running 0 True 0.0")
    page.get_by_role("link", name="Change your counting system").click()
    page.get_by_label("Count", exact=True).select_option("Hi-Opt I")
    page.get_by_label("Keep a side count of aces").check()
    press(page, "Use this count")
    page.get_by_role("link", name="Back").click()
    deal(page)
    shown = "Hi-Opt I Running +1 True +0.2 Aces left 24 Betting +0.2"
    expect(page.locator("#count")).to_have_text(shown)
