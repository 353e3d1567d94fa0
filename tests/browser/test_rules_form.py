from playwright.sync_api import expect

from tables.engine.rules import NAMED_RULES
from tables.strategy.charts import CHARTS
from tests.browser.checks import assert_well_made
from tests.solved import chart_for

# The options that are wider than the room inside their select, less its padding and arrow.
CUT_OFF = """() => [...document.querySelectorAll("option")].filter(({ text, parentNode: box }) => {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = getComputedStyle(box).font;
  return box.offsetParent && pen.measureText(text).width > box.clientWidth - 44;
}).map(({ text }) => text)"""


def test_a_host_adjusts_a_preset_and_finds_it_whole_after_back(server, visit, ann):
    for rules in NAMED_RULES.values():
        CHARTS.store(chart_for(rules))
    page = visit(f"{server.url}/tables/new/", ann, width=320)
    expect(page.locator(".preset", has_text="London")).to_contain_text("0.51%")
    expect(page.get_by_label("Largest bet")).to_be_hidden()
    page.get_by_text("Adjust the rules").click()
    page.get_by_label("Largest bet").fill("1,000")
    page.keyboard.press("Tab")
    expect(page.locator("#plays-for")).to_have_text("Vegas Strip rules, for dollars.")

    page.get_by_label("Downtown Vegas").check()
    page.get_by_label("Blackjack pays").select_option("6 to 5")
    expect(page.locator(".effect")).to_have_text("Edge +1.36%", timeout=60_000)
    assert page.evaluate(CUT_OFF) == []
    assert_well_made(page)
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url(lambda url: "/new/" not in url)
    opened = ann.seats.get().table.rules
    assert (opened.resplit_aces, opened.blackjack_pays, opened.max_bet) == (True, "6 to 5", 500)

    page.go_back()
    expect(page.locator("#plays-for")).to_have_text("Adjusted Downtown Vegas rules, for chips.")
    expect(page.get_by_label("Downtown Vegas")).to_be_checked()
    expect(page.get_by_label("Blackjack pays")).to_have_value("6 to 5")
    expect(page.get_by_label("Largest bet")).to_have_value("500")
