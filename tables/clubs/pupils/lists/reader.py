"""A pasted list as names, with a note on each line that was dropped, changed or is doubtful."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tables.clubs.pupils.lists.cells import CellName, is_lettered, read_cell
from tables.clubs.pupils.lists.columns import (
    ListColumn,
    ListLayout,
    by_contents,
    by_headings,
    columns_of,
    may_hold_names,
)
from tables.clubs.pupils.lists.headings import is_heading_row, is_title
from tables.clubs.pupils.lists.rows import SUFFIX, PastedRow, PastedTable, split_rows

WHICH_COLUMNS = "No heading says which columns hold the names, or in what order. Check them."
WHETHER_MORE = (
    "A column that was left out has a heading that is not known. Is it a part of the name?"
)
WHICH_ORDER = "A name with a comma was read as surname, then first name. Check the order."
WHETHER_PUPILS = "Several names on a line were read as a pupil each. Check that they are."
_HEADING_WITHIN = 6
_MOST_WORDS = 5
_IN_NAMES = " '-.·・\u200c\u200d"
_INITIAL_OR_LETTER = re.compile(r"[A-Z]\. ?\w{2,} \w|[a-z]\.")
_AND = re.compile(r"(?:^| )(?:and|&) ")


class ListedName(NamedTuple):
    """A name and the line that it came from. One with a reason for being `dropped` is no pupil."""

    number: int
    source: str
    name: str
    dropped: str = ""
    changes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


class ClassList(NamedTuple):
    """All that was read, how it was read, and the question that this leaves, if any."""

    lines: list[ListedName]
    columns: list[ListColumn]
    layout: ListLayout
    question: str

    @property
    def names(self) -> list[str]:
        """The pupils' names."""
        return [line.name for line in self.lines if not line.dropped]

    @property
    def has_order(self) -> bool:
        """Whether any name has parts that could be swapped."""
        is_joined = len(self.layout.places) > 1 and not self.layout.is_pupil_per_cell
        return is_joined or any("," in line.source for line in self.lines if line.changes)


def read_list(text: str, layout: ListLayout | None = None) -> ClassList:
    """Read a list in the layout given, or else in the likeliest."""
    table = split_rows(text)
    heading = _heading_of(table.rows)
    dropped = {row: why for row in table.rows if (why := _why_dropped(row, heading))}
    body = [row for row in table.rows if row not in dropped]
    in_order = is_lettered([next(filter(None, row.cells)) for row in body])
    # `A. Diaz`, `B. Lee` may as well be initials, so those are kept and asked about.
    has_letters = in_order and (len(body) > 3 or any(map(_has_more_than_surname, body)))
    cells = {row: _read_row(row, has_letters) for row in body}
    texts = [[cell.text for cell in row] for row in cells.values() if any(c.text for c in row)]
    columns = columns_of(texts, heading.cells if heading else ())
    headed = by_headings(columns)
    usual = headed or by_contents(columns, len(texts), is_surname_first=_is_prose(table))
    if layout is None:
        layout = usual._replace(is_pupil_per_cell=usual.is_pupil_per_cell or _is_two_pupils(texts))
    layout = layout._replace(places=layout.places or usual.places)
    is_guess = not headed and layout.places == usual.places
    lines = []
    for row in table.rows:
        if row in dropped:
            lines.append(ListedName(row.number, row.text, _joined(row.cells), dropped[row]))
        else:
            lines += _names_in(row, cells[row], layout, may_stray=is_guess or len(columns) == 1)
    lines = _with_doubts_from_neighbours(lines, may_be_letters=in_order and not has_letters)
    return ClassList(lines, columns, layout, _question(columns, layout, is_headed=bool(headed)))


def _heading_of(rows: list[PastedRow]) -> PastedRow | None:
    """The widest row of headings near the top. A title such as Pupils may stand above it."""
    found = [row for row in rows[:_HEADING_WITHIN] if is_heading_row(row.cells)]
    return max(found, key=_width, default=None)


def _width(row: PastedRow) -> int:
    """How many of a row's cells are filled."""
    return sum(map(bool, row.cells))


def _why_dropped(row: PastedRow, heading: PastedRow | None) -> str:
    """Why a row is taken for no pupil's, or nothing."""
    if is_heading_row(row.cells):
        return "This looks like a heading."
    if heading and row.number < heading.number:
        return "This stands above the headings."
    first = next(filter(None, row.cells))
    # In a table, `Year 9` may begin every pupil's row.
    has_name = _width(row) > 1 and any(
        read_cell(cell, has_letters=False).text and not is_title(cell) for cell in row.cells
    )
    is_labelled = first.endswith(":") and any(map(str.isalpha, first))
    if is_title(first) and any(map(str.isalpha, first)) and (is_labelled or not has_name):
        return "This looks like a title or a total."
    return ""


def _has_more_than_surname(row: PastedRow) -> bool:
    """Whether a lettered row has two words after its letter, or the letter in a cell of its own."""
    return _width(row) > 1 or " " in read_cell(_joined(row.cells), has_letters=True).text


def _read_row(row: PastedRow, has_letters: bool) -> list[CellName]:
    """Each cell of a row. Only the first that is filled can begin with the list's letter."""
    first = next(place for place, cell in enumerate(row.cells) if cell)
    is_table = _width(row) > 1
    return [
        CellName("", (cell,))
        if is_table and is_title(cell)
        else read_cell(cell, has_letters=has_letters and place == first)
        for place, cell in enumerate(row.cells)
    ]


def _is_prose(table: PastedTable) -> bool:
    """Whether the rows read `Diaz, Ana, 9B`. A spreadsheet puts no space after its commas."""
    return table.separator == "," and all(", " in row.text for row in table.rows)


