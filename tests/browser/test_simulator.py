import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_well_made

pytest.importorskip("numba")


def test_a_visitor_on_a_phone_simulates_a_counter_and_tries_the_suggested_ramp(server, visit):
    page = visit(f"{server.url}/simulator/?rounds=10M&seed=1&hours=1&bankroll=20000", width=320)
    expect(page.get_by_label("Bet ramp")).to_be_hidden()
    page.get_by_text("Count cards").click()
    page.get_by_label("Count", exact=True).select_option("Zen")
    expect(page.get_by_label("Bet ramp")).to_have_value("2:1, 4:2, 6:4, 8:6, 10:8")
    assert_well_made(page)

    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("#status")).to_contain_text("Dealt 10,000,000 rounds.", timeout=180_000)
    expect(page.locator("#verdict")).to_contain_text("With no mistakes, you win about $")
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    assert page.locator(".line-chart polyline:not(.band)").count() == 9
    assert_well_made(page)

    with page.expect_download() as saving:
        page.get_by_text("Download all as JSON").click()
    ramp = json.loads(saving.value.path().read_text())["suggested"]["ramp"]
    page.get_by_text("Try this ramp").click()
    expect(page.get_by_label("Bet ramp")).to_have_value(ramp.replace(",", ", "))
    expect(page.get_by_label("Bankroll")).to_have_value("20000")


def test_typed_rules_replace_the_penetration_and_the_limit_on_the_form(server, visit):
    page = visit(f"{server.url}/simulator/?count=hilo&dealt=60", width=740, height=360)
    page.locator("#id_shorthand").evaluate(
        """field => {
            field.value = "8D H17 85% pen max_bet=500";
            field.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
    )
    expect(page.locator("#id_limit")).to_have_value("500")
    expect(page.locator("#id_dealt")).to_have_value("")
