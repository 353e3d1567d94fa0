"""Choosing a rule set, or adjusting one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from tables.common.fields import ParsedField
from tables.engine import describe
from tables.engine.declaring import NO_LIMIT, Group, Variation
from tables.engine.errors import RefusalError
from tables.engine.parsing import folded, parse_penetration, tidy
from tables.engine.rules import (
    CUSTOM,
    NAMED_RULES,
    STRIP,
    VARIATIONS,
    Rules,
    ShufflePoint,
    nearest_named,
)
from tables.engine.shorthand import LONGEST_SHORTHAND, near_miss, parse_rules
from tables.engine.variations import differences, read_changes, variation_named
from tables.strategy.games import GAMES

_BY_PLACE = sorted(VARIATIONS.values(), key=lambda variation: variation.place)
# The names of the fields under each heading.
GROUPS = {group: [each.name for each in _BY_PLACE if each.group is group] for group in Group}
BET_FIELDS = GROUPS[Group.BETS]
# Names the rule set that the detailed fields were filled from.
SHOWN = "shown"
SHORTHAND = "shorthand"


class VariationChoice(forms.ChoiceField):
    """A choice among one rule's options. Unlike a checkbox it is always sent."""

    def __init__(self, variation: Variation, attrs: dict[str, Any]) -> None:
        """Offer the options under their labels."""
        choices = [(option.word, option.label) for option in variation.options]
        super().__init__(label=variation.label, choices=choices, widget=forms.Select(attrs))
        self.variation = variation

    def clean(self, value: Any) -> Any:
        """The rule's value."""
        try:
            return self.variation.read(str(value))
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None


def _field(variation: Variation) -> forms.Field:
    """A rule's field. The page shows it only while the NAME=VALUE that it needs holds."""
    attrs: dict[str, Any] = {"autocomplete": "off", "data-needs": variation.needs or False}
    if variation.parse is None:
        return VariationChoice(variation, attrs)
    # A phone's number pad has no slash for 5/6.
    keypad = {} if variation.parse is parse_penetration else {"inputmode": "numeric"}
    may_be_blank = NO_LIMIT in variation.words
    field = ParsedField(
        label=variation.label,
        required=not may_be_blank,
        help_text="Blank for no limit." if may_be_blank else "",
        widget=forms.TextInput(keypad | attrs),
    )
    field.parse = variation.parse
    return field


def form_values(rules: Rules) -> dict[str, str]:
    """What each field of `RulesForm` holds for these rules."""
    words = {name: variation.word(rules) for name, variation in VARIATIONS.items()}
    return words | ({"max_bet": ""} if rules.max_bet is None else {})


def rules_query(rules: Rules, base: Rules | None = None) -> dict[str, str]:
    """The shortest query that `RulesForm` reads as rules that play like these."""
    base = base or nearest_named(rules)
    values = form_values(rules)
    return {"rules": base.key, **{name: values[name] for name in differences(rules, base)}}


def query_without_limits(rules: Rules) -> dict[str, str]:
    """The query for some rules, less their bet limits, since a tournament has its own."""
    return {name: text for name, text in rules_query(rules).items() if name not in BET_FIELDS}


