"""The kinds of field that the simulator's forms are made of."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.common.fields import ParsedField
from tables.engine.declaring import NO_LIMIT
from tables.engine.errors import RefusalError
from tables.engine.parsing import MONEY_SIGNS, parse_number, parse_whole, plain
from tables.engine.rules import VARIATIONS

MOST_DOLLARS = 1_000_000_000


class TypedField(ParsedField):
    """Text that one of the simulator's parsers reads."""

    def __init__(
        self, label: str, parse: Callable[[str], Any], keys: str = "text", **more: Any
    ) -> None:
        """`keys` is the keyboard that a phone shows."""
        attrs = {"inputmode": keys, "autocomplete": "off"}
        words = {"autocapitalize": "none", "spellcheck": "false"} if keys == "text" else {}
        super().__init__(label=label, widget=forms.TextInput(attrs | words), **more)
        self.parse = parse


class NumberField(TypedField):
    """A number within limits, which may be typed with one of some `marks`, such as $."""

    def __init__(self, label: str, least: float, most: float, marks: str = "", **more: Any) -> None:
        """It is whole if `least` is an int."""
        whole = isinstance(least, int)
        parse = parse_whole if whole else partial(parse_number, marks=marks)
        super().__init__(label, parse, "numeric" if whole else "decimal", **more)
        self.least, self.most = least, most

    def validate(self, value: Any) -> None:
        """Refuse a number outside the limits."""
        super().validate(value)
        if value is not None and not self.least <= value <= self.most:
            raise ValidationError(f"Choose {self.least:,g} to {self.most:,}, not {value:,.15g}.")


class DollarsField(NumberField):
    """An amount of money, from a cent up."""

    def __init__(self, label: str, **more: Any) -> None:
        """The label gains the sign."""
        super().__init__(f"{label}, $", 0.01, MOST_DOLLARS, MONEY_SIGNS, **more)


class LimitField(DollarsField):
    """A largest bet, where the rules' own words for no limit are as good as a blank."""

    def to_python(self, value: Any) -> Any:
        """The amount, or None for no limit."""
        is_none = VARIATIONS["max_bet"].spelling(value or "") == NO_LIMIT
        return None if is_none else super().to_python(value)


class HoursField(NumberField):
    """A number of hours, which may be typed with the word."""

    def to_python(self, value: Any) -> Any:
        """The number."""
        bare = re.sub(r"(?i)(?<=\d) ?h(?:ou)?r?s?$", "", plain(value or ""))
        return super().to_python(bare)


class MenuField(forms.ChoiceField):
    """A menu whose value, in a link, may be typed as on the command line."""

    def __init__(self, parse: Callable[[str], Any], **more: Any) -> None:
        """`parse` gives the value that a text stands for."""
        super().__init__(**more)
        self.parse = parse

    def clean(self, value: Any) -> Any:
        """The value that was typed."""
        try:
            return self.parse(str(value))
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None


@contextmanager
def refused_at(form: forms.Form, name: str | None) -> Iterator[None]:
    """Turn a refusal into the error of one of a form's fields."""
    try:
        yield
    except RefusalError as refusal:
        form.add_error(name, str(refusal))
