"""A class's names, as they are pasted from a list or a spreadsheet."""

import csv
import re

from django import forms
from django.core.exceptions import ValidationError

from tables.engine.errors import RefusalError
from tables.models.names import name_key, tidy_name
from tables.services import accounts
from tables.services.classes import MOST_PUPILS

_LIST_MARK = re.compile(r"\A([0-9]{1,3}[.)]|[-–•*])\s+")
_SEPARATORS = str.maketrans(";\t，", ",,,")
_HEADING = re.compile(r"((first|last|full|user|student|pupil) ?)?names?|students?|pupils?")
_LONGEST_LINE = 1000


class ClassForm(forms.Form):
    """Names, one a line. Every bad line is named, by its number in the box."""

    names = forms.CharField(
        strip=False,
        max_length=200 * MOST_PUPILS,
        widget=forms.Textarea(attrs={"rows": 14, "spellcheck": "false", "autofocus": True}),
        help_text=f"One name a line, at most {MOST_PUPILS}. You can paste a spreadsheet's column.",
    )

    def __init__(self, *args: object, **kwargs: object) -> None:
        """Leave the length to the server. A browser would cut the list without a word."""
        super().__init__(*args, **kwargs)  # type: ignore[arg-type]
        del self.fields["names"].widget.attrs["maxlength"]

    def clean_names(self) -> list[str]:
        """The names, tidied and in order."""
        lines = enumerate(self.cleaned_data["names"].splitlines(), start=1)
        rows = [(number, cells) for number, line in lines if (cells := _cells(line))]
        if not 0 < len(rows) <= MOST_PUPILS:
            raise ValidationError(f"Give 1 to {MOST_PUPILS} names. That is {len(rows)}.")
        first_seen: dict[str, int] = {}
        faults = []
        for number, cells in rows:
            earlier = first_seen.setdefault(name_key(cells[0]), number)
            if fault := _fault(cells, None if earlier == number else earlier):
                faults.append(f"Line {number}, “{', '.join(cells)[:60]}”: {fault}")
        if faults:
            raise ValidationError(faults)
        return [cells[0] for _, cells in rows]


def _cells(line: str) -> list[str]:
    """A line's filled cells, without a list's number or bullet."""
    text = line[:_LONGEST_LINE].lstrip("\ufeff ")
    cells = next(csv.reader([_LIST_MARK.sub("", text).translate(_SEPARATORS)]), [])
    return [name for cell in cells if (name := tidy_name(cell))]


def _fault(cells: list[str], earlier: int | None) -> str:
    """Why a line can't be an account, or nothing. `earlier` is a line with the same name."""
    if len(cells) > 1:
        return "This has more than one column. Keep only the name, with no comma or tab in it."
    if _HEADING.fullmatch(name_key(cells[0])):
        return "This looks like a column's heading. Remove it."
    if earlier:
        return f"Line {earlier} has the same name. Add an initial to one of them."
    try:
        accounts.check_name(cells[0])
    except RefusalError as refusal:
        return str(refusal)
    return ""
