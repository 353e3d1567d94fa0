import pytest
from playwright.sync_api import expect

from tests.browser.tables import open_table, press
from tests.helpers.playing import Game, new_player

LONGEST = "Wolfeschlegelsteinhausen Wom W"
# The most that the masthead may take of each window's height.
HEIGHTS = {
    (320, 568): 68,
    (360, 640): 68,
    (568, 320): 68,
    (620, 300): 38,
    (640, 300): 38,
    (741, 900): 38,
    (901, 700): 54,
    (1280, 800): 54,
}
BOXES = "links => links.map((link) => link.getBoundingClientRect().toJSON())"


def overlap(one, other):
    sides = (("left", "right"), ("top", "bottom"))
    return all(max(one[a], other[a]) < min(one[b], other[b]) for a, b in sides)


def test_the_masthead_holds_five_sections_and_any_name_at_every_size(server, visit):
    guests = [new_player(name, is_guest=True) for name in ("Mia (guest)", f"{'W' * 22} (guest)")]
    for reader in (None, *guests, new_player(LONGEST, is_staff=True)):
        page = visit(f"{server.url}/rules/", reader)
        for (width, height), most in HEIGHTS.items():
            page.set_viewport_size({"width": width, "height": height})
            case = (reader, width)
            assert page.locator(".masthead").bounding_box()["height"] <= most, case
            boxes = page.locator(".masthead :is(a, button)").evaluate_all(BOXES)
            for n, box in enumerate(boxes):
                assert 0 <= box["left"] < box["right"] <= width, case
                assert min(box["width"], box["height"]) >= 24, case
                assert not any(overlap(box, other) for other in boxes[:n]), case


@pytest.mark.parametrize("width", [320, 360])
def test_a_guests_short_name_is_shown_whole_on_a_phone(server, visit, width):
    page = visit(f"{server.url}/rules/", new_player("Mia (guest)", is_guest=True), width=width)
    assert page.locator(".me").evaluate("name => name.scrollWidth <= name.clientWidth")


def test_the_name_leads_to_the_players_page_and_the_gear_to_their_settings(server, visit, ann):
    page = open_table(visit, server, Game(ann), width=360)
    press(page, "Menu")
    for name, path in (
        ("Your page: ann", "/players/ann/"),
        ("Account settings", "/accounts/settings/"),
    ):
        link = page.get_by_role("banner").get_by_role("link", name=name)
        link.click()
        expect(page).to_have_url(server.url + path)
        expect(page.locator(".account-nav [aria-current]")).to_have_accessible_name(name)
    press(page, "Log out")
    expect(page.get_by_role("banner").get_by_role("link", name="Log in")).to_be_visible()
