"""The count that the form is about, and the ramp and indices that go with it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from tables.coach.count_text import parse_system, parse_tags
from tables.coach.own_system import OwnSystem
from tables.coach.systems import CountSystem
from tables.engine.describe import decks_in_words
from tables.engine.errors import RefusalError
from tables.engine.parsing import plain
from tables.engine.rules import Rules
from tables.strategy.system_forms import OWN_TAGS

# The fields whose numbers are counts of one system, and mean nothing for another.
SYSTEM_FIELDS = ("ramp", "indices", "sit_out_below")
_NO = ("", "0", "no", "off", "false")


class Counter(NamedTuple):
    """What a reader has saved: their counts, the one in use first, and the system for any count."""

    counts: list[CountSystem]
    system: Callable[[Rules, CountSystem], OwnSystem]

    def texts(self, rules: Rules, count: CountSystem) -> dict[str, str]:
        """What `SYSTEM_FIELDS` open on. A count that the shoe is too large for has no ramp."""
        texts = dict.fromkeys(SYSTEM_FIELDS, "")
        with suppress(RefusalError):
            own = self.system(rules, count)
            texts |= {"ramp": own.ramp.spaced, "indices": ", ".join(map(str, own.edits.edits))}
        return texts


NO_COUNTER = Counter([], lambda rules, count: OwnSystem.starter(count, rules.decks))


def count_texts(count: CountSystem) -> dict[str, str]:
    """What the menu, the tags and the side count hold for a count."""
    return {
        "count": count.key if count.is_named else OWN_TAGS,
        "tags": " ".join(f"{tag:g}" for tag in count.tags),
        "aces": "on" * count.counts_aces,
    }


def typed_count(sent: Mapping[str, str], usual: CountSystem) -> dict[str, str]:
    """Those three fields for what was sent. A link may say it all in `count`, or give `tags`."""
    named = sent.get("count", OWN_TAGS if sent.get("tags") else str(usual))
    texts = count_texts(usual) | {"count": named, "aces": ""}
    with suppress(RefusalError):
        count = parse_system(named)
        texts = count_texts(count)
        if not count.is_named:
            sent = {name: text for name, text in sent.items() if name != "tags"}
    if "tags" in sent:
        texts["tags"] = sent["tags"]
    if "aces" in sent:
        texts["aces"] = "" if plain(sent["aces"]).lower() in _NO else "on"
    return texts


def read_count(texts: Mapping[str, str]) -> CountSystem:
    """The tags that the menu names, or those typed beside it. The side count is left out."""
    if texts["count"] == OWN_TAGS:
        return parse_tags(texts["tags"])
    return parse_system(texts["count"])


def written_for(count: CountSystem, decks: int) -> str:
    """In words, whose counts a ramp is in. Running counts suit one size of shoe only."""
    return count.label + f" in {decks_in_words(decks)}" * (not count.is_balanced)
