"""Form fields that read amounts and cards with the game's one parser."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.coach.count_text import parse_system, parse_true_count
from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_amount, parse_cards, tidy


class ParsedField(forms.Field):
    """Text read by a function of `parsing`, whose refusal becomes the field's error."""

    parse: Callable[[str], Any]

    def to_python(self, value: Any) -> Any:
        """The value typed, or None for a blank."""
        text = tidy("" if value is None else str(value))
        try:
            return self.parse(text) if text else None
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None


class AmountField(ParsedField):
    """A whole amount of money."""

    parse = staticmethod(parse_amount)
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})


class SystemField(ParsedField):
    """A counting system, by its key, its name or its tags."""

    parse = staticmethod(parse_system)


class TrueCountField(ParsedField):
    """A true count. A phone's number pad has no minus sign, so this is plain text."""

    parse = staticmethod(parse_true_count)
    widget = forms.TextInput(attrs={"autocomplete": "off"})


class CardsField(ParsedField):
    """A list of cards."""

    parse = staticmethod(parse_cards)
    widget = forms.TextInput(attrs={"autocapitalize": "characters", "autocomplete": "off"})
