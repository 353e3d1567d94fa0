from axe_playwright_python.sync_playwright import Axe

AXE = Axe()
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# A colour that is still on its way from the other theme would be judged half-way.
RUN_AXE = """async (options) => {
    for (const change of document.getAnimations()) {
        if (change instanceof CSSTransition) change.finish();
    }
    return (await axe.run(options)).violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes.map(({ html, any }) => [html, any[0]?.message])]);
}"""


def assert_well_made(page):
    """axe finds nothing serious in either theme, and nothing makes the page scroll sideways."""
    # Preloading fetches stylesheets in a way that the content security policy forbids.
    options = {"resultTypes": ["violations"], "preload": False}
    is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    own, other = ("dark", "light") if is_dark else ("light", "dark")
    page.evaluate(AXE.axe_script)
    serious = {own: page.evaluate(RUN_AXE, options)}
    page.emulate_media(color_scheme=other)
    serious[other] = page.evaluate(RUN_AXE, options | {"runOnly": COLOUR_RULES})
    page.emulate_media(color_scheme=own)
    assert not any(serious.values()), f"{page.url}: {serious}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
