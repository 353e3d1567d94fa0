"""What the coach's pages are asked."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.coach.drills import Question
from tables.coach.situation import MOST_SPARE_BETS, Situation
from tables.coach.typed import typed_situation
from tables.engine.cards import Card, read_cards
from tables.engine.errors import RefusalError
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.rules import RULE_SETS, Rules
from tables.forms.fields import CardsField
from tables.forms.rules import BET_FIELDS, RulesForm, form_values


class StudyRulesForm(RulesForm):
    """Rules to study. The bet limits don't bear on play, so its pages leave them out."""

    def play_variations(self) -> list[forms.BoundField]:
        """The fields that vary how a hand is played."""
        return [field for field in self.variations() if field.name not in BET_FIELDS]

    @property
    def base(self) -> Rules:
        """The rule set that was named, before any change."""
        return RULE_SETS[self.cleaned_data["rules"]]

    @property
    def name(self) -> str:
        """What to call the chosen rules."""
        return self.base.name if self.chosen == self.base else f"Adjusted {self.base.name}"

    @property
    def query(self) -> dict[str, str]:
        """The query for the chosen rules, as changes to the rule set that was named."""
        usual = form_values(self.base)
        changes = {
            key: text for key, text in form_values(self.chosen).items() if text != usual[key]
        }
        return {"rules": self.base.key, **changes}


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

    situation: Situation

    def __init__(self, data: Mapping[str, Any], rules: Rules) -> None:
        """Bind to the query, if it asks about a hand."""
        super().__init__(data if "hand" in data or "dealer" in data else None)
        self._rules = rules

    def clean(self) -> None:
        """Set `situation`, if these cards can be dealt."""
        if self.errors:
            return
        typed = {name: self.data.get(name, "") for name in ("hand", "dealer", "seen")}
        try:
            self.situation = typed_situation(
                self._rules, **typed, hands=self.cleaned_data["hands"] or 1
            )
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None


class DrillAnswerForm(forms.Form):
    """A move, with the question that it answers and a name for that deal."""

    hand = forms.CharField(max_length=20)
    dealer = forms.CharField(max_length=3)
    deal = forms.CharField(max_length=32)
    move = forms.TypedChoiceField(choices=[(move, move.label) for move in Move], coerce=Move)

    question: Question

    def clean(self) -> None:
        """Set `question`, if those are cards."""
        if self.errors:
            return
        sent = self.cleaned_data
        try:
            hand, up = read_cards(sent["hand"]), Card.from_code(sent["dealer"])
        except ValueError as error:
            raise ValidationError(f"{error}.") from None
        self.question = Question(hand, up, is_insurance=sent["move"] in INSURANCE_MOVES)
