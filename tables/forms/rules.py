"""Choosing a rule set, or adjusting one."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tables.engine import describe
from tables.engine.errors import RefusalError
from tables.engine.rules import RULE_SETS, STRIP, Payout, Rules
from tables.forms.fields import AmountField, DecksField

BET_FIELDS = ("min_bet", "max_bet", "bet_step")
_NO_LIMIT = "none"


def _enum_field(label: str, words: Mapping[Any, str]) -> forms.Field:
    """A choice among the members of an enum."""
    kind: type[StrEnum] = type(next(iter(words)))
    return forms.TypedChoiceField(label=label, choices=list(words.items()), coerce=kind)


def _switch(label: str, on: str = "Yes", off: str = "No") -> forms.Field:
    """A yes or no. Unlike a checkbox it is always sent, so a missing one can mean "as usual"."""
    choices = [("yes", on), ("no", off)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=lambda word: word == "yes")


def form_values(rules: Rules) -> dict[str, str]:
    """What each field of `RulesForm` holds for these rules."""
    stored = rules.to_json() | {"max_hands": rules.max_hands or _NO_LIMIT}
    words = {True: "yes", False: "no", None: ""}
    return {
        name: words[value] if value is None or isinstance(value, bool) else str(value)
        for name, value in stored.items()
        if name in RulesForm.base_fields
    }


def rules_query(rules: Rules) -> dict[str, str]:
    """The shortest query that `RulesForm` reads as rules that play like these."""
    base = RULE_SETS.get(rules.key, STRIP)
    usual = form_values(base)
    changes = {name: text for name, text in form_values(rules).items() if text != usual[name]}
    return {"rules": base.key, **changes}


class RulesForm(forms.Form):
    """A rule set and any changes to it. A field that is not sent keeps the rule set's value."""

    rules = forms.ChoiceField(
        label="Rule set", choices=[(key, rules.name) for key, rules in RULE_SETS.items()]
    )
    min_bet = AmountField(label="Smallest bet")
    max_bet = AmountField(label="Largest bet", required=False, help_text="Blank for no limit.")
    bet_step = AmountField(label="Bets in steps of")
    decks = DecksField(label="Decks")
    shuffle_point = _enum_field("Automatic shuffle", describe.SHUFFLE_POINTS)
    run_out = _enum_field("When the shoe runs out", describe.RUN_OUTS)
    blackjack_pays = _enum_field("Blackjack pays", {payout: payout.value for payout in Payout})
    dealer_hits_soft_17 = _switch("Dealer on soft 17", "Hits", "Stands")
    double_on = _enum_field("Double on", describe.DOUBLES)
    double_after_split = _switch("Double after a split")
    double_face_down = _switch("Doubled card", "Face down until the end", "Face up")
    max_hands = forms.TypedChoiceField(
        label="Hands after splits",
        choices=[("2", "2"), ("3", "3"), ("4", "4"), (_NO_LIMIT, "No limit")],
        coerce=lambda word: None if word == _NO_LIMIT else int(word),
    )
    split_aces_one_card = _switch("Split aces", "One card each, no resplit", "Play as any hand")
    insurance = _switch("Insurance")
    surrender = _switch("Surrender")
    stands_on_21 = _switch("A hand at 21", "Stands by itself", "The player still decides")

    chosen: Rules

    def __init__(self, data: Mapping[str, Any]) -> None:
        """Bind to what was sent, over the values of the rule set that it names."""
        base = RULE_SETS.get(data.get("rules", ""), STRIP)
        super().__init__({"rules": base.key, **form_values(base), **dict(data.items())})

    def variations(self) -> list[forms.BoundField]:
        """The fields that adjust the rule set."""
        return [self[name] for name in RulesForm.base_fields if name != "rules"]

    def clean(self) -> None:
        """Set `chosen`, if the rules make sense together."""
        if self.errors:
            return
        changes = {field.name: self.cleaned_data[field.name] for field in self.variations()}
        try:
            self.chosen = RULE_SETS[self.cleaned_data["rules"]].adjusted(**changes)
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None
