from itertools import product

import pytest
from django.contrib import admin
from django.template.loader import render_to_string
from django.urls import reverse

from tests.browser.checks import assert_well_made
from tests.browser.tables import open_table
from tests.helpers.playing import Game, new_player
from tests.tournaments.playing import Event, homework, live

TEXTS = ("text", "muted", "link", "gold-bright", "gain", "loss", "info", "violet")
SURFACES = ("ground", "panel", "raised", "button", "field", "gold-wash", "gain-wash", "loss-wash")
PAINT = """root => [root, ...root.querySelectorAll("*")].map((element) => {
    const { color, background, borderColor, fill, stroke } = getComputedStyle(element);
    return [element.className, color, background, borderColor, fill, stroke];
})"""


def token(page, name):
    value = page.evaluate(f"getComputedStyle(document.body).getPropertyValue('--{name}')")
    return value if len(value) > len("#fff") else "#" + "".join(2 * digit for digit in value[1:])


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(page, *names):
    darker, lighter = sorted(luminance(token(page, name)) for name in names)
    return (lighter + 0.05) / (darker + 0.05)


def check_each(page, server, *paths):
    for path in paths:
        assert page.goto(server.url + path).ok, path
        assert_well_made(page)


def test_pages_and_the_browsers_bar_follow_the_system_and_print_is_light(server, visit):
    page = visit(f"{server.url}/rules/")
    for path, scheme in product(("/admin/login/", "/rules/"), ("light", "dark")):
        page.emulate_media(color_scheme=scheme)
        page.goto(server.url + path)
        assert (luminance(token(page, "ground")) > 0.5) == (scheme == "light")
        bar = page.locator(f"[name=theme-color][media*={scheme}]").get_attribute("content")
        assert bar == token(page, "masthead")
    page.emulate_media(media="print")
    assert (token(page, "ground"), token(page, "text")) == ("#ffffff", "#000000")


def test_each_text_token_can_be_read_on_each_surface_in_both_themes(server, visit):
    page = visit(f"{server.url}/rules/")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        texts = [*product(TEXTS, SURFACES), ("ink", "gold")]
        assert [pair for pair in texts if contrast(page, *pair) < 4.5] == []
        borders = [("edge", "ground"), ("edge", "panel"), ("gold", "panel")]
        assert [pair for pair in borders if contrast(page, *pair) < 3] == []


def test_the_felt_is_the_same_in_both_themes(server, visit, ann, bob):
    game = Game(ann, bob).stack("10 9 9 6 9 8").bet().bet(player=bob)
    page = open_table(visit, server, game)
    light = page.locator(".felt").evaluate(PAINT)
    page.emulate_media(color_scheme="dark")
    assert page.locator(".felt").evaluate(PAINT) == light


@pytest.mark.parametrize(("scheme", "colour"), [("light", "#ccc"), ("dark", "#333")])
def test_the_check_finds_text_that_is_faint_in_only_one_theme(server, visit, scheme, colour):
    page = visit(f"{server.url}/rules/")
    page.locator("h1").evaluate("(heading, colour) => heading.style.color = colour", colour)
    with pytest.raises(AssertionError, match=rf"'{scheme}': \[\['color-contrast'"):
        assert_well_made(page)


def test_the_error_pages_are_well_made_and_lead_on(server, visit):
    page = visit("about:blank", width=360)
    pages = {f"{name}.html": {} for name in ("400", "403", "403_csrf", "413", "500", "503")}
    pages["busy.html"] = {"is_form": True, "fields": [("name", ["Mia"])]}
    for name, context in pages.items():
        body = render_to_string(name, context)
        page.route(f"**/{name}", lambda route, _, body=body: route.fulfill(body=body))
        check_each(page, server, f"/{name}")
        assert page.locator("main .primary").is_visible()
    page.set_viewport_size({"width": 740, "height": 360})
    button = page.locator("main .primary").bounding_box()
    assert button["y"] + button["height"] <= 360


def test_the_side_pages_of_an_account_and_of_tournaments_are_well_made(server, visit, ann, bob):
    room, work = Event(live(), ann, bob), Event(homework(), ann, bob).finish(bob)
    entry = f"{work.url}players/{work.entry(bob).pk}/"
    page = visit(server.url, ann, width=360)
    check_each(page, server, "/accounts/password_change/", "/accounts/password_reset/")
    check_each(page, server, "/tournaments/", "/tournaments/new/", "/daily/", room.url)
    check_each(page, server, f"{room.url}screen/", f"{room.url}end/", entry, f"{entry}remove/")


def test_the_admins_lists_and_forms_are_well_made(server, visit, ann):
    Game(ann).round("10 9 6 8", "stand")
    page = visit(server.url, new_player("boss", is_staff=True, is_superuser=True))
    names = [f"{model._meta.app_label}_{model._meta.model_name}" for model in admin.site._registry]
    for name in names:
        page.goto(server.url + reverse(f"admin:{name}_changelist"))
        assert_well_made(page)
    check_each(page, server, "/admin/auth/group/add/", "/admin/tables/player/add/")
    page.locator("main form [type=submit], main form button").first.click()
    assert_well_made(page)
