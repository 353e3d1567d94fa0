"""Typed rules, ramps and amounts, as the pages' scripts show them back."""

import pytest
from playwright.sync_api import expect

from tables.engine.rules import NAMED_RULES
from tables.strategy.charts import CHARTS
from tests.browser.checks import assert_well_made
from tests.solved import chart_for


@pytest.fixture(autouse=True)
def charts(transactional_db):
    for rules in NAMED_RULES.values():
        CHARTS.store(chart_for(rules))


def test_a_host_types_the_rules_adjusts_one_and_doubles_a_bet_in_pounds(server, visit, ann):
    page = visit(f"{server.url}/tables/new/?rules=london", ann, width=360)
    typed, reading = page.get_by_label("Type the rules"), page.locator("#rules-reading")
    typed.fill("6D H18")
    typed.press("Enter")
    expect(reading).to_contain_text('"H18" is not a rule set or a rule')
    typed.fill("6D H17 DAS LS RSA")
    expect(reading).to_contain_text("Read as 6 decks, dealer hits soft 17")
    expect(page.get_by_label("Dealer on soft 17")).to_have_value("yes")
    assert_well_made(page)

    page.get_by_text("Adjust the rules").click()
    page.get_by_label("Doubled card").select_option("Face down")
    expect(typed).to_have_value("")
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url(lambda url: "/new/" not in url)
    opened = ann.seats.get().table.rules
    assert (opened.resplit_aces, opened.hole_card, opened.double_face_down) == (True, True, True)

    expect(page.get_by_role("button", name="Deal")).to_be_enabled()
    page.locator("#bet").fill("£0.1k")
    page.locator("#double-bet").click()
    expect(page.locator("#bet")).to_have_value("200")


def test_the_simulator_shows_a_ramp_as_it_is_typed_within_the_chosen_tables_limits(server, visit):
    pytest.importorskip("numba")
    page = visit(f"{server.url}/simulator/?count=Hi-Lo&unit=25")
    ramp, reading = page.get_by_label("Bet ramp"), page.locator("#ramp-reading")
    ramp.fill("1:12")
    ramp.blur()
    expect(reading).to_contain_text("Type 1-12 for a spread")
    ramp.fill("1,4,40")
    expect(reading).to_have_text("Read as +1 or less: $25; +2: $100; +3 or more: $1,000.")
    page.get_by_label("Downtown Vegas").check()
    expect(page.get_by_label("The table's largest bet")).to_have_value("500")
    expect(reading).to_contain_text("The ramp's $1,000 is cut to the table's largest bet, $500.")
