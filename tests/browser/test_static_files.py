import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.bench.browsers import Browser
from tests.browser.tables import button, press


def watch_static_files(page):
    """A growing set of the files that the page has the server send or confirm."""
    asked, addresses, on_the_wire = set(), {}, set()

    def note():
        asked.update(addresses[request] for request in on_the_wire & addresses.keys())

    def named(event):
        if "/static/" in event["request"]["url"]:
            addresses[event["requestId"]] = event["request"]["url"]
        note()

    def sent(event):
        on_the_wire.add(event["requestId"])
        note()

    network = page.context.new_cdp_session(page)
    network.on("Network.requestWillBeSent", named)
    # Chromium tells of this only for a request that its cache could not answer alone.
    network.on("Network.responseReceivedExtraInfo", sent)
    network.send("Network.enable")
    return asked


def play_now(page, url):
    asked = watch_static_files(page)
    page.goto(url, wait_until="networkidle")
    press(page, "Play now")
    expect(button(page, "Deal")).to_be_enabled()
    page.wait_for_load_state("networkidle")
    return asked


def test_a_second_visit_to_the_lobby_and_a_table_asks_for_no_static_file(server, visit):
    first = visit("about:blank")
    assert len(play_now(first, server.url)) > 30
    second = first.context.new_page()
    first.close()
    # Only a player's lobby has this script, and the first visit began as a stranger's.
    assert {url.rpartition("/")[2] for url in play_now(second, server.url)} <= {"lobby.js"}
    third = second.context.new_page()
    second.close()
    asked = play_now(third, server.url)
    third.reload(wait_until="networkidle")
    assert asked == set()


def test_the_benchmarks_newcomer_loads_what_chromium_does(server, visit):
    async def newcomer():
        async with Browser(server.url) as browser:
            await browser.open("/")
            await browser.press("Play now")
            return browser.loaded

    with ThreadPoolExecutor() as thread:
        loaded = thread.submit(asyncio.run, newcomer()).result()
    assert loaded == play_now(visit("about:blank"), server.url)
