"""Splitting pasted text into rows of cells."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from tables.clubs.pupils.lists.headings import is_heading_row
from tables.common.case_folding import tidy_name

_PLAIN = str.maketrans(
    {"，": ",", "、": ",", "،": ",", "；": ";", "\u00a0": " ", "\u202f": " ", "\ufeff": None}
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
SUFFIX = re.compile(r"(?:jn?r|sn?r|ii|iii|iv)\.?", re.IGNORECASE)
_AFTER_NAME = re.compile(rf", {SUFFIX.pattern}(?=,|\s*$)", re.IGNORECASE)
_BETWEEN_ADDRESSES = re.compile(r"(?<=>)[,;] (?=[^<>\t]*<[^<>]*@)")
_GAP = re.compile(r"(?<=[^\s,;|]) {3,}(?=[^\s,;|])")
_QUOTED = re.compile(r'"[^"]*"')
# A quote that is never closed must not swallow the pupils below it.
_MOST_LINES_IN_A_ROW = 4


class PastedRow(NamedTuple):
    """A line that is not blank: its number in the box, its text, and its tidied cells."""

    number: int
    text: str
    cells: tuple[str, ...]


class PastedTable(NamedTuple):
    """The rows, and what separates their cells, if anything does."""

    rows: list[PastedRow]
    separator: str


def split_rows(text: str) -> PastedTable:
    """The rows of a text. One separator holds for them all."""
    lines = [_CONTROL.sub(" ", line) for line in text.translate(_PLAIN).splitlines()]
    lines = _with_tabs(lines)
    separator = _separator([line for line in lines if tidy_name(line)])
    rows, at = [], 0
    while at < len(lines):
        height = _height(lines[at : at + _MOST_LINES_IN_A_ROW], separator)
        line = " ".join(lines[at : at + height])
        if any(cells := _cells(line, separator)):
            rows.append(PastedRow(at + 1, line.strip(), cells))
        at += height
    return PastedTable(rows, separator)


def _with_tabs(lines: list[str]) -> list[str]:
    """Lines with a tab between a mail program's addresses, and for spaces that align columns."""
    lines = [_BETWEEN_ADDRESSES.sub("\t", line) for line in lines]
    filled = [line for line in lines if line.strip()]
    is_aligned = len(filled) > 1 and all(_GAP.search(line) and "\t" not in line for line in filled)
    return [_GAP.sub("\t", line) for line in lines] if is_aligned else lines


def _separator(lines: list[str]) -> str:
    """What stands between columns. The comma of `Diaz, Ana` does not: it is part of a name."""
    bare = [_AFTER_NAME.sub("", _QUOTED.sub("x", line)) for line in lines]
    marks = Counter(mark for line in bare for mark in "\t;|," if mark in line.strip(" \t"))
    found = [mark for mark in "\t;|" if 2 * marks[mark] >= max(1, marks[","])]
    if found:
        return max(found, key=marks.__getitem__)
    with_commas = [line.strip() for line in bare if "," in line]
    as_tables = sum(line.count(",") > 1 or bool(re.search(r",\S", line)) for line in with_commas)
    has_heading = any("," in line and is_heading_row(_cells(line, ",")) for line in lines)
    return "," if has_heading or 2 * as_tables > len(with_commas) else ""


def _height(lines: list[str], separator: str) -> int:
    """How many lines the first row takes. A spreadsheet quotes a cell that holds a line break."""
    reader = csv.reader(lines, delimiter=separator or "\t", strict=True)
    try:
        next(reader)
    except csv.Error:
        return 1
    return reader.line_num


def _cells(line: str, separator: str) -> tuple[str, ...]:
    """A line's cells. Stray quotes are left for the reader of names."""
    delimiter = separator or "\t"
    try:
        [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error:
        cells = line.split(delimiter)
    return tuple(tidy_name(cell, keeps_joiners=True) for cell in cells)
