"""The Share button. Chromium on Linux has no share sheet, so a stand-in notes what it is given."""

import struct

import pytest
from playwright.sync_api import expect

from tables.tournaments.services.daily import daily_deal, today
from tests.browser.checks import assert_well_made
from tests.browser.conftest import PLAIN_HOST
from tests.helpers.playing import Game, grade_waiting, new_player
from tests.server import free_port
from tests.tournaments.playing import Event, homework

SHEET = """
window.sent = [];
navigator.share = async (message) => {
  sent.push(message);
  if (window.fault) throw new DOMException("", window.fault);
};
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def with_sheet(page):
    page.add_init_script(SHEET)
    page.reload()
    return page


def link_on(page):
    return page.locator("#link").input_value()


def pasted(page):
    page.evaluate("document.body.prepend(document.createElement('textarea'))")
    page.locator("textarea").press("Control+v")
    return page.locator("textarea").input_value()


@pytest.fixture
def task(transactional_db):
    return Event(homework(), new_player("olga"))


def test_an_invitation_goes_to_the_sheet_and_is_copied_only_if_that_fails(server, visit, task):
    page = with_sheet(visit(server.url + task.url, task.organiser, width=360))
    press(page, "Share")
    assert page.evaluate("sent") == [{"title": "Homework", "url": link_on(page)}]
    page.evaluate("window.fault = 'AbortError'")
    press(page, "Share")
    assert page.evaluate("sent.length") == 2
    expect(page.locator("#copied")).to_be_empty()
    assert_well_made(page)
    page.evaluate("window.fault = 'NotAllowedError'")
    press(page, "Share")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert pasted(page) == link_on(page)


def test_on_plain_http_with_no_sheet_and_no_clipboard_a_link_is_copied(start_server, visit, task):
    site = f"http://{PLAIN_HOST}:{(port := free_port())}"
    start_server(port=port, BLACKJACK_URL=site)
    page = visit(site + task.url, task.organiser)
    assert page.evaluate("[navigator.share, navigator.clipboard]") == [None, None]
    press(page, "Copy")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert pasted(page) == site + task.url


def test_a_previews_picture_is_served_and_is_small_and_of_the_stated_size(server, visit, task):
    page = visit(server.url + task.url)
    address, width, height = (
        page.locator(f'[property="og:image{part}"]').get_attribute("content")
        for part in ("", ":width", ":height")
    )
    answer = page.request.get(address)
    assert answer.headers["content-type"] == "image/png"
    assert struct.unpack(">II", answer.body()[16:24]) == (int(width), int(height))
    assert len(answer.body()) < 30_000


def test_a_daily_score_goes_to_the_sheet_as_a_message_and_a_link(server, visit, ann):
    Event(daily_deal(today()), None, ann).finish(ann)
    page = with_sheet(visit(f"{server.url}/daily/", ann))
    press(page, "Share")
    [message] = page.evaluate("sent")
    assert f"{message['text']} {message['url']}" == link_on(page)
    assert " of 10 in the blackjack daily deal" in message["text"]
    assert message["url"].startswith(f"{server.url}/daily/{today()}/")


def test_a_guest_can_share_their_table_but_only_copy_their_private_link(server, visit):
    page = with_sheet(visit(server.url))
    press(page, "Play now")
    press(page, "Share")
    assert [message["url"] for message in page.evaluate("sent")] == [page.url]
    page.goto(f"{server.url}/accounts/guest/link/")
    press(page, "Copy")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert page.evaluate("sent") == []


def test_a_replays_link_opens_on_whichever_step_its_sharer_is_looking_at(server, visit, ann):
    record = Game(ann).round("10 10 3 6 2 2 5", "hit", "hit", "stand")
    grade_waiting()
    page = with_sheet(visit(f"{server.url}{record.get_absolute_url()}#mistake", ann))
    press(page, "Make a link to share")
    expect(page.locator("#opens-on")).to_have_text("The link opens on the mistake at step 6.")
    page.locator("#link").press("Enter")
    friend = visit(link_on(page), width=360)
    expect(friend.locator("#caption")).to_contain_text("Hard 13 against 6: Stand")
    for button in ("Next mistake", "Forward", "First", "Last"):
        press(page, button)
        press(page, "Share")
        friend.goto(page.evaluate("sent.pop().url"))
        expect(friend.locator("#caption")).to_have_text(page.locator("#caption").text_content())
    assert "step=" not in friend.url
    assert_well_made(page)
