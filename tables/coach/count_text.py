"""Reading counts, tags and systems as counters type them."""

import re
import unicodedata

from tables.coach.counts import POINTS
from tables.coach.systems import SYSTEMS, TRUE_COUNT_LIMIT, CountSystem, signed
from tables.engine.cards import Rank
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import quoted, tidy

LARGEST_TAG = 12
LONGEST_TAGS = 200
TAGS_HELP = "Type ten tags from the ace to the ten, such as -1,1,1,1,1,1,0,0,0,-1."
_MINUS_SIGNS = dict.fromkeys(map(ord, "−–—‐‑"), "-")
_TRUE_COUNT = re.compile(r"([-+]?) ?([0-9]{1,6}(?:[.,][0-9]{1,2})?|\.[0-9]{1,2})")
_TAG = re.compile(r"[-+]?(?:[0-9]{1,6}(?:\.[0-9]{1,6})?|\.[0-9]{1,6}|[0-9]{1,2}/2)")
# In an address, a plus that was not escaped arrives as a space.
_WITH_ACES = re.compile(r"[+ ]*(?:with )?aces$")
_OTHER_NAMES = {"knockout": "ko", "wonghalves": "halves", "highlow": "hilo", "zencount": "zen"}


def plain_signs(text: str) -> str:
    """Typed text with plain digits, spaces and signs in place of their look-alikes."""
    # NFKC would turn 1½ into eleven halves.
    text = tidy(text).replace("½", ".5")
    return unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)


def parse_system(text: str) -> CountSystem:
    """Read a system's key or name, however it is spaced, or its tags. `+aces` adds a side count.

    >>> [str(parse_system(text)) for text in ("Hi-Lo", "hi opt II + aces", "-1 0 0 0 1 0 0 0 0 0")]
    ['hilo', 'hiopt2+aces', '-1,0,0,0,1,0,0,0,0,0']
    """
    typed, counts_aces = _WITH_ACES.subn("", plain_signs(text[: 2 * LONGEST_TAGS]).lower())
    key = re.sub("i$", "1", re.sub(r"[-_.\s]", "", typed).replace("ii", "2"))
    system = SYSTEMS.get(_OTHER_NAMES.get(key, key))
    if not system and not re.match(r"[-+0-9.(\[]", typed):
        raise RefusalError(
            f"{quoted(text)} is not a count. Choose {', '.join(SYSTEMS)}, or give ten tags.",
            Cause.BAD_STRATEGY,
        )
    system = system or parse_tags(typed)
    return with_side_count(system) if counts_aces else system


def with_side_count(system: CountSystem) -> CountSystem:
    """A system with a side count of aces, unless that could add nothing to it."""
    counted = system._replace(counts_aces=True)
    if counted.ace_adjustment <= 0:
        whose = f"{system.name} already counts" if system.is_named else "These tags already count"
        raise RefusalError(
            f"{whose} an ace for as much as a ten, so a side count of aces would add nothing.",
            Cause.BAD_STRATEGY,
        )
    return counted


def parse_tags(text: str) -> CountSystem:
    """Read ten tags from the ace to the ten, or thirteen that end with the court cards."""
    if len(text) > LONGEST_TAGS:
        raise RefusalError(f"That is too long for ten tags. {TAGS_HELP}", Cause.BAD_STRATEGY)
    tags = [_parse_tag(word) for word in _tag_words(text)]
    if len(tags) == len(Rank) and len(set(tags[len(POINTS) - 1 :])) == 1:
        tags = tags[: len(POINTS)]
    if len(tags) != len(POINTS):
        raise RefusalError(f"That is {len(tags)} tags. {TAGS_HELP}", Cause.BAD_STRATEGY)
    if len(set(tags)) == 1:
        raise RefusalError(
            "Tags that are all the same say nothing about the cards left.", Cause.BAD_STRATEGY
        )
    # Many books list the ace last.
    system, turned = CountSystem.of(tags), CountSystem.of([tags[-1], *tags[:-1]])
    if turned.is_named and not system.is_named:
        in_order = ",".join(f"{tag:g}" for tag in turned.tags)
        raise RefusalError(
            f"Those are {turned.name}'s tags with the ace last. Put the ace first: {in_order}.",
            Cause.BAD_STRATEGY,
        )
    return system


def _tag_words(text: str) -> list[str]:
    """Each typed tag. A comma is a decimal mark only where the tags are too many otherwise."""
    text = plain_signs(text).strip("()[] ")
    words = re.findall(r"[^\s,;|]+", text)
    spaced = re.findall(r"[^\s;|]+", re.sub(r"(?<=[0-9]),(?=5\b)", ".", text).replace(",", " "))
    return (
        spaced if len(spaced) == len(POINTS) < len(words) and re.search(r"[\s;]", text) else words
    )


def _parse_tag(word: str) -> float:
    """Read a tag, which is whole or ends in a half."""
    if not _TAG.fullmatch(word):
        raise RefusalError(f"{quoted(word)} is not a tag. {TAGS_HELP}", Cause.BAD_STRATEGY)
    number, _, is_halved = word.partition("/")
    tag = float(number) / (2 if is_halved else 1)
    if tag % 0.5 or abs(tag) > LARGEST_TAG:
        raise RefusalError(
            f"A tag is a whole number or a half, from {signed(-LARGEST_TAG)} to "
            f"{signed(LARGEST_TAG)}, not {signed(tag)}.",
            Cause.BAD_STRATEGY,
        )
    return tag


def parse_true_count(text: str) -> float:
    """Read a count, such as +3, −1 or 2.5."""
    match = _TRUE_COUNT.fullmatch(plain_signs(text))
    if not match:
        raise RefusalError(
            f"{quoted(text)} is not a count. Type one such as +3, 0 or -1.", Cause.BAD_STRATEGY
        )
    count = float(match[1] + match[2].replace(",", "."))
    if abs(count) > TRUE_COUNT_LIMIT:
        limits = f"{signed(-TRUE_COUNT_LIMIT)} to {signed(TRUE_COUNT_LIMIT)}"
        raise RefusalError(
            f"A count must be from {limits}, not {signed(count)}.", Cause.BAD_STRATEGY
        )
    return count


def parse_whole_true_count(text: str) -> int:
    """Read a count that has been rounded, as a ramp's are."""
    count = parse_true_count(text)
    if not count.is_integer():
        raise RefusalError(f"Use a whole count here, not {signed(count)}.", Cause.BAD_STRATEGY)
    return int(count)
