from playwright.sync_api import expect

from tables.accounts.models import key_digest
from tables.bots import tokens
from tests.browser.checks import assert_well_made


def test_a_player_makes_a_bot_copies_its_token_and_deletes_it(server, visit, ann):
    page = visit(server.url + "/accounts/settings/", ann, width=360)
    # As on plain http.
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.get_by_role("link", name="Your bots").click()
    page.get_by_label("Name of a new bot").fill("W" * 24)
    page.get_by_role("button", name="Make bot").dblclick()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert_well_made(page)
    assert "bot_token" not in [cookie["name"] for cookie in page.context.cookies()]

    page.get_by_role("link", name="Back to your bots").click()
    name = page.get_by_label("Name of a new bot")
    name.press("ControlOrMeta+v")
    assert tokens.bot_for(key_digest(name.input_value())) == ann.bots.get()
    assert_well_made(page)
    page.go_back()
    expect(page.get_by_text("the site keeps no copy")).to_be_visible()

    page.get_by_role("link", name="Back to your bots").click()
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("No token", exact=True)).to_be_visible()
    page.get_by_role("link", name="Delete").click()
    assert_well_made(page)
    page.get_by_role("button", name="Delete the bot").click()
    expect(page.get_by_text("is deleted.")).to_be_visible()