class RulesForm(forms.Form):
    """A rule set and any changes to it. A field that is not sent keeps the rule set's value."""

    rules = forms.ChoiceField(
        label="Rule set", choices=[(rules.key, rules.title) for rules in GAMES]
    )
    shorthand = forms.CharField(
        label="Type the rules",
        required=False,
        help_text="As counters write them, such as 6D H17 DAS LS RSA 75% pen. "
        "The rest is as in Vegas Strip.",
        widget=forms.TextInput(
            {
                "autocapitalize": "characters",
                "autocomplete": "off",
                "spellcheck": "false",
                "maxlength": LONGEST_SHORTHAND,
            }
        ),
    )

    chosen: Rules

    def __init__(self, data: Mapping[str, Any], default: Rules = STRIP) -> None:
        """Bind to what was sent, over the rule set that it names. With no rule named, `default`."""
        self._faults: list[tuple[str | None, str]] = []
        self._is_shorthand = False
        # The variations that the shorthand field names.
        self.typed_names: list[str] = []
        sent = self._in_usual_names(data)
        if not sent.keys() & RulesForm.base_fields.keys():
            sent |= rules_query(default)
        changes = _changes_only(self._in_usual_words(sent))
        sent = self._with_rule_set(changes, NAMED_RULES.get(sent.get(SHOWN, ""), STRIP))
        self._base = NAMED_RULES[sent["rules"]]
        super().__init__(form_values(self.base) | sent)

    @property
    def base(self) -> Rules:
        """The rule set that was named, before any change."""
        return self._base

    @property
    def query(self) -> dict[str, str]:
        """The query for the chosen rules, as changes to the rule set that was named."""
        return rules_query(self.chosen, self.base if self.chosen.key == CUSTOM else None)

    @property
    def reading(self) -> str:
        """How shorthand was read, if there was any."""
        is_read = self._is_shorthand and self.is_valid()
        return f"Read as {describe.in_words(self.chosen)}" if is_read else ""

    @property
    def has_fields_to_mend(self) -> bool:
        """Whether what is wrong lies in the form's fields, and not only in the address."""
        errors = sum(map(len, self.errors.values()))
        return errors > sum(name != SHORTHAND for name, _ in self._faults)

    def clean(self) -> None:
        """Set `chosen`, if the rules make sense together."""
        for name, fault in self._faults:
            self.add_error(name, fault)
        if self._faults or self.errors.keys() & RulesForm.base_fields.keys():
            return
        try:
            self.chosen = self.base.adjusted(
                **{name: self.cleaned_data[name] for name in VARIATIONS}
            )
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None

    def _in_usual_names(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """What was sent, with each rule under its field's name. A near miss of one is a fault."""
        sent: dict[str, Any] = {}
        lists = data.lists() if isinstance(data, QueryDict) else ((n, [data[n]]) for n in data)
        for typed, texts in lists:
            variation = variation_named(typed)
            name = variation.name if variation else "rules" if folded(typed) == "rules" else typed
            if name in RulesForm.base_fields:
                if len({*texts, sent.get(name, texts[-1])}) > 1:
                    self._faults.append((None, f"{name} is given twice, with different values."))
            elif name not in self.base_fields and (fault := near_miss(name)):
                self._faults.append((None, fault))
            sent[name] = texts[-1]
        return sent

    def _in_usual_words(self, sent: dict[str, Any]) -> dict[str, Any]:
        """Values as the form's own fields hold them, so that 6:5 and 5/6 work as with --with."""
        usual = dict(sent)
        for name in sent.keys() & VARIATIONS.keys():
            try:
                values = read_changes([f"{name}={sent[name]}"])
            except RefusalError:
                # The field keeps the text, and reports what is wrong with it.
                values = {"shuffle_point": ShufflePoint.CUT_CARD} if name == "penetration" else {}
            words = form_values(replace(STRIP, **values))
            usual |= {each: words[each] for each in values if each == name or each not in sent}
        if "early_surrender" in sent and "surrender" in sent:
            try:
                read_changes(f"{name}={sent[name]}" for name in ("surrender", "early_surrender"))
            except RefusalError as refusal:
                self._faults.append((None, str(refusal)))
        return usual

    def _with_rule_set(self, sent: dict[str, Any], shown: Rules) -> dict[str, Any]:
        """A rule set's key in place of its name, and fields in place of shorthand.

        Shorthand in `rules` is varied by the other fields. In its own field it replaces them,
        except for bet limits that were changed.
        """
        field = SHORTHAND if tidy(sent.get(SHORTHAND, "")) else "rules"
        try:
            typed = parse_rules(sent.get(field, STRIP.key))
        except RefusalError as refusal:
            self._faults.append((field, str(refusal)))
            key = sent.get("rules")
            return sent | {"rules": key if key in NAMED_RULES else STRIP.key}
        self._is_shorthand = bool(typed.changes) or field == SHORTHAND
        named = rules_query(typed.rules, typed.base)
        if field != SHORTHAND:
            return named | sent | {"rules": typed.base.key}
        self.typed_names = list(read_changes(typed.changes))
        kept = {name: sent[name] for name in sent if name not in RulesForm.base_fields}
        if sent.keys() & BET_FIELDS:
            kept |= {name: sent.get(name, form_values(shown)[name]) for name in BET_FIELDS}
        return kept | named


RulesForm.declared_fields.update({name: _field(each) for name, each in VARIATIONS.items()})


def _changes_only(sent: dict[str, Any]) -> dict[str, Any]:
    """Drop what a page without its script still showed of another rule set than the one chosen."""
    shown = NAMED_RULES.get(sent.get(SHOWN, ""))
    untouched = form_values(shown) if shown else {}
    return {name: text for name, text in sent.items() if untouched.get(name) != text}
