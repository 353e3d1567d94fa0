import re

from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.tables import button, press
from tests.clubs.people import new_club
from tests.clubs.pupils import new_pupils

LIST = "Year 9 maths\nDiaz\tAna\nStone\tSam\nStone\tSam\nOops\tDelete me\nLee\tBbo"


def test_a_teacher_checks_a_list_prints_its_slips_and_makes_new_ones(server, visit, ann):
    club = new_club(ann)
    page = visit(f"{server.url}/clubs/{club.code}/pupils/add/", ann, width=360)
    assert_well_made(page)
    page.locator("[name=names]").fill(LIST)
    press(page, "Check the list", "Swap the order")
    expect(page.get_by_label("Name on line 2")).to_have_value("Ana Diaz")
    page.get_by_label("Make an account for line 5").uncheck()
    page.get_by_label("Name on line 6").fill("Bob Lee")
    page.keyboard.press("Enter")
    expect(page.locator("[data-ticked]")).to_have_text("4 ticked")
    assert_well_made(page)
    assert not club.pupils.exists()
    press(page, "Create accounts")
    names = ["Ana Diaz", "Bob Lee", "Sam Stone", "Sam Stone (2)"]
    expect(page.locator(".slips h2")).to_have_text(names)
    passwords = page.locator(".password").all_inner_texts()
    page.reload()
    expect(page.locator(".password")).to_have_text(passwords)
    assert_well_made(page)
    expect(button(page, "Print")).to_be_enabled()
    page.evaluate("() => { window.print = () => { document.title = 'Printed'; }; }")
    press(page, "Print")
    expect(page).to_have_title("Printed")
    page.go_back()
    expect(button(page, "Check the list")).to_be_visible()

    page.goto(f"{server.url}/clubs/{club.code}/pupils/")
    page.get_by_label("Tick all").check()
    assert_well_made(page)
    press(page, "New slips", "Make new slips")
    expect(page.locator(".slips h2")).to_have_text(names)
    assert set(passwords).isdisjoint(page.locator(".password").all_inner_texts())
    page.emulate_media(media="print")
    expect(button(page, "Print")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_a_qr_code_logs_in_with_one_tap_and_leaves_its_key_nowhere(server, visit, ann):
    [sam] = new_pupils(new_club(ann), "Sam Stone")
    page, asked = visit(f"{server.url}/clubs/", width=360), []
    page.on("request", lambda request: asked.append([request.url, request.headers.get("referer")]))
    page.goto(f"{server.url}/slip/#{sam.key}", wait_until="commit")
    expect(page.locator("h1")).to_have_text(f"Log in as {sam.player}?")
    assert_well_made(page)
    assert sam.player.last_login is None
    press(page, "Log in")
    expect(page.locator(".club-head")).to_contain_text("you are Sam Stone")
    press(page, "Log out")
    page.wait_for_url(f"{server.url}/")
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert sam.key not in str([asked[1:], server.log, [entry["url"] for entry in history]])
    page.goto(f"{server.url}/slip/login/")
    expect(page.locator("h1")).to_have_text("Log in with your slip")
