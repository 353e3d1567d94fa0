import os
import shutil
from pathlib import Path

import pytest
from django.test import Client

# Playwright keeps an event loop running in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# Chromium maps this name to loopback, but does not treat it as a secure origin.
PLAIN_HOST = "blackjack.test"
# The first is the quickest, since it draws no window around a page.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    on_path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not on_path and not Path(playwright.chromium.executable_path).exists():
        message = "No Chromium was found on PATH or in Playwright, so the browser tests can't run."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    flags = [
        f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-background-networking",
        "--disable-component-update",
    ]
    return {**browser_type_launch_args, "executable_path": on_path, "args": flags}


@pytest.fixture
def visit(browser, transactional_db):
    """Opens an address in a new browser profile, logged in as a player if one is given.

    A script error or a breach of the content security policy fails the test.
    """
    contexts, faults = [], []

    def open_page(
        url, player=None, *, width=1280, height=None, motion=False, touch=False, zone=None
    ):
        context = browser.new_context(
            viewport={"width": width, "height": height or (800 if width > 600 else 740)},
            timezone_id=zone,
            has_touch=touch,
            reduced_motion="no-preference" if motion else "reduce",
        )
        contexts.append(context)
        if player:
            client = Client()
            client.force_login(player, "django.contrib.auth.backends.ModelBackend")
            session = client.cookies["sessionid"].value
            origin = "/".join(url.split("/")[:3])
            context.add_cookies([{"name": "sessionid", "value": session, "url": origin}])
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
