"""What a rule's declaration says: how it is typed, offered on the form, worded and cached."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import folded, quoted

NO_LIMIT = "none"
# Where a field of `Rules` keeps its `Variation`.
VARIATION = "variation"
# In `Variation.implies`, this stands for whatever value is typed.
ANY_VALUE = ""
WAYS_TO_SAY_NO = ("false", "off", "n", "0", "none")


class Group(StrEnum):
    """The headings of the rules form, in their order."""

    DEALER = "The dealer"
    DOUBLING = "Doubling"
    SPLITTING = "Splitting"
    ENDING = "Ending a hand"
    SHOE = "The shoe"
    BETS = "Bets"


class Option(NamedTuple):
    """One value of a rule.

    `label` is for the form, and short enough for any phone. `text` is for the rules page, where
    that says more. `key` is its part of a chart's cache key, and `aliases` other ways to type it.
    """

    value: Any
    label: str
    text: str = ""
    key: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        """How it is typed."""
        if isinstance(self.value, bool):
            return "yes" if self.value else "no"
        return NO_LIMIT if self.value is None else str(self.value)


def yes(label: str = "Yes", text: str = "", key: str = "", aliases: tuple[str, ...] = ()) -> Option:
    """The option that turns a rule on."""
    return Option(True, label, text, key, ("true", "on", "y", "1", *aliases))


def no(label: str = "No", text: str = "", key: str = "") -> Option:
    """The option that turns a rule off."""
    return Option(False, label, text, key, WAYS_TO_SAY_NO)


def no_limit(key: str = "") -> Option:
    """The option that lifts a limit."""
    return Option(None, "No limit", key=key, aliases=("no limit", "unlimited"))


@dataclass(frozen=True)
class Variation:
    """A rule that can vary. Its `name` is that of its field in `Rules`."""

    label: str
    group: Group
    # Its values, in the form's order. With `parse`, a number may be typed instead.
    options: tuple[Option, ...] = ()
    parse: Callable[[str], int] | None = None
    # `Option.text` and `Option.key` for a number, which takes the place of {}.
    text: str = "{}"
    key: str = ""
    # NAME=WORD, without which it means nothing. While that holds, it words the other rule's line.
    needs: str = ""
    # The NAME=WORD that a typed value brings with it.
    implies: Mapping[str, str] = field(default_factory=dict)
    # Counters' shorthand: each pattern with its value, and after & any other NAME=VALUE.
    terms: Mapping[str, str] = field(default_factory=dict)
    # Other words for it, which are too far from its name to be taken for a slip.
    synonyms: tuple[str, ...] = ()
    # Its group lists it after those of a lower place, and otherwise in the order of declaration.
    place: int = 0
    name: str = ""

    @cached_property
    def words(self) -> dict[str, Any]:
        """Each option's value under its word. An enum's come in its own order."""
        words = {option.word: option.value for option in self.options}
        first = next(iter(words.values()), None)
        return {str(each): each for each in type(first)} if isinstance(first, StrEnum) else words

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
        ways = ((each.word, way) for each in self.options for way in (each.word, *each.aliases))
        typed = folded(text)
        return next((word for word, way in ways if folded(way) == typed), text)

    def option(self, rules: object) -> Option:
        """This rule's value in a rule set."""
        held = getattr(rules, self.name)
        listed = next((option for option in self.options if option.value == held), None)
        return listed or Option(held, str(held), self.text.format(held), self.key.format(held))

    def word(self, rules: object) -> str:
        """How this rule's value in a rule set is typed."""
        return self.option(rules).word

    def wording(self, rules: object) -> str:
        """What the rules page says of this rule's value in a rule set."""
        option = self.option(rules)
        return option.text or option.label


def rule(label: str, group: Group, *options: Option, default: Any = MISSING, **traits: Any) -> Any:
    """A field of `Rules` that can vary. `traits` are the other fields of its `Variation`.

    Stored rules lack a rule that is newer than they are, so its `default` is how they were played.
    """
    return field(default=default, metadata={VARIATION: Variation(label, group, options, **traits)})
