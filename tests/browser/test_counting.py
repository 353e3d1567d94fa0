from playwright.sync_api import expect

from tables.coach.systems import HI_LO
from tables.engine.cards import Card
from tables.engine.rules import STRIP
from tests.browser.checks import assert_well_made
from tests.learning.counters import cache_strategy


def count_on_show(page):
    drawn = page.locator("#cards use").evaluate_all("all => all.map((use) => use.href.baseVal)")
    return HI_LO.count(Card.from_code(name.removeprefix("#card-")).points for name in drawn)


def start(page, step):
    page.get_by_role("link", name=step, exact=True).click()
    page.get_by_role("button", name="Start").click()
    page.wait_for_url(lambda url: "/drill/" in url or "/table/" in url)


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
    onward = ", ".join(
        f"[data-command={name}]:visible" for name in ("bet", "stand", "decline", "count")
    )
    ready = page.locator(onward).and_(page.locator("[aria-disabled=false]"))
    while ready.get_attribute("data-command") != "count":
        ready.click()
    page.get_by_role("button", name="One less").click()
    expect(page.get_by_label("Running count")).to_have_value("-1")
    assert_well_made(page)
    ready.click()
    expect(page.locator("#coach")).to_contain_text("The running count is")
    expect(page.locator("#cards-left")).to_be_hidden()
    expect(page.get_by_role("button", name="Deal")).to_be_visible()
