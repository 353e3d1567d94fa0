from axe_playwright_python.sync_playwright import Axe


def assert_well_made(page):
    """axe finds nothing serious, and nothing makes the page scroll sideways."""
    # Preloading fetches stylesheets in a way that the content security policy forbids.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, f"{page.url}: {serious}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
