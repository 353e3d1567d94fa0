import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.conftest import PLAIN_HOST
from tests.server import free_port, wait_until
from tests.simulations.stored import finished, of_release_2

pytest.importorskip("numba")
COUNTER = {"count": "hilo", "ramp": "0:1,2:4,4:8", "bankroll": "10k"}
STALE = re.compile(r"\bstale\b")


def test_a_visitor_on_a_phone_simulates_a_counter_and_uses_the_suggested_ramp(server, visit):
    page = visit(f"{server.url}/simulator/?rounds=10M&seed=1&hours=1&bankroll=20000", width=320)
    expect(page.get_by_label("Bet ramp")).to_be_hidden()
    page.get_by_text("Bets, boxes and counting").click()
    page.get_by_text("Count cards").click()
    page.get_by_label("Count", exact=True).select_option("Zen")
    expect(page.get_by_label("Bet ramp")).to_have_value("2:1, 4:2, 6:4, 8:6, 10:8")
    assert_well_made(page)

    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("#status")).to_contain_text("Dealt 10,000,000 rounds.", timeout=180_000)
    expect(page.locator("#verdict")).to_contain_text("With no mistakes, you win about $")
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    assert page.locator(".line-chart polyline:not(.band)").count() == 9
    assert_well_made(page)

    ramp = downloaded(page)["suggested"]["ramp"]
    page.get_by_label("Hours of play").fill("2")
    expect(page.locator("#headline")).to_contain_text("A trip of 2 hours")
    page.get_by_text("Use this ramp").click()
    expect(page.get_by_text("In use here")).to_be_visible()
    assert downloaded(page)["plan"]["ramp"] == ramp

    page.get_by_label("Boxes at +4", exact=True).fill("2")
    expect(page.locator("#verdict")).to_have_text("A change to the boxes needs a new deal.")
    page.get_by_role("button", name="Deal it").click()
    expect(page.locator("#verdict")).to_contain_text("trips end behind", timeout=180_000)
    expect(page.get_by_label("Hours of play")).to_have_value("2", timeout=180_000)
    expect(page.get_by_label("Boxes at +4", exact=True)).to_have_value("2")


def downloaded(page):
    with page.expect_download() as saving:
        page.get_by_text("Download all as JSON").click()
    return json.loads(saving.value.path().read_text())


def test_another_count_or_shoe_brings_its_own_ramp_and_loses_no_other(server, visit):
    page = visit(f"{server.url}/simulator/?count=hilo&ramp=0:1,3:7&indices=hard-16-10-stand:2")
    count, ramp = page.get_by_label("Count", exact=True), page.get_by_label("Bet ramp")
    count.select_option("KO")
    expect(page.locator("#system-changed")).to_contain_text("those for KO in 6 decks")
    expect(page.get_by_label("Bet ramp, by the running count")).to_have_value(re.compile(" -4:2,"))
    expect(page.get_by_label("Edited indices")).to_have_value("")
    page.get_by_label("Type the rules").fill("2D")
    expect(ramp).to_have_value(re.compile(" 1:2,"))
    page.get_by_role("button", name="Put back what was there").click()
    expect(ramp).to_have_value(re.compile(" -4:2,"))
    count.select_option("Hi-Lo")
    expect(ramp).to_have_value("0:1,3:7")
    expect(page.get_by_label("Edited indices")).to_have_value("hard-16-10-stand:2")
    count.select_option("Your own tags")
    page.get_by_label("Your tags").fill("1 2 3")
    page.get_by_label("Your tags").blur()
    expect(page.locator("#id_tags_error")).to_contain_text("That is 3 tags")


def test_typing_reprices_and_the_address_the_link_and_the_download_agree(start_server, visit):
    run = finished(**COUNTER)
    site = f"http://{PLAIN_HOST}:{(port := free_port())}"
    start_server(port=port, BLACKJACK_URL=site)
    page = visit(site + run.get_absolute_url())
    page.get_by_label("Units at +3", exact=True).fill("6")
    page.get_by_label("Betting unit").fill("25")
    prices = re.compile(r"\?unit=25&ramp=1:1,2:4,3:6,4:8$")
    expect(page).to_have_url(prices)
    expect(page.get_by_label("Its link")).to_have_value(prices)
    expect(page.get_by_label("Betting unit")).to_be_focused()
    expect(page.locator('[data-placed="3"]')).to_have_text("$150")
    expect(page.locator(".line-chart")).to_contain_text("by formula")
    verdict = page.locator("#verdict").inner_text()
    assert f"${downloaded(page)['win_an_hour'] * 25:.2f} an hour" in verdict
    assert_well_made(page)

    page.get_by_role("link", name="Change and run again").click()
    expect(page.get_by_label("Bet ramp")).to_have_value("1:1, 2:4, 3:6, 4:8")
    page.go_back()
    expect(page.locator("#verdict")).to_have_text(verdict)
    page.get_by_label("Units at +3", exact=True).fill("5")
    page.get_by_label("Units at +3", exact=True).press("Enter")
    page.get_by_role("button", name="Save as my ramp").click()
    expect(page.get_by_text("your ramp is 1:1, 2:4, 3:5, 4:8.")).to_be_visible()


