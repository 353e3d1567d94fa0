"""Varying rules by name, as forms, queries and `--with` all do."""

from collections.abc import Iterable
from typing import Any

from tables.engine.declaring import ANY_VALUE, Variation
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import folded, plain, quoted
from tables.engine.rules import NAMED_RULES, VARIATIONS, VEGAS, Rules

# Everything that a rule set or a preset goes by, in lower case.
RULES_BY_NAME = {
    **{name: rules for rules in NAMED_RULES.values() for name in (rules.name.lower(), rules.key)},
    "las vegas": VEGAS,
    "las vegas strip": NAMED_RULES["strip"],
    "downtown": VEGAS,
}
_BY_FOLDED_NAME = {folded(name): variation for name, variation in VARIATIONS.items()}


def variation_named(name: str) -> Variation | None:
    """The variation with this name, in any case or spacing."""
    return _BY_FOLDED_NAME.get(folded(name))


def rules_key(text: str) -> str:
    """The key of the rule set or preset with this key or name, in any case. Other text stays."""
    named = (rules.key for name, rules in RULES_BY_NAME.items() if folded(text) == folded(name))
    return next(named, text)


def named_rules(key: str) -> Rules:
    """The rule set or preset with this key or name, in any case."""
    if rules := NAMED_RULES.get(rules_key(key)):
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
        for typed, needed in variation.implies.items():
            if typed in (ANY_VALUE, folded(text)):
                implied.append((f"{variation.name}={typed}".rstrip("="), needed))
    for cause, needed in implied:
        variation, word = _split_change(needed)
        value = variation.words[word]
        if values.setdefault(variation.name, value) != value:
            raise RefusalError(f"{cause} needs {needed}.", Cause.BAD_RULES)
    return values


def differences(rules: Rules, base: Rules) -> dict[str, str]:
    """The names and typed values that turn `base` into rules that play like these."""
    return {
        name: variation.word(rules)
        for name, variation in VARIATIONS.items()
        if getattr(rules, name) != getattr(base, name)
    }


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
