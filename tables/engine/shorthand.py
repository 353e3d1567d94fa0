"""Rules as counters write them, such as `6D H17 DAS LS RSA`, and misspelt names of rules."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import folded, plain, quoted
from tables.engine.rules import NAMED_RULES, STRIP, VARIATIONS, Rules
from tables.engine.variations import RULES_BY_NAME, named_rules, read_changes, rules_key, vary

LONGEST_SHORTHAND = 400
_HELP = f"Choose {', '.join(NAMED_RULES)}, or type rules such as 6D H17 DAS LS RSA 75% pen."
# Each term as a pattern, with the changes that it stands for. The first that fits is taken.
_TERMS = {
    **{
        term: f"{name}={value}"
        for name, variation in VARIATIONS.items()
        for term, value in variation.terms.items()
    },
    f"({'|'.join(sorted(RULES_BY_NAME, key=len, reverse=True))})": r"rules=\1",
    r"([a-z][\w-]*=(?:[0-9]{1,3}(?:,[0-9]{3})+(?!\w)|[^ ,;]+))": r"\1",
}
_PATTERNS = {re.compile(rf"(?:{term})(?![\w%=])"): meaning for term, meaning in _TERMS.items()}
_BETWEEN = re.compile(r"[ ,;/|+·]*")
_SYNONYMS = {"rules": ("ruleset", "preset")} | {
    name: each.synonyms for name, each in VARIATIONS.items()
}
_NAMES = {folded(name): name for name in ("rules", *VARIATIONS)}
_SHORTEST_PART = 7


class TypedRules(NamedTuple):
    """A rule set, and the changes to it as NAME=VALUE."""

    base: Rules
    changes: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        """The rules that result."""
        return vary(self.base, self.changes)


def parse_rules(text: str) -> TypedRules:
    """Read a rule set's name, counters' shorthand, or both. What is not named is Strip's.

    >>> rules = parse_rules("8D H17 NDAS 80% pen").rules
    >>> rules.decks, rules.dealer_hits_soft_17, rules.double_after_split, rules.penetration
    (8, True, False, 80)
    """
    text = " ".join(plain(text).split())
    if len(text) > LONGEST_SHORTHAND:
        raise RefusalError(
            f"Those rules are too long: at most {LONGEST_SHORTHAND} characters.", Cause.BAD_RULES
        )
    if whole := NAMED_RULES.get(rules_key(text)):
        return TypedRules(whole)
    terms = list(_terms(text))
    if not terms:
        raise RefusalError(f"No rules were given. {_HELP}", Cause.BAD_RULES)
    bases, changes, setters = set(), list[str](), dict[str, tuple[str, object]]()
    for term, meanings in terms:
        if meanings[0].startswith("rules="):
            bases.add(named_rules(meanings[0].removeprefix("rules=")))
        else:
            changes += meanings
            for name, value in read_changes(meanings).items():
                earlier, held = setters.setdefault(name, (term, value))
                if held != value:
                    raise RefusalError(
                        f"{quoted(earlier)} and {quoted(term)} disagree. Keep one.", Cause.BAD_RULES
                    )
    if len(bases) > 1:
        raise RefusalError(
            f"{quoted(text)} names {len(bases)} rule sets. Keep one.", Cause.BAD_RULES
        )
    typed = TypedRules(next(iter(bases), STRIP), tuple(changes))
    typed.rules.checked()
    return typed


def near_miss(name: str) -> str | None:
    """What to say of a name that is no rule's, if it looks meant for one.

    >>> near_miss("deck"), near_miss("utm_source")
    ('"deck" is not the name of a rule. Use decks.', None)
    """
    if not (meant := _meant(name)):
        return None
    words = VARIATIONS[meant].words if meant in VARIATIONS and not VARIATIONS[meant].parse else ()
    uses = " or ".join(f"{meant}={word}" for word in words) if len(words) == 2 else meant
    return f"{quoted(name)} is not the name of a rule. Use {uses}."


def _meant(name: str) -> str | None:
    """The rule whose shorthand, synonym, part or misspelling this name is."""
    word = folded(name)
    if len(word) > 40 or word.startswith("utm"):
        return None
    for pattern, meaning in _PATTERNS.items():
        if not meaning.startswith(("\\", "rules=")) and pattern.fullmatch(word):
            return meaning.partition("=")[0]
    parts = (
        rule
        for rule in VARIATIONS
        if folded(rule) in word or (len(word) >= _SHORTEST_PART and word in folded(rule))
    )
    if named := next((rule for rule, words in _SYNONYMS.items() if word in words), None):
        return named
    close = get_close_matches(word, _NAMES, n=1, cutoff=0.8)
    return _NAMES[close[0]] if close else next(parts, None)


def _terms(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each term as it was typed, with the changes that it stands for."""
    lower, at = "".join(letter.lower()[0] for letter in text), 0
    while (at := _after_separators(lower, at)) < len(text):
        match = next(filter(None, (pattern.match(lower, at) for pattern in _PATTERNS)), None)
        if not match:
            word = re.split("[ ,;]", text[at:])[0]
            raise RefusalError(
                f"{quoted(word)} is not a rule set or a rule. {_HELP}", Cause.BAD_RULES
            )
        yield text[at : match.end()], match.expand(_PATTERNS[match.re]).split("&")
        at = match.end()


def _after_separators(text: str, at: int) -> int:
    """Where the next term starts."""
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at
