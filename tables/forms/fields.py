"""Form fields that read amounts and cards with the game's one parser."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_amount, parse_cards, parse_decks, tidy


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


class DecksField(AmountField):
    """A number of decks."""

    parse = staticmethod(parse_decks)


class CardsField(ParsedField):
    """A list of cards."""

    parse = staticmethod(parse_cards)
    widget = forms.TextInput(attrs={"autocapitalize": "characters", "autocomplete": "off"})