def test_a_late_answer_a_slip_and_a_lost_site_never_leave_old_figures_looking_new(server, visit):
    page = visit(server.url + finished(**COUNTER).get_absolute_url(), width=360)
    unit, main, held = page.get_by_label("Betting unit"), page.locator("main"), []
    page.route(re.compile(r"/prices/.*unit=20&"), lambda route: held.append(route))
    with page.expect_request(re.compile("unit=20&")):
        unit.fill("20")
    expect(main).to_have_class(STALE)
    unit.fill("30")
    expect(page.locator("#headline")).to_contain_text("Bets of $30 to $240")
    with page.expect_response(re.compile("unit=20&")) as late:
        held[0].continue_()
    late.value.finished()
    page.wait_for_timeout(100)
    expect(page).to_have_url(re.compile(r"\?unit=30$"))
    expect(main).not_to_have_class(STALE)

    row = page.get_by_label("Units at +5", exact=True)
    row.fill("lots")
    expect(row).to_have_accessible_description(re.compile("is not a bet"))
    expect(main).to_have_class(STALE)
    page.reload()
    expect(row).to_have_value("lots")
    expect(page.get_by_text("Win an hour")).to_have_count(0)

    page.context.set_offline(True)
    row.fill("10")
    expect(page.locator("#brief")).to_contain_text("not answering")
    expect(main).to_have_class(STALE)
    page.context.set_offline(False)
    expect(page.locator("#headline")).to_contain_text("Bets of $30 to $300", timeout=15_000)
    expect(page.locator(".errorlist")).to_have_count(0)


def test_large_bets_on_three_boxes_fit_the_narrowest_phone(server, visit):
    run = finished(count="ko", ramp="-5:0,-4:1,3:12.5x3", unit="1k", bankroll="9m", limit="")
    assert_well_made(visit(server.url + run.get_absolute_url(), width=320))


def test_a_run_is_repriced_with_no_script(server, browser, transactional_db):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(server.url + of_release_2().get_absolute_url())
        page.get_by_label("Betting unit").fill("50")
        page.get_by_label("Betting unit").press("Enter")
        expect(page).to_have_url(re.compile(r"/\?unit=50$"))
        expect(page.locator("#headline")).to_contain_text("Flat bets of $50")
        expect(page.get_by_label("Units at +3", exact=True)).to_be_hidden()
        page.get_by_text("What counting cards would change").click()
        expect(page.get_by_label("Units at +3", exact=True)).to_be_visible()


def test_four_runs_are_compared_on_a_phone_and_the_link_opens_for_another(server, visit):
    run, worse = finished(**COUNTER), finished(-0.007, **COUNTER, rules="vegas")
    page = visit(server.url + run.get_absolute_url(), width=320)
    page.get_by_label("Units at +4", exact=True).fill("12")
    expect(page).to_have_url(re.compile("4:12"))
    page.get_by_role("link", name="Compare").click()
    expect(page.locator("#verdict")).to_contain_text("B is better")
    for other in (worse, of_release_2()):
        page.get_by_label("a run's link").fill(server.url + other.get_absolute_url())
        page.get_by_role("button", name="Add").click()
    expect(page.locator("#verdict")).to_contain_text("B is the best")
    expect(page.get_by_text("Remove one to add another")).to_be_visible()
    assert_well_made(page)

    page.get_by_role("link", name="Remove B").click()
    expect(page.locator("#verdict")).to_contain_text("A is the best")
    friend = visit(page.get_by_label("Its link").input_value())
    expect(friend.locator(".run-cards > li")).to_have_count(3)
    assert_well_made(friend)


def test_typed_rules_replace_the_penetration_and_the_limit_on_the_form(server, visit):
    page = visit(f"{server.url}/simulator/?count=hilo&dealt=60", width=740, height=360)
    page.locator("#id_shorthand").evaluate(
        """field => {
            field.value = "8D H17 85% pen max_bet=500";
            field.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
    )
    expect(page.locator("#id_limit")).to_have_value("500")
    expect(page.locator("#id_dealt")).to_have_value("")


def test_a_ramp_that_is_selected_to_be_typed_over_stays_so_when_a_late_answer_comes(server, visit):
    page, held = visit(f"{server.url}/simulator/?count=hilo"), []
    ramp = page.get_by_label("Bet ramp")
    page.route("**/simulator/ramp/*count=ko*", lambda route: held.append(route), times=1)
    page.get_by_label("Count", exact=True).select_option("KO")
    ramp.select_text()
    wait_until(lambda: page.wait_for_timeout(20) or held)[0].continue_()
    expect(page.locator("#system-changed")).to_contain_text("those for KO")
    page.keyboard.type("0:1,2:9")
    expect(ramp).to_have_value("0:1,2:9")


def test_back_from_a_run_finds_the_form_as_it_was_sent(server, visit):
    page = visit(f"{server.url}/simulator/?rounds=1000&hours=0.1")
    page.get_by_label("Betting unit").fill("25")
    page.get_by_text("Bets, boxes and counting").click()
    page.get_by_text("Count cards").click()
    page.get_by_label("Count", exact=True).select_option("KO")
    page.get_by_label("Bet ramp").fill("-5:1,-4:3,2:9")
    expect(page.locator("#ramp-reading")).to_contain_text("+2 or more: $225")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("#status")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Betting unit")).to_have_value("25")
    expect(page.get_by_label("Bet ramp, by the running count")).to_have_value("-5:1,-4:3,2:9")
    expect(page.get_by_label("Bet ramp")).to_be_visible()
