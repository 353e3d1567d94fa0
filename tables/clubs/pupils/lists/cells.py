"""Taking numbering, bullets, quotes and other data off the name in a cell."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import dropwhile
from string import ascii_lowercase
from typing import NamedTuple

_BULLETS = "•·*+>»‣⁃∙⋅§→⇒▶▷◻◼◽◾ "
# Word's second level is a Courier o, and its arrows and ticks are Wingdings letters.
_LETTER_BULLET = re.compile(r"(?:[oØü]|\[[ xX]?\])(?: (?![a-z])|$)")
_NUMBER = re.compile(
    r"(?:No\.? ?|[#(\[])?\d{1,4}(?:\.\d{1,3})*"
    r"(?:(?:st|nd|rd|th|[a-z](?=[.)]))?(?: ?[-–—.):\]/。°]+ ?| |$)|(?=[A-Z][a-z]))"
)
_ROMANS = [
    "x" * tens + ones
    for tens in range(4)
    for ones in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
][1:]
_LETTERS = [letter * times for times in (1, 2, 3, 4) for letter in ascii_lowercase]
_LABEL = re.compile(
    r"\(?(?P<label>(?P<first>[A-Za-z])(?P=first){0,3}|[ivx]+|[IVX]+)(?P<end>[.)]) ?"
)
_DATA = re.compile(
    r"[<(\[]?(?<![^\s<(\[,])(?:[^\s@<(,]+@[^\s@>),]+|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}(?:T[\d:.Z+]+)?"
    r"|\d{1,2}[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d{1,2}, \d{4}|\d+:\d\d(?::\d\d)?"
    r"|\+?\d[\d -]{3,}\d|[A-Z]{1,3}\d{4,})(?![^\s>)\],])[>)\]]?"
)
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_QUOTES = "\"“”„«»'"
_NO_VALUE = re.compile(r"#?n/a|#(?:ref|value|name)[!?]|null|none|true|false|tb[acd]", re.IGNORECASE)
_CODE = re.compile(r"\d+[^\W\d]{1,2}\d*|[^\W\d]\d+[^\W\d]?")


class CellName(NamedTuple):
    """The text of a cell that could be a name, and what was taken off it."""

    text: str
    removed: tuple[str, ...] = ()


def is_lettered(firsts: Sequence[str]) -> bool:
    """Whether the lines' first cells run A, B, C or I, II, III, as no class's initials do."""
    labels = [found["label"].lower() for cell in firsts if (found := _LABEL.match(cell))]
    runs = (_LETTERS[: len(labels)], _ROMANS[: len(labels)])
    return len(labels) > 1 and 2 * len(labels) > len(firsts) and labels in runs


def read_cell(cell: str, *, has_letters: bool) -> CellName:
    """The name in a cell. With `has_letters`, a leading `A.` is numbering and no initial."""
    if _NO_VALUE.fullmatch(cell) or _CODE.fullmatch(cell):
        return CellName("", (cell,))
    cell = _BOLD.sub(r"\1", cell)
    text = "".join(dropwhile(_is_bullet, cell))
    text = text[found.end() :] if (found := _LETTER_BULLET.match(text)) else text
    removed = ["the bullet"] if text != cell else []
    removed += [data.strip() for data in _DATA.findall(text)]
    text = " ".join(_DATA.sub("", text).split())
    if mark := _numbering(text, has_letters):
        removed.append(mark.strip())
        text = text.removeprefix(mark)
    text = text.strip(" ,;|-–—")
    if (bare := _unquoted(text)) != text:
        removed.append("the quotes")
    if not any(map(str.isalpha, bare)):
        return CellName("", (cell,) if cell and removed != ["the bullet"] else tuple(removed))
    return CellName(bare, tuple(removed))


def _is_bullet(character: str) -> bool:
    """Whether a character is a dash or a symbol. Word's own bullets are of private use."""
    return character in _BULLETS or unicodedata.category(character) in ("So", "Co", "Pd")


def _numbering(text: str, has_letters: bool) -> str:
    """The number or letter that a list put before a name, if any."""
    if number := _NUMBER.match(text):
        return number[0]
    found = _LABEL.match(text)
    if not found:
        return ""
    label, rest = found["label"], text[found.end() :]
    is_small = label.islower() and not rest[:1].islower()
    is_roman = len(label) > 1 and label.lower() in _ROMANS and not label.istitle()
    return found[0] if has_letters or found["end"] == ")" or is_small or is_roman else ""


def _unquoted(text: str) -> str:
    """A name without quotes around it, or a stray one. Those of `Robert "Bob"` stay."""
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text.replace('"', "").strip() if text.count('"') == 1 else text
