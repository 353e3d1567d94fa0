"""Writing CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

CONTENT_TYPE = "text/csv; charset=utf-8"
# Without it, a spreadsheet reads the file in its computer's own code page and garbles names.
BYTE_ORDER_MARK = "\ufeff"
_NOT_TEXT = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ .,/-]*\d[\d .,/-]*", re.I
)


def as_text(name: str) -> str:
    """A name, behind an apostrophe if a spreadsheet could read a formula, number or date in it."""
    return name if name[:1].isalpha() and not _NOT_TEXT.fullmatch(name) else f"'{name}"


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Some rows as text."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
