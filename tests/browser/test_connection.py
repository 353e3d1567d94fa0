import signal

from playwright.sync_api import expect

from tests.browser.tables import button, deal, open_table, press
from tests.helpers.playing import PASSWORD, Game


def test_a_silent_site_is_reported_within_three_seconds_and_probed_over_http(server, visit, ann):
    game = Game(ann).stack("10 9 2 8 5")
    page = open_table(visit, server, game)
    page.clock.install()
    page.reload()
    deal(page)
    expect(button(page, "Hit")).to_be_enabled()

    # The page's own clock is held still, so a slow machine can't stretch the three seconds.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    server.process.send_signal(signal.SIGSTOP)
    try:
        press(page, "Hit")
        page.clock.run_for(2900)
        expect(page.locator("#offline")).to_contain_text("No answer")
    finally:
        server.process.send_signal(signal.SIGCONT)
    page.clock.resume()
    expect(page.locator("#status")).to_have_text("Your turn: 17.")
    expect(page.locator("#offline")).to_be_hidden()

    # Firefox waits longer after each failed handshake, so none may be tried while the site is down.
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    server.kill()
    for _ in range(3):
        page.wait_for_event("requestfailed")
    assert not sockets
    server.start()
    press(page, "Stand")
    expect(page.locator("#result")).to_contain_text("Both have 17. Push.")
    assert len(sockets) == 1


def test_logging_out_or_changing_the_password_closes_the_table_at_once(server, visit, ann):
    game = Game(ann)
    page, other = open_table(visit, server, game), open_table(visit, server, game)
    tab = page.context.new_page()
    tab.goto(server.url + "/accounts/password_change/")
    for name, text in [
        ("old_password", PASSWORD),
        ("new_password1", "a new 21"),
        ("new_password2", "a new 21"),
    ]:
        tab.locator(f"[name={name}]").fill(text)
    tab.keyboard.press("Enter")
    expect(other.get_by_text("logged out")).to_be_visible()
    expect(button(page, "Deal")).to_be_enabled()
    press(tab, "Log out")
    expect(page.get_by_text("logged out")).to_be_visible()

    tries = []
    page.on("websocket", lambda socket: tries.append(socket.url))
    page.on("request", lambda request: tries.append(request.url))
    page.context.set_offline(True)
    page.context.set_offline(False)
    page.wait_for_timeout(3000)
    expect(page.get_by_text("logged out")).to_be_visible()
    assert not tries
