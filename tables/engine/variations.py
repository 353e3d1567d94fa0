"""The rules that can vary, under the names that forms, queries and `--with` all use."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any

from tables.engine.errors import Cause, RefusalError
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
_DECIMAL = r"[0-9]{0,3}[.,][0-9]{1,20}|[0-9]{1,3}"
_PENETRATION = re.compile(rf"({_DECIMAL}) ?(?:(%|percent)|(?:/|of) ?([1-9][0-9]{{0,3}}))?")


@dataclass(frozen=True, slots=True)
class Variation:
    """A field of `Rules` as it is typed: one of some `words`, or a number that `parse` reads.

    `aliases` holds the other ways to type a word.
    """

    name: str
    words: Mapping[str, Any] = field(default_factory=dict)
    parse: Callable[[str], int] | None = None
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def read(self, text: str) -> Any:
        """The value that was typed."""
        if (word := self.spelling(text)) in self.words:
            return self.words[word]
        if self.parse is None:
            right = ", ".join(self.words)
            raise RefusalError(
                f"{quoted(text)} is not a value of {self.name}. Choose from: {right}.",
                Cause.BAD_RULES,
            )
        try:
            return self.parse(text)
        except RefusalError as refusal:
            raise RefusalError(f"{self.name}: {refusal}", Cause.BAD_RULES) from None

    def spelling(self, text: str) -> str:
        """The one of `words` that was typed, in any case or spacing. Other text is unchanged."""
        ways = ((word, way) for word in self.words for way in (word, *self.aliases.get(word, ())))
        typed = folded(text)
        return next((word for word, way in ways if folded(way) == typed), text)

    def word(self, rules: Rules) -> str:
        """How this rule's value in a rule set is typed."""
        held = getattr(rules, self.name)
        return next((word for word, value in self.words.items() if value == held), str(held))


def parse_penetration(text: str) -> int:
    """Read how much of the shoe is dealt before the cut card, to the nearest whole percent.

    >>> [parse_penetration(text) for text in ("75", "0.75", "75.00%", "83.3", "5/6", "4.5/6")]
    [75, 75, 75, 83, 83, 75]
    """
    percent = Fraction(0)
    if match := _PENETRATION.fullmatch(plain(text).lower()):
        number = Fraction(match[1].replace(",", "."))
        is_share = match[3] or (number < 1 and not match[2])
        percent = 100 * number / int(match[3] or 1) if is_share else number
    if not PENETRATIONS[0] <= percent <= PENETRATIONS[-1]:
        raise RefusalError(
            f"{quoted(plain(text))} is not a place for the cut card. Choose {PENETRATIONS[0]} to "
            f"{PENETRATIONS[-1]} percent dealt, typed as 75, 0.75 or 4.5/6.",
            Cause.BAD_RULES,
        )
    return int(percent + Fraction(1, 2))


def _members(kind: type[StrEnum]) -> dict[str, Any]:
    """An enum's members under their words."""
    return {member.value: member for member in kind}


def folded(text: str) -> str:
    """A name or value without its case and separators, so that 6:5 reads as "6 to 5"."""
    return re.sub(r"[\s_–-]+", "", plain(text).lower().replace(":", "to"))


def _switch(name: str, *also_yes: str) -> Variation:
    """A rule that is on or off."""
    aliases = {"yes": ("true", "on", "y", "1", *also_yes), "no": _NO}
    return Variation(name, {"yes": True, "no": False}, aliases=aliases)


