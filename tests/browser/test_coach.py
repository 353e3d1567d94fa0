import re

from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.helpers.playing import Game, grade_waiting


def test_a_visitor_adjusts_the_rules_calculates_a_hand_and_prints_one_page(server, visit):
    page = visit(f"{server.url}/strategy/", width=360)
    expect(page.locator("#house-edge")).to_have_text("0.33%")
    page.get_by_text("Adjust the rules").click()
    page.get_by_label("Blackjack pays").select_option("6 to 5")
    page.get_by_role("button", name="Compute the chart").click()
    expect(page.locator("#house-edge")).to_have_text("1.69%")

    page.get_by_label("Your cards").fill("A K")
    page.get_by_label("Dealer's card").fill("9")
    page.get_by_role("button", name="Calculate").click()
    expect(page.locator("#values")).to_contain_text("+1.200")
    page.get_by_role("link", name="Surrender, or else hit").first.click()
    expect(page.locator("#values")).to_contain_text("15 against 10: surrender")
    assert_well_made(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_player_drills_by_keyboard_with_no_page_load(server, visit, ann):
    page = visit(f"{server.url}/drill/?cell=pair-8-6", ann, width=360)
    page.evaluate("window.sameDocument = true")
    page.keyboard.press("p")
    expect(page.locator("#streak")).to_have_text("1")
    expect(page.locator("#announcer")).to_contain_text("Right: split.")
    assert page.evaluate("window.sameDocument")

    page.goto(f"{server.url}/drill/?cell=pair-10-6")
    page.keyboard.press("h")
    expect(page.locator("#answer")).to_contain_text("The move is stand.")
    expect(page.locator("#score")).to_have_text("1 of 2")
    expect(page.get_by_role("link", name="Pair of 10s against 6")).to_be_visible()
    assert_well_made(page)

    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator("form.drill-moves")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_recurring_mistake_leads_from_the_players_page_to_its_drill(start_server, visit, ann):
    game = Game(ann)
    for _ in range(2):
        game.round("5 10 6 6 4", "stand")
    grade_waiting()
    page = visit(f"{start_server().url}/players/ann/", ann, width=360)
    expect(page.locator("#coach")).to_contain_text("Result of 2 rounds")
    page.locator("#mistakes-fold > summary").click()
    assert_well_made(page)
    page.get_by_role("link", name="Drill hard 11 against 6").click()
    expect(page.locator(".drill-ask")).to_have_text("Hard 11 against 6 Weak spot")
