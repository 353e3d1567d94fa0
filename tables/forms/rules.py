"""Choosing a rule set, or adjusting one."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError

from tables.engine import describe
from tables.engine.errors import RefusalError
from tables.engine.rules import (
    CUSTOM,
    NAMED_RULES,
    STRIP,
    EarlySurrender,
    Payout,
    Rules,
    RunOut,
    ShufflePoint,
)
from tables.engine.variations import NO_LIMIT, VARIATIONS, differences, named_rules, nearest_named
from tables.forms.fields import AmountField, DecksField, PenetrationField

BET_FIELDS = ("min_bet", "max_bet", "bet_step")
# Names the rule set that the detailed fields were filled from.
SHOWN = "shown"


class FieldGroup(NamedTuple):
    """Some fields of the rules form, under a heading."""

    title: str
    names: tuple[str, ...]


GROUPS = (
    FieldGroup("The dealer", ("blackjack_pays", "dealer_hits_soft_17", "hole_card", "insurance")),
    FieldGroup("Doubling", ("double_on", "double_after_split", "double_face_down")),
    FieldGroup("Splitting", ("max_hands", "split_aces_one_card", "resplit_aces")),
    FieldGroup("Ending a hand", ("surrender", "early_surrender", "stands_on_21")),
    FieldGroup("The shoe", ("decks", "shuffle_point", "penetration", "run_out")),
    FieldGroup("Bets", BET_FIELDS),
)


class VariationField(forms.ChoiceField):
    """A choice among the words of one variation. Its labels are short enough for any phone."""

    def __init__(self, name: str, label: str, words: Mapping[Any, str], needs: str = "") -> None:
        """Offer these words. The page shows the field only while NAME=VALUE in `needs` holds."""
        widget = forms.Select(attrs={"autocomplete": "off", "data-needs": needs or False})
        super().__init__(label=label, choices=list(words.items()), widget=widget)
        self.variation = VARIATIONS[name]

    def clean(self, value: Any) -> Any:
        """The rule's value."""
        try:
            return self.variation.read(str(value))
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None


def _switch(
    name: str, label: str, on: str = "Yes", off: str = "No", needs: str = ""
) -> forms.Field:
    """A yes or no. Unlike a checkbox it is always sent, so a missing one can mean "as usual"."""
    return VariationField(name, label, {"yes": on, "no": off}, needs)


def form_values(rules: Rules) -> dict[str, str]:
    """What each field of `RulesForm` holds for these rules."""
    words = {name: variation.word(rules) for name, variation in VARIATIONS.items()}
    return words | ({"max_bet": ""} if rules.max_bet is None else {})


def rules_query(rules: Rules, base: Rules | None = None) -> dict[str, str]:
    """The shortest query that `RulesForm` reads as rules that play like these."""
    base = base or nearest_named(rules)
    values = form_values(rules)
    return {"rules": base.key, **{name: values[name] for name in differences(rules, base)}}


