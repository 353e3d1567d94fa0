"""Chromium without what Safari 15.4 lacks. The versions are from MDN's browser-compat-data."""

import re

REMOVED = """
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) {
    delete HTMLElement.prototype[name];
}
for (const name of ["toReversed", "toSorted", "toSpliced", "with"]) delete Array.prototype[name];
delete AbortSignal.timeout;
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""
# Misspelt, each of these spoils as much of a style sheet as it does there.
UNKNOWN = re.compile(r"popover-open|container\b|(?<=\d)cq[a-z]+|subgrid|color-mix|\bsafe(?= )")


def as_old_safari(page):
    def without_new_css(route):
        route.fulfill(body=UNKNOWN.sub("unknown", route.fetch().text()), content_type="text/css")

    page.add_init_script(REMOVED)
    page.route("**/*.css", without_new_css)
    page.reload()
    return page
