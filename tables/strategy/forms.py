"""What the coach's pages are asked."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from tables.coach.count_range import CountScale
from tables.coach.situation import MOST_SPARE_BETS, Situation
from tables.coach.systems import HI_LO, CountSystem
from tables.coach.typed import typed_situation
from tables.coach.typical_shoes import at_true_count
from tables.common.fields import CardsField, SystemField, TrueCountField
from tables.engine.errors import RefusalError
from tables.engine.parsing import folded
from tables.engine.rules import Rules
from tables.strategy.rules_form import RulesForm

NO_COUNT = "none"


class CountingForm(RulesForm):
    """Rules to study, and perhaps a count to study them with."""

    count = SystemField(label="Count", required=False)

    def clean(self) -> None:
        """Refuse a count that the shoe is too large for."""
        super().clean()
        if not self.errors and (count := self.cleaned_data["count"]):
            try:
                CountScale.of(count, self.chosen.decks)
            except RefusalError as refusal:
                self.add_error("count", str(refusal))


class ChartForm(CountingForm):
    """The chart's query, in which `count=none` asks for no count, whatever the reader's own."""

    def __init__(self, data: QueryDict, default: Rules) -> None:
        """Bind to the query."""
        self.is_plain = folded(data.get("count", "own")) in ("", NO_COUNT)
        query = data.copy()
        if self.is_plain:
            del query["count"]
        super().__init__(query, default)


def first_error(form: forms.Form) -> str:
    """The first thing wrong with a form, with the name of its field."""
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])


class CalculatorForm(forms.Form):
    """Any hand against any up card, with any cards gone from the shoe."""

    hand = CardsField(label="Your cards", help_text="Such as 10 6, or A 2 4.")
    dealer = CardsField(label="Dealer's card", help_text="The one face up.")
    seen = CardsField(
        label="Other cards seen", required=False, help_text="Since the shuffle, such as 5 5 K."
    )
    hands = forms.IntegerField(
        label="Hands you hold",
        required=False,
        min_value=1,
        max_value=MOST_SPARE_BETS,
        widget=forms.NumberInput(attrs={"placeholder": "1"}),
        help_text="More than 1 after a split.",
    )
    true_count = TrueCountField(
        required=False, help_text="With these cards counted. It stands for a half-dealt shoe."
    )
    no_split = forms.BooleanField(label="I can't split this pair", required=False)

    situation: Situation

    def __init__(self, data: Mapping[str, Any], rules: Rules, system: CountSystem = HI_LO) -> None:
        """Bind to the query, if it asks about a hand. A count is in this system."""
        super().__init__(data if "hand" in data or "dealer" in data else None)
        self.fields["true_count"].label = f"{system.count_name.capitalize()} ({system.name})"
        self._rules, self._system = rules, system

    def clean(self) -> None:
        """Set `situation`, if these cards can be dealt."""
        if self.errors:
            return
        typed = {name: self.data.get(name, "") for name in ("hand", "dealer", "seen")}
        hands, true = self.cleaned_data["hands"] or 1, self.cleaned_data["true_count"]
        may_split = not self.cleaned_data["no_split"]
        try:
            self.situation = typed_situation(self._rules, **typed, hands=hands, may_split=may_split)
            if true is not None:
                self.situation = at_true_count(self.situation, self._system, true)
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None
