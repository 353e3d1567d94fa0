"""On a slow connection a page shows before its scripts run. No press may be lost meanwhile."""

from contextlib import contextmanager

from django.urls import reverse
from playwright.sync_api import expect

from tables.coach.systems import HI_LO
from tables.engine.rules import STRIP
from tests.browser.tables import button, open_table, press
from tests.helpers.playing import Game, new_player
from tests.learning.counters import cache_strategy
from tests.tournaments.playing import Event, homework, live

# Those that the browser cannot work by itself: it only opens <details> and sends forms.
SCRIPTED_BUTTONS = "button[type=button], form:not([method], [action]) button"
ON_OFFER = ":visible:enabled:not([aria-disabled=true])"
IS_STYLED = "[...document.querySelectorAll('[rel=stylesheet]')].every((link) => link.sheet)"


@contextmanager
def scripts_held_back(page, url):
    """Open a page whose scripts arrive only when the block ends."""
    held, is_holding = [], True
    page.route("**/*.js", lambda route: held.append(route) if is_holding else route.continue_())
    page.goto(url, wait_until="commit")
    expect(page.locator("footer.colophon")).to_be_attached()
    while not (held and page.evaluate(IS_STYLED)):
        page.wait_for_timeout(50)
    yield
    is_holding = False
    for route in held:
        route.continue_()
    page.wait_for_load_state()
    page.unroute("**/*.js")


def assert_scripts_outlast_a_download(page, url, name):
    """A link that navigates to a file would cancel the loading of the page."""
    with scripts_held_back(page, url):
        page.evaluate("addEventListener('DOMContentLoaded', () => { window.ready = true; })")
        with page.expect_download():
            page.get_by_role("link", name=name, exact=True).click()
    assert page.evaluate("window.ready"), url


def assert_buttons_wait_for_scripts(page, url, *names):
    """Open a page with its scripts held back. The named buttons work once those have run."""
    with scripts_held_back(page, url):
        offered = page.locator(SCRIPTED_BUTTONS).and_(page.locator(f"button{ON_OFFER}"))
        assert offered.all_inner_texts() == [], url
    for name in names:
        expect(button(page, name)).to_be_enabled()
    expect(page.locator("button:disabled")).to_have_count(0)


def test_buttons_at_a_table_and_in_its_records_wait_for_their_scripts(server, visit, ann):
    game = Game(ann)
    record, shoe = game.round("10S 9H 10D 8C", "stand"), game.live.shoe
    page = open_table(visit, server, game)
    assert_buttons_wait_for_scripts(page, page.url, "Copy", "Deal")
    press(page, "Shuffle")
    expect(page.locator("#notice")).to_be_visible()
    assert_buttons_wait_for_scripts(page, server.url + record.get_absolute_url())
    expect(page.locator("#caption")).to_contain_text("Step ")
    assert_buttons_wait_for_scripts(page, server.url + shoe.get_absolute_url(), "Verify")
    assert_scripts_outlast_a_download(page, page.url, "Download the receipt")


def test_buttons_of_a_tournament_wait_for_their_scripts(server, visit, ann):
    olga = new_player("olga")
    ended = Event(homework(), olga, ann).finish(ann).organise("end")
    address = server.url + Event(live(), olga, ann).url
    phone, desk = visit(server.url, ann), visit(server.url, olga)
    assert_buttons_wait_for_scripts(phone, address, "Leave")
    assert_buttons_wait_for_scripts(desk, f"{address}screen/", "Full screen")
    assert_buttons_wait_for_scripts(phone, f"{server.url}{ended.url}verify/", "Verify")
    press(phone, "Verify")
    expect(phone.locator("#verdict h2")).to_have_text("Verified in your browser")


def test_an_early_download_does_not_stop_a_pages_scripts(server, visit, ann):
    olga = new_player("olga")
    running = Event(homework(), olga, ann).finish(ann)
    ended = Event(homework(), olga, ann).finish(ann).organise("end")
    page = visit(server.url, olga)
    for path, name in [
        (f"{ended.url}verify/", "Download the receipt"),
        (f"{ended.url}results/", "Download CSV"),
        (f"{running.url}organise/", "Download CSV"),
        (reverse("account_settings"), "Download my data"),
    ]:
        assert_scripts_outlast_a_download(page, server.url + path, name)


def test_the_steps_of_a_count_wait_for_their_script_and_work_in_later_questions(server, visit, ann):
    cache_strategy(STRIP, HI_LO)
    page = visit(f"{server.url}/counting/", ann)
    page.get_by_role("link", name="The true count", exact=True).click()
    press(page, "Start")
    page.wait_for_url("**/drill/**")
    assert_buttons_wait_for_scripts(page, page.url, "One more")
    page.locator("#count-answer").fill("40")
    press(page, "Answer")
    page.get_by_role("link", name="Next", exact=True).click()
    press(page, "One more")
    expect(page.locator("#count-answer")).to_have_value("+1")
