import json
import struct

from playwright.sync_api import expect

from tests.browser.tables import button, open_table, press
from tests.helpers.playing import Game


def size_of_png(page, address):
    image = page.request.get(address)
    assert image.headers["content-type"] == "image/png"
    return "{}x{}".format(*struct.unpack(">II", image.body()[16:24]))


def test_chromium_reads_a_manifest_with_all_that_installing_needs(server, visit):
    page = visit(f"{server.url}/rules/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["url"], found["errors"]) == (f"{server.url}/manifest.webmanifest", [])
    manifest = json.loads(found["data"])
    wanted = {"name": "Blackjack", "start_url": "/", "scope": "/", "display": "standalone"}
    assert wanted.items() <= manifest.items()
    bar = page.locator("[name=theme-color][media*=light]")
    expect(bar).to_have_attribute("content", manifest["theme_color"])

    icons = [(icon["purpose"], icon["sizes"]) for icon in manifest["icons"]]
    assert icons == [("any", "192x192"), ("any", "512x512"), ("maskable", "512x512")]
    for icon in manifest["icons"]:
        assert size_of_png(page, server.url + icon["src"]) == icon["sizes"]
    apples = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    assert size_of_png(page, server.url + apples) == "180x180"


def test_only_an_installed_site_has_its_own_back_and_reload(server, visit, ann):
    page = open_table(visit, server, Game(ann), width=360)
    table = page.url
    expect(page.locator(".app-buttons")).to_have_count(0)
    page.add_init_script("navigator.standalone = true")
    page.goto(f"{server.url}/no-such-page/")
    press(page, "Back")
    expect(page).to_have_url(table)
    expect(button(page, "Deal")).to_be_enabled()
    press(page, "Menu")
    with page.expect_event("load"):
        press(page, "Reload")


def test_the_admins_login_leads_back_to_the_site(server, visit):
    page = visit(f"{server.url}/admin/")
    page.get_by_role("link", name="Back to the lobby").click()
    expect(page).to_have_url(f"{server.url}/")


def test_a_table_keeps_clear_of_a_notch_and_a_home_bar(server, visit, ann):
    page = open_table(visit, server, Game(ann), width=812, height=375)
    insets = {"left": 44, "right": 44, "bottom": 21}
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    def assert_clear(*selectors):
        for selector in selectors:
            box = page.locator(selector).bounding_box()
            assert 44 <= box["x"] <= 812 - 44 - box["width"], selector
            assert box["y"] + box["height"] <= 375 - 21, selector

    press(page, "More")
    assert_clear(".felt", "#dock", "#side", ".menu-button")
    press(page, "Menu")
    assert_clear("#site-menu")
    page.goto(f"{server.url}/rules/")
    assert_clear(".brand", ".account-nav", "h1")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
