"""Driving the table page as a player does."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def deal(page, bet=None):
    expect(button(page, "Deal")).to_be_enabled()
    if bet:
        page.get_by_label("Bet", exact=True).fill(str(bet))
    press(page, "Deal")


def unfold(page, *names):
    """Open sections of the side, which on a small screen is behind More."""
    if not page.locator("#side").is_visible():
        press(page, "More")
    for name in names:
        summary = page.locator("summary").get_by_text(name, exact=True)
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()


def type_command(page, text):
    unfold(page, "Type commands")
    page.get_by_label("Command", exact=True).fill(text)
    page.keyboard.press("Enter")


def open_table(visit, server, game, player=None, **options):
    """The page of a table, once it is connected."""
    page = visit(f"{server.url}/tables/{game.code}/", player or game.host, **options)
    expect(page.locator('[data-command][aria-disabled="false"]').first).to_be_attached()
    return page


def catch_up(page):
    """Have a page ask for the table, after a change that the test made outside the server."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def circle(page, box, side_bet=None):
    return button(page, f"{side_bet}, box {box}" if side_bet else f"Box {box}")


def my_cards(page):
    return page.locator(".seat.mine .card")
