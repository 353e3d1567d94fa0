from itertools import pairwise
from math import floor

import pytest
from playwright.sync_api import expect

from tables.coach.count_text import parse_system
from tables.coach.systems import HALVES, HI_LO, KO, signed
from tables.engine.cards import Card
from tables.engine.rules import STRIP
from tests.browser.checks import assert_well_made
from tests.learning.counters import cache_strategy

# Notes each group of cards as it is turned, and when.
WATCH_CARDS = """() => {
    window.turned = [];
    const holder = document.getElementById("cards");
    new MutationObserver(() => {
        const cards = [...holder.querySelectorAll("use")].map((use) => use.href.baseVal);
        if (cards.length) turned.push([performance.now(), cards]);
    }).observe(holder, { childList: true });
}"""


def points(drawn):
    return [Card.from_code(name.removeprefix("#card-")).points for name in drawn]


def count_on_show(page, system=HI_LO):
    drawn = page.locator("#cards use").evaluate_all("all => all.map((use) => use.href.baseVal)")
    return system.count(points(drawn))


def start(page, step):
    page.get_by_role("link", name=step, exact=True).click()
    page.get_by_role("button", name="Start").click()
    page.wait_for_url(lambda url: "/drill/" in url or "/table/" in url)


def test_cards_turn_by_themselves_at_the_chosen_speed_and_the_try_is_charted(server, visit):
    page = visit(f"{server.url}/counting/countdown/?count=ko&shoe=2")
    page.get_by_label("Speed").select_option("6")
    page.get_by_label("Cards at a time").select_option("3")
    assert_well_made(page)
    page.add_init_script(
        f"addEventListener('DOMContentLoaded', () => window.cards && ({WATCH_CARDS})())"
    )
    page.get_by_role("button", name="Start").click()
    # Until the script has come, the page shows every card and the question.
    page.locator("#cards.turning").wait_for(state="attached")
    expect(page.locator("#get-ready")).to_contain_text("Start at −4")
    expect(page.get_by_role("button", name="Next cards")).to_have_count(0)
    field = page.get_by_label("What is the running count?")
    field.wait_for(timeout=60_000)
    times, groups = zip(*page.evaluate("turned"), strict=True)
    assert [len(group) for group in groups] == [3] * 32
    gaps = sorted(later - earlier for earlier, later in pairwise(times))
    assert gaps[len(gaps) // 2] == pytest.approx(500, abs=60)
    field.fill(str(-4 + sum(KO.count(points(group)) for group in groups)))
    page.keyboard.press("Enter")
    expect(page.locator(".outcome-panel h2")).to_contain_text("Passed")
    page.get_by_role("link", name="Change the setting").click()
    expect(page.get_by_label("Speed")).to_have_value("6")
    page.get_by_role("link", name="Counting", exact=True).click()
    expect(page.get_by_role("img", name="Speed by day")).to_be_visible()
    expect(page.locator("#recent")).to_contain_text("KO · 2 decks, 3 at a time, 6 cards a second")
    assert_well_made(page)


def test_halves_are_counted_on_a_phone_by_taps_alone(server, visit):
    page = visit(f"{server.url}/counting/?count=halves", width=360, height=640, touch=True)
    page.get_by_role("button", name="Keep it as mine").tap()
    expect(page.locator(".system-line")).to_contain_text("Halves")
    start(page, "Card tags")
    assert len({button.bounding_box()["y"] for button in page.locator("#answer button").all()}) == 1
    page.get_by_role("button", name=signed(count_on_show(page, HALVES)), exact=True).tap()
    expect(page.locator("#praise")).to_contain_text("Right.")

    page.goto(f"{server.url}/counting/pairs/?at_a_time=6")
    page.get_by_role("button", name="Start").tap()
    running = 0
    for _ in range(8):
        expect(page.locator(".turning .card")).to_have_count(6)
        running += count_on_show(page, HALVES)
        page.get_by_role("button", name="Next cards").tap()
    field, half = page.locator("#count-answer"), page.get_by_role("button", name="a half")
    field.fill("−1½")
    page.get_by_role("button", name="One less").tap()
    expect(field).to_have_value("-2.5")
    half.tap()
    expect(field).to_have_value("-2")
    assert_well_made(page)
    field.fill("0")
    if running % 1:
        half.tap()
    for _ in range(abs(floor(running))):
        page.get_by_role("button", name="One more" if running > 0 else "One less").tap()
    page.get_by_role("button", name="Answer").tap()
    expect(page.locator(".outcome-panel h2")).to_contain_text("seconds a deck")


def test_own_tags_and_a_side_count_are_drilled_by_keyboard(server, visit):
    system = parse_system("0,1,2,2,3,2,1,0,-1,-2.5+aces")
    page = visit(f"{server.url}/counting/?count={system}")
    start(page, "Card tags")
    page.keyboard.press("qwertyuiop"[sorted(set(system.tags)).index(count_on_show(page, system))])
    expect(page.locator("#praise")).to_contain_text("Right.")
    page.get_by_role("link", name="Counting").click()
    start(page, "Count in pairs")
    seen = []
    for _ in range(24):
        drawn = page.locator("#cards use").evaluate_all("all => all.map((e) => e.href.baseVal)")
        seen += points(drawn)
        page.keyboard.press("Space")
    expect(page.get_by_label("Running count")).to_be_focused()
    page.keyboard.type(f"{system.count(seen)}\n{seen.count(1)}\n")
    expect(page.locator(".outcome-panel h2")).to_contain_text("seconds a deck")


def test_a_visitor_drills_by_keyboard_and_sits_down_to_the_exam(server, visit):
    cache_strategy(STRIP, HI_LO)
    page = visit(f"{server.url}/counting/", width=360)
    assert_well_made(page)
    start(page, "Card tags")
    right_key = {-1: "ArrowLeft", 0: "0", 1: "ArrowRight"}[count_on_show(page)]
    # The answer arrives, but its reply is lost.
    page.route("**/drill/", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.press(right_key)
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    page.keyboard.press(right_key)
    expect(page.get_by_role("img", name="1 right, of 1 answered")).to_be_visible()
    expect(page.locator("#praise")).to_contain_text("Right.")
    page.keyboard.press("0" if count_on_show(page) else "ArrowLeft")
    expect(page.locator("#announcer")).to_contain_text("Not quite.")
    assert_well_made(page)
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_be_visible()

    page.get_by_role("link", name="Counting").click()
    start(page, "Count in pairs")
    running = 0
    for _ in range(24):
        running += count_on_show(page)
        page.keyboard.press("Space")
    page.get_by_label("What is the running count?").fill(str(running))
    page.keyboard.press("Enter")
    # A slow machine may miss the time, but a right count is still shown with its seconds.
    expect(page.locator(".outcome-panel h2")).to_contain_text("seconds")

    page.get_by_role("link", name="Counting").click()
    start(page, "The table exam")
    expect(page.locator("#felt")).to_contain_text("Computer 3")
    expect(page.get_by_role("button", name="Deal")).to_be_visible()
