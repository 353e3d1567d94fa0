from playwright.sync_api import expect

from tables.coach.systems import HI_LO
from tables.engine.cards import Card
from tables.engine.rules import CASINO, STRIP
from tests.browser.checks import assert_well_made
from tests.browser.tables import circle
from tests.learning.counters import cache_strategy

# Notes when each card's face could be seen on the felt, as a counter's eye would.
WATCH = """() => {
    window.sightings = {};
    const look = () => {
        for (const card of document.querySelectorAll("#felt [data-card]:not(.covered)")) {
            const { x, y, width, height } = card.getBoundingClientRect();
            const onTop = document.elementFromPoint(x + width / 5, y + height / 4);
            if (onTop?.closest(".card") !== card || width < 20) continue;
            const key = `${document.getElementById("practice-round").textContent} ${card.id}`;
            sightings[key] ??= { card: card.dataset.card, first: performance.now() };
            sightings[key].last = performance.now();
        }
        requestAnimationFrame(look);
    };
    look();
}"""
ONWARD = ", ".join(
    f"[data-command={name}][aria-disabled=false]:visible"
    for name in ("bet", "stand", "decline", "count", "new_shoe")
)


def sit_down(server, visit, query, rules=STRIP, **window):
    cache_strategy(rules, HI_LO)
    page = visit(f"{server.url}/counting/practice/?rules={rules.key}&{query}", **window)
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/table/")
    return page


def play_until(page, command):
    while page.locator(ONWARD).get_attribute("data-command") != command:
        page.locator(ONWARD).click()


def answer(page, count):
    page.get_by_label("Running count").fill(str(count))
    page.locator(ONWARD).click()


def test_counting_what_a_phone_shows_of_seven_seats_gives_the_right_count(server, visit):
    query = "others=4&boxes=3&pace=0.2&ask=1&totals=hidden&crib=hidden"
    page = sit_down(server, visit, query, width=360, height=640)
    page.evaluate(WATCH)
    play_until(page, "count")
    seen = list(page.evaluate("sightings").values())
    assert len(seen) >= 16
    # The browser asks for reduced motion, and the cards still come one at a time.
    assert max(card["first"] for card in seen) - seen[0]["first"] > 14 * 200
    assert min(card["last"] - card["first"] for card in seen) > 500
    expect(page.locator("#felt [data-card]")).to_have_count(0)
    expect(page.locator("#announcer")).to_contain_text(Card.from_code(seen[0]["card"]).spoken)
    assert_well_made(page)
    page.reload()
    expect(page.locator("#status")).to_have_text("What is the running count?")
    expect(page.locator("#felt [data-card]")).to_have_count(0)
    answer(page, HI_LO.count(Card.from_code(card["card"]).points for card in seen))
    expect(page.locator("#coach")).to_have_attribute("data-tone", "good")
    expect(page.locator("#bet-total")).to_have_text("Total $30")
    expect(circle(page, 3)).to_be_visible()


def test_a_shoe_is_reviewed_and_its_count_is_gone_before_the_next_is_named(server, visit):
    page = sit_down(server, visit, "others=6&pace=0.2&ask=shoe", CASINO)
    play_until(page, "count")
    answer(page, 40)
    expect(page.get_by_role("region", name="Review of the shoe")).to_contain_text("not +40")
    expect(page.locator("#coach")).to_contain_text("not +40")
    expect(page.locator("#notice")).to_be_hidden()
    assert_well_made(page)
    page.locator(ONWARD).click()
    expect(page.locator("#notice")).to_have_text("A new shoe. The count starts at 0.")
    expect(page.locator("#coach")).to_be_empty()
    expect(page.locator("#review")).to_be_hidden()
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_role("heading", name="Errors")).to_be_visible()
    assert_well_made(page)
    page.get_by_role("link", name="Practise again").click()
    expect(page.get_by_label("Other players")).to_have_value("6")
    assert_well_made(page)


def test_a_reload_in_mid_deal_loses_no_card_and_an_open_drawer_stops_the_dealer(server, visit):
    page = sit_down(server, visit, "others=6&pace=0.35", width=360, height=640)
    page.locator(ONWARD).click()
    expect(page.locator("#felt.dealing")).to_be_visible()
    page.reload()
    expect(page.locator("#felt.dealing")).to_be_visible()
    expect(page.get_by_text("Count it only once")).to_be_visible()
    page.get_by_role("button", name="More").click()
    to_come = page.locator(".unlanded").count()
    page.wait_for_timeout(1200)
    assert page.locator(".unlanded").count() == to_come > 0
    page.keyboard.press("Escape")
    expect(page.locator(".unlanded")).not_to_have_count(to_come)
