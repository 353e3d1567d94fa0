import json

from playwright.sync_api import expect

from tables.accounts.models import Player
from tables.play.chat import services as chat
from tests.browser.checks import assert_well_made
from tests.helpers.playing import PASSWORD, Game, new_player
from tests.server import wait_until


def test_a_visitor_signs_up_looks_after_their_account_and_deletes_it(server, visit):
    page = visit(server.url + "/accounts/login/?next=/accounts/settings/", width=360)
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setTimezoneOverride", {"timezoneId": "America/New_York"})
    assert_well_made(page)
    page.get_by_role("link", name="Create an account").click()
    expect(page.get_by_text("Times will be shown for America/New York")).to_be_visible()
    page.get_by_label("Username").fill("Dan")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    assert_well_made(page)
    page.get_by_role("button", name="Sign up").click()

    expect(page.get_by_label("Time zone")).to_have_value("America/New_York")
    device.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    page.reload()
    assert_well_made(page)
    page.get_by_role("button", name="Use this device").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your settings are saved")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["account"]["time_zone"] == "Asia/Tokyo"

    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Password").fill(PASSWORD)
    assert_well_made(page)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    assert not Player.objects.exists()


def test_an_administrator_runs_the_site_from_a_phone(server, visit, ann):
    new_player("boss", is_staff=True, is_superuser=True)
    game = Game(ann)
    game.round("8S 9H 8D 8C 10S 9D", "split", "stand", "stand")
    game.round("5S QH 6D 7C")
    chat.say(code=game.code, player_id=ann.pk, text="x" * 200)
    page = visit(server.url + "/admin/", width=360)

    def follow(*names):
        for name in names:
            page.locator("main").get_by_role("link", name=name).first.click()
            page.wait_for_load_state()
            assert_well_made(page)

    assert_well_made(page)
    page.get_by_label("Username").fill("boss")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name="The site today")).to_be_visible()
    assert_well_made(page)

    follow("Open tables", game.code, "Void round")
    page.get_by_role("button", name="Void round").click()
    expect(page.get_by_text("every stake is refunded")).to_be_visible()
    follow("Its rounds")

    page.goto(server.url + "/admin/tables/player/?q=ann")
    assert_well_made(page)
    follow("ann", "Adjust")
    page.get_by_label("Amount").fill("-50")
    page.get_by_label("Reason").fill("Paid twice")
    page.get_by_role("button", name="Adjust balance").click()
    expect(page.get_by_text("Paid twice (by boss)")).to_be_visible()
    assert_well_made(page)
    follow("The whole ledger")

    page.goto(f"{server.url}/admin/tables/player/{ann.pk}/change/")
    page.get_by_text("Permissions", exact=True).click()
    assert_well_made(page)
    follow("All their rounds", "seat 1")
    expect(page.get_by_role("img", name="nine of hearts")).to_be_visible()

    table = visit(f"{server.url}/tables/{game.code}/", ann)
    table.get_by_role("button", name="Deal").click()
    wait_until(lambda: game.table.round_id)
    page.goto(f"{server.url}/admin/tables/player/{ann.pk}/suspend/")
    page.get_by_label("Reason").fill("Shouting")
    page.get_by_role("button", name="Suspend").click()
    expect(table.get_by_text("Shouting").first).to_be_visible()
    table.reload()
    expect(table.get_by_text("Shouting")).to_be_visible()
    assert game.view.is_settled
