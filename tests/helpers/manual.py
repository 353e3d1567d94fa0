"""The manual's examples, so that tests run the very text that people copy."""

import re

from tests.server import ROOT


def blocks(page):
    """The text of each fenced block of a page."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```\w*\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def example(page, holding):
    [found] = [block for block in blocks(page) if holding in block]
    return found