def _is_two_pupils(texts: list[list[str]]) -> bool:
    """Whether the whole list is one line such as `Ana Diaz, Bob Lee` or `Ana, Bob and Cat`."""
    parts = texts[0][0].split(", ") if len(texts) == 1 and len(texts[0]) == 1 else []
    return len(parts) > 1 and (all(" " in part for part in parts) or bool(_AND.search(parts[-1])))


def _names_in(
    row: PastedRow, cells: list[CellName], layout: ListLayout, *, may_stray: bool
) -> Iterator[ListedName]:
    """The pupil on a row, or the several. With `may_stray`, a lone name may be in any column."""
    filled = [place for place, cell in enumerate(cells) if cell.text]
    places = [place for place in layout.places if place in filled]
    places = places or (filled if may_stray and len(filled) == 1 else [])
    if not places:
        yield ListedName(row.number, row.text, _joined(row.cells), "No name was found here.")
        return
    unused = [cells[place].text for place in filled if place not in places]
    gone = [*(each for cell in cells for each in cell.removed), *unused]
    changes = [f"Left out {', '.join(map(_in_quotes, gone))}."] if gone else []
    texts = [cells[place].text for place in places]
    if layout.is_pupil_per_cell:
        texts = texts[0].split(", ") if len(cells) == 1 else texts
        for text in filter(None, [*texts[:-1], *_AND.split(texts[-1])]):
            yield _name_of(row._replace(text=text), [text], layout, changes)
            changes = []
    else:
        listed = _name_of(row, texts, layout, changes)
        # The van der between a first name and a surname is mostly blank.
        is_short = bool(layout.places) and not {layout.places[0], layout.places[-1]} <= set(places)
        yield _doubted(listed, "A part of this name may be missing.") if is_short else listed


def _name_of(
    row: PastedRow, texts: list[str], layout: ListLayout, changes: list[str]
) -> ListedName:
    """One name, from its columns or from the two sides of its comma."""
    parts, suffixes = texts, []
    if len(texts) == 1:
        parts = [part.strip() for part in texts[0].split(",") if part.strip()]
        suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
        parts = [part for part in parts if part not in suffixes]
        parts = parts[::-1] if len(parts) == 2 else [", ".join(parts)]
    name = " ".join([*parts[:: -1 if layout.is_swapped else 1], *suffixes])
    if len(texts) > 1:
        changes = [f"Joined {len(texts)} columns.", *changes]
    elif name != texts[0]:
        is_turned = len(parts) == 2 and not layout.is_swapped
        changes = ["Moved the surname last." if is_turned else "Left out the comma.", *changes]
    return ListedName(row.number, row.text, name, "", tuple(changes), tuple(_doubts_of(name)))


def _doubts_of(name: str) -> Iterator[str]:
    """What is odd about a name in itself."""
    odd = (ch for ch in name if unicodedata.category(ch)[0] not in "LMN" and ch not in _IN_NAMES)
    if character := next(odd, None):
        yield f"This holds “{character}”. Is it one pupil's name, and no more?"
    elif any(map(str.isdigit, name)):
        yield "This holds a number. Is it a pupil's name?"
    elif len(name.split()) > _MOST_WORDS or " - " in name or _AND.search(name):
        yield "Is this one pupil's name, and no more?"
    elif len(name.rstrip(".")) == 1 and name.isascii():
        yield "This is only one letter."
    if _INITIAL_OR_LETTER.match(name):
        yield f"“{name[:2]}” was kept as an initial. Is it the list's numbering?"


def _with_doubts_from_neighbours(
    lines: list[ListedName], *, may_be_letters: bool
) -> list[ListedName]:
    """Doubt what is odd beside the other lines: a first or last one unlike all the rest."""
    kept = [line for line in lines if not line.dropped]
    if may_be_letters:
        doubt = "The letter was kept as an initial. Is it the list's numbering?"
        return [line if line.dropped or line.doubts else _doubted(line, doubt) for line in lines]
    plain = [line for line in kept if not line.changes]
    is_odd_one = len(kept) > 2 and 0 < len(plain) <= min(2, len(kept) // 3)
    odd = [line for line in plain if is_odd_one and line in (kept[0], kept[-1])]
    # A heading in a language that is not known is mostly one word, above names of several.
    if len(kept) > 2 and [line for line in kept if " " not in line.name] == kept[:1]:
        odd.append(kept[0])
    doubt = "This is written unlike the other lines. Is it a title?"
    return [_doubted(line, doubt) if line in odd else line for line in lines]


def _question(columns: list[ListColumn], layout: ListLayout, *, is_headed: bool) -> str:
    """What the list itself leaves open."""
    if layout.is_pupil_per_cell:
        return WHETHER_PUPILS
    if len(columns) > 1 and not is_headed:
        return WHICH_COLUMNS
    if len(layout.places) == 1 and any(
        may_hold_names(column) for column in columns if column.place not in layout.places
    ):
        return WHETHER_MORE
    used = (text for column in columns if column.place in layout.places for text in column.texts)
    return WHICH_ORDER if not layout.is_swapped and any("," in text for text in used) else ""


def _doubted(line: ListedName, doubt: str) -> ListedName:
    """A line with one more doubt."""
    return line._replace(doubts=(*line.doubts, doubt))


def _joined(cells: Sequence[str]) -> str:
    """A row's cells as one text."""
    return " ".join(filter(None, cells))


def _in_quotes(removed: str) -> str:
    """Something that was left out, as a note names it."""
    return removed if removed in ("the bullet", "the quotes") else f"“{removed}”"