_NO = ("false", "off", "n", "0", "none")
_UNLIMITED = {NO_LIMIT: ("no limit", "unlimited")}
_DOUBLES: dict[str, tuple[str, ...]] = {
    DoubleOn.ANY_TWO: ("any", "any 2"),
    DoubleOn.NINE_TO_ELEVEN: ("9-11", "9 to 11", "9,10,11"),
    DoubleOn.TEN_TO_ELEVEN: ("10-11", "10 to 11", "10,11"),
}
# These values of `surrender` also say what `early_surrender` is.
_SURRENDERS = {"late": EarlySurrender.NO, "early": EarlySurrender.ANY}
VARIATIONS = {
    variation.name: variation
    for variation in (
        Variation("min_bet", parse=parse_amount),
        Variation("max_bet", {NO_LIMIT: None}, parse_amount, _UNLIMITED),
        Variation("bet_step", parse=parse_amount),
        Variation("decks", parse=parse_decks),
        Variation("shuffle_point", _members(ShufflePoint)),
        Variation("penetration", parse=parse_penetration),
        Variation("run_out", _members(RunOut)),
        Variation("blackjack_pays", _members(Payout)),
        _switch("hole_card"),
        _switch("dealer_hits_soft_17"),
        Variation("double_on", _members(DoubleOn), aliases=_DOUBLES),
        _switch("double_after_split"),
        _switch("double_face_down"),
        Variation("max_hands", {"2": 2, "3": 3, "4": 4, NO_LIMIT: None}, aliases=_UNLIMITED),
        _switch("split_aces_one_card"),
        _switch("resplit_aces"),
        _switch("insurance"),
        _switch("surrender", *_SURRENDERS),
        Variation("early_surrender", _members(EarlySurrender), aliases={EarlySurrender.NO: _NO}),
        _switch("stands_on_21"),
    )
}
_BY_FOLDED_NAME = {folded(name): variation for name, variation in VARIATIONS.items()}


def variation_named(name: str) -> Variation | None:
    """The variation with this name, in any case or spacing."""
    return _BY_FOLDED_NAME.get(folded(name))


def named_rules(key: str) -> Rules:
    """The rule set or preset with this key or name, in any case."""
    for rules in NAMED_RULES.values():
        if folded(key) in (rules.key, folded(rules.name)):
            return rules
    raise RefusalError(
        f"{quoted(key)} is not a rule set. Choose from: {', '.join(NAMED_RULES)}.", Cause.BAD_RULES
    )


def vary(rules: Rules, changes: Iterable[str]) -> Rules:
    """These rules with each NAME=VALUE applied. A `penetration` alone brings a cut card with it.

    >>> rules = vary(named_rules("strip"), ["hole_card=no", "blackjack_pays=6:5"])
    >>> rules.name, rules.hole_card, rules.blackjack_pays.ratio
    ('Custom', False, 1.2)
    """
    return rules.adjusted(**read_changes(changes))


def read_changes(changes: Iterable[str]) -> dict[str, Any]:
    """The value that each NAME=VALUE gives its rule, and any other rule that it implies."""
    values: dict[str, Any] = {}
    implied = []
    for change in changes:
        variation, text = _split_change(change)
        value = variation.read(text)
        if values.setdefault(variation.name, value) != value:
            raise RefusalError(
                f"{variation.name} is given twice, with different values.", Cause.BAD_RULES
            )
        if variation.name == "penetration":
            implied.append(("penetration", "shuffle_point", ShufflePoint.CUT_CARD.value))
        if variation.name == "surrender" and (kind := folded(text)) in _SURRENDERS:
            implied.append((f"surrender={kind}", "early_surrender", _SURRENDERS[kind]))
    for cause, name, word in implied:
        if values.setdefault(name, VARIATIONS[name].words[word]) != word:
            raise RefusalError(f"{cause} needs {name}={word}.", Cause.BAD_RULES)
    return values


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


def _split_change(change: str) -> tuple[Variation, str]:
    """The rule and the typed value in one NAME=VALUE."""
    name, equals, text = plain(change).partition("=")
    variation = variation_named(name)
    if variation is None:
        raise RefusalError(
            f"{quoted(name)} is not a rule. Give NAME=VALUE, with one of: {', '.join(VARIATIONS)}.",
            Cause.BAD_RULES,
        )
    if not equals:
        values = "a number" if variation.parse else ", ".join(variation.words)
        raise RefusalError(
            f"Give a value, as {variation.name}=VALUE. It takes: {values}.", Cause.BAD_RULES
        )
    return variation, text.strip()