class RulesForm(forms.Form):
    """A rule set and any changes to it. A field that is not sent keeps the rule set's value."""

    rules = forms.ChoiceField(
        label="Rule set", choices=[(key, rules.name) for key, rules in NAMED_RULES.items()]
    )
    min_bet = AmountField(label="Smallest bet")
    max_bet = AmountField(label="Largest bet", required=False, help_text="Blank for no limit.")
    bet_step = AmountField(label="Bets in steps of")
    decks = DecksField(label="Decks")
    shuffle_point = VariationField(
        "shuffle_point",
        "Automatic shuffle",
        {
            ShufflePoint.QUARTER: "With a quarter left",
            ShufflePoint.CUT_CARD: "At a cut card",
            ShufflePoint.EVERY_ROUND: "After every round",
            ShufflePoint.LOW_CARDS: "At 10 cards or fewer",
            ShufflePoint.WHEN_EMPTY: "Only when empty",
        },
    )
    penetration = PenetrationField(label="Percent dealt before the cut card")
    run_out = VariationField(
        "run_out",
        "When the shoe runs out",
        {RunOut.RESHUFFLE: "A new shoe comes", RunOut.HANDS_WIN: "Undecided hands win"},
    )
    blackjack_pays = VariationField(
        "blackjack_pays", "Blackjack pays", {payout: payout.value for payout in Payout}
    )
    hole_card = _switch("hole_card", "Hole card", "Yes, checked first", "No, dealt after play")
    dealer_hits_soft_17 = _switch("dealer_hits_soft_17", "Dealer on soft 17", "Hits", "Stands")
    double_on = VariationField("double_on", "Double on", describe.DOUBLES)
    double_after_split = _switch("double_after_split", "Double after a split")
    double_face_down = _switch("double_face_down", "Doubled card", "Face down", "Face up")
    max_hands = VariationField(
        "max_hands", "Hands after splits", {"2": "2", "3": "3", "4": "4", NO_LIMIT: "No limit"}
    )
    split_aces_one_card = _switch(
        "split_aces_one_card", "Split aces", "One card each", "Play as any hand"
    )
    resplit_aces = _switch("resplit_aces", "Resplit aces", needs="split_aces_one_card=yes")
    insurance = _switch("insurance", "Insurance")
    surrender = _switch("surrender", "Surrender")
    early_surrender = VariationField(
        "early_surrender",
        "Early surrender",
        {
            EarlySurrender.NO: "No",
            EarlySurrender.NOT_ACE: "Not against an ace",
            EarlySurrender.ANY: "Against any card",
        },
        needs="surrender=yes",
    )
    stands_on_21 = _switch("stands_on_21", "A hand at 21", "Stands by itself", "You still decide")

    chosen: Rules

    def __init__(self, data: Mapping[str, Any], default: Rules = STRIP) -> None:
        """Bind to what was sent, over the rule set that it names. With no rule named, `default`."""
        sent = dict(data.items())
        if not sent.keys() & RulesForm.base_fields.keys():
            sent |= rules_query(default)
        sent = _in_usual_words(sent)
        self._base = NAMED_RULES.get(sent.get("rules", ""), STRIP)
        super().__init__({"rules": self.base.key, **form_values(self.base), **_changes_only(sent)})

    @property
    def base(self) -> Rules:
        """The rule set that was named, before any change."""
        return self._base

    @property
    def name(self) -> str:
        """What to call the chosen rules."""
        return f"Adjusted {self.base.name}" if self.chosen.key == CUSTOM else self.chosen.name

    @property
    def query(self) -> dict[str, str]:
        """The query for the chosen rules, as changes to the rule set that was named."""
        return rules_query(self.chosen, self.base if self.chosen.key == CUSTOM else None)

    def variations(self) -> list[forms.BoundField]:
        """The fields that adjust the rule set."""
        return [self[name] for name in VARIATIONS]

    def clean(self) -> None:
        """Set `chosen`, if the rules make sense together."""
        if self.errors.keys() & RulesForm.base_fields.keys():
            return
        try:
            self.chosen = self.base.adjusted(
                **{name: self.cleaned_data[name] for name in VARIATIONS}
            )
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None


def _in_usual_words(sent: dict[str, Any]) -> dict[str, Any]:
    """Values as the form's own choices spell them, so that 6:5 and London work as with --with."""
    usual = dict(sent)
    with suppress(RefusalError):
        usual["rules"] = named_rules(str(sent.get("rules", ""))).key
    for name in sent.keys() & VARIATIONS.keys():
        usual[name] = VARIATIONS[name].spelling(str(sent[name]))
    if usual.get("max_bet") == NO_LIMIT:
        usual["max_bet"] = ""
    if "penetration" in sent:
        usual.setdefault("shuffle_point", ShufflePoint.CUT_CARD.value)
    return usual


def _changes_only(sent: dict[str, Any]) -> dict[str, Any]:
    """Drop what a page without its script still showed of another rule set than the one chosen."""
    shown = NAMED_RULES.get(sent.get(SHOWN, ""))
    untouched = form_values(shown) if shown else {}
    return {name: text for name, text in sent.items() if untouched.get(name) != text}
