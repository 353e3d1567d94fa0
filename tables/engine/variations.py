"""The rules that can vary, under the names that forms, queries and `--with` all use."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_amount, parse_decks, plain, quoted
from tables.engine.rules import (
    NAMED_RULES,
    PENETRATIONS,
    STRIP,
    DoubleOn,
    EarlySurrender,
    Payout,
    Rules,
    RunOut,
    ShufflePoint,
)

NO_LIMIT = "none"


@dataclass(frozen=True, slots=True)
class Variation:
    """A field of `Rules` as it is typed: one of some `words`, or a number that `parse` reads."""

    name: str
    words: Mapping[str, Any] = field(default_factory=dict)
    parse: Callable[[str], int] | None = None

    def read(self, text: str) -> Any:
        """The value that was typed."""
        if (word := self.spelling(text)) in self.words:
            return self.words[word]
        if self.parse is None:
            right = ", ".join(self.words)
            raise RefusalError(
                f"{quoted(text)} is not a value of {self.name}. Choose from: {right}."
            )
        try:
            return self.parse(text)
        except RefusalError as refusal:
            raise RefusalError(f"{self.name}: {refusal}") from None

    def spelling(self, text: str) -> str:
        """The one of `words` that was typed, in any case or spacing. Other text is unchanged."""
        return next((word for word in self.words if _folded(word) == _folded(text)), text)

    def word(self, rules: Rules) -> str:
        """How this rule's value in a rule set is typed."""
        held = getattr(rules, self.name)
        return next((word for word, value in self.words.items() if value == held), str(held))


def parse_penetration(text: str) -> int:
    """Read how many percent of the shoe are dealt before the cut card."""
    match = re.fullmatch(r"([0-9]{2}) ?%?", plain(text))
    if not match or int(match[1]) not in PENETRATIONS:
        raise RefusalError(
            f"{quoted(plain(text))} is not a place for the cut card. "
            f"Choose {PENETRATIONS[0]} to {PENETRATIONS[-1]} percent."
        )
    return int(match[1])


def _members(kind: type[StrEnum]) -> dict[str, Any]:
    """An enum's members under their words."""
    return {member.value: member for member in kind}


def _folded(text: str) -> str:
    """A name or value without its case and separators, so that 6:5 reads as "6 to 5"."""
    return re.sub(r"[\s_-]+", "", plain(text).lower().replace(":", "to"))


_YES_OR_NO = {"yes": True, "no": False}
VARIATIONS = {
    variation.name: variation
    for variation in (
        Variation("min_bet", parse=parse_amount),
        Variation("max_bet", {NO_LIMIT: None}, parse_amount),
        Variation("bet_step", parse=parse_amount),
        Variation("decks", parse=parse_decks),
        Variation("shuffle_point", _members(ShufflePoint)),
        Variation("penetration", parse=parse_penetration),
        Variation("run_out", _members(RunOut)),
        Variation("blackjack_pays", _members(Payout)),
        Variation("hole_card", _YES_OR_NO),
        Variation("dealer_hits_soft_17", _YES_OR_NO),
        Variation("double_on", _members(DoubleOn)),
        Variation("double_after_split", _YES_OR_NO),
        Variation("double_face_down", _YES_OR_NO),
        Variation("max_hands", {"2": 2, "3": 3, "4": 4, NO_LIMIT: None}),
        Variation("split_aces_one_card", _YES_OR_NO),
        Variation("resplit_aces", _YES_OR_NO),
        Variation("insurance", _YES_OR_NO),
        Variation("surrender", _YES_OR_NO),
        Variation("early_surrender", _members(EarlySurrender)),
        Variation("stands_on_21", _YES_OR_NO),
    )
}
_BY_FOLDED_NAME = {_folded(name): variation for name, variation in VARIATIONS.items()}


def named_rules(key: str) -> Rules:
    """The rule set or preset with this key or name, in any case."""
    for rules in NAMED_RULES.values():
        if _folded(key) in (rules.key, _folded(rules.name)):
            return rules
    raise RefusalError(f"{quoted(key)} is not a rule set. Choose from: {', '.join(NAMED_RULES)}.")


def vary(rules: Rules, changes: Iterable[str]) -> Rules:
    """These rules with each NAME=VALUE applied. A `penetration` alone brings a cut card with it.

    >>> rules = vary(named_rules("strip"), ["hole_card=no", "blackjack_pays=6:5"])
    >>> rules.name, rules.hole_card, rules.blackjack_pays.ratio
    ('Custom', False, 1.2)
    """
    values: dict[str, Any] = {}
    for change in changes:
        variation, value = _read_change(change)
        if values.setdefault(variation.name, value) != value:
            raise RefusalError(f"{variation.name} is given twice, with different values.")
    cut_card = ShufflePoint.CUT_CARD
    if "penetration" in values and values.setdefault("shuffle_point", cut_card) is not cut_card:
        raise RefusalError(f"penetration needs shuffle_point={cut_card}.")
    return rules.adjusted(**values)


def differences(rules: Rules, base: Rules) -> dict[str, str]:
    """The names and typed values that turn `base` into rules that play like these."""
    return {
        name: variation.word(rules)
        for name, variation in VARIATIONS.items()
        if getattr(rules, name) != getattr(base, name)
    }


def nearest_named(rules: Rules) -> Rules:
    """The rule set or preset that these rules are, or that they differ from the least."""
    alike = [named for named in NAMED_RULES.values() if named.choose_decks == rules.choose_decks]
    nearest = min(alike, key=lambda named: (len(differences(rules, named)), named is not STRIP))
    return NAMED_RULES.get(rules.key, nearest)


def _read_change(change: str) -> tuple[Variation, Any]:
    """The rule and the value in one NAME=VALUE."""
    name, equals, text = plain(change).partition("=")
    variation = _BY_FOLDED_NAME.get(_folded(name))
    if variation is None:
        raise RefusalError(
            f"{quoted(name)} is not a rule. Give NAME=VALUE, with one of: {', '.join(VARIATIONS)}."
        )
    if not equals:
        values = "a number" if variation.parse else ", ".join(variation.words)
        raise RefusalError(f"Give a value, as {variation.name}=VALUE. It takes: {values}.")
    return variation, variation.read(text.strip())
