"""Card counting systems as data, and the true count."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from tables.coach.counts import POINTS, Counts, full_shoe, without
from tables.coach.situation import Situation
from tables.engine.cards import DECK
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import quoted, tidy

# True counts are followed this far each way. One that is further out counts as the limit.
TRUE_COUNT_LIMIT = 50
_MINUS_SIGNS = dict.fromkeys(map(ord, "−–—‐‑"), "-")
_TRUE_COUNT = re.compile(r"([-+]?) ?([0-9]{1,6}(?:[.,][0-9]{1,2})?|\.[0-9]{1,2})")


class Rounding(StrEnum):
    """How a true count is made a whole number."""

    FLOOR = "floor"
    NEAREST = "nearest"
    TRUNCATE = "truncate"

    @property
    def label(self) -> str:
        """The name in a form."""
        return {
            Rounding.FLOOR: "Floor: always down",
            Rounding.NEAREST: "Nearest whole number",
            Rounding.TRUNCATE: "Truncate: toward zero",
        }[self]

    def apply(self, true_count: float) -> int:
        """The whole true count. To the nearest, a half goes away from zero."""
        if self is Rounding.FLOOR:
            return math.floor(true_count)
        half = math.copysign(0.5, true_count) if self is Rounding.NEAREST else 0
        return math.trunc(true_count + half)


class CountSystem(NamedTuple):
    """A balanced count: a tag for each point value, aces first and tens last."""

    key: str
    name: str
    tags: tuple[int, ...]

    @property
    def level(self) -> int:
        """The largest tag, whatever its sign."""
        return max(map(abs, self.tags))

    @property
    def mean_square(self) -> float:
        """The mean of the squared tags over a deck, which sets how far the count swings."""
        return sum(t * t * held for t, held in zip(self.tags, full_shoe(1), strict=True)) / 52

    def tag(self, points: int) -> int:
        """What a card of these points adds to the running count. An ace is 1."""
        return self.tags[points - 1]

    def count(self, seen: Iterable[int]) -> int:
        """The running count of cards that are given by their points."""
        return sum(map(self.tag, seen))

    def running(self, unseen: Sequence[int]) -> int:
        """The running count when these cards are unseen: a whole shoe counts to zero."""
        return -sum(tag * held for tag, held in zip(self.tags, unseen, strict=True))

    def true(self, unseen: Sequence[int]) -> float:
        """The exact true count when these cards are unseen."""
        return true_count(self.running(unseen), sum(unseen))


HI_LO = CountSystem("hilo", "Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
HI_OPT_II = CountSystem("hiopt2", "Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2))
OMEGA_II = CountSystem("omega2", "Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2))
ZEN = CountSystem("zen", "Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2))
SYSTEMS = {system.key: system for system in (HI_LO, HI_OPT_II, OMEGA_II, ZEN)}


def true_count(running: int, cards_unseen: int) -> float:
    """The running count for each deck not yet seen."""
    return running * len(DECK) / max(cards_unseen, 1)


def signed(count: float) -> str:
    """A count as it is written: +3, 0, −1.5."""
    return f"{count:+g}".replace("-", "−") if count else "0"


def plain_signs(text: str) -> str:
    """Typed text with plain digits, spaces and signs in place of their look-alikes."""
    return unicodedata.normalize("NFKC", tidy(text)).translate(_MINUS_SIGNS)


def parse_system(text: str) -> CountSystem:
    """Read a system's key or name, however it is spaced: hilo, Hi-Lo, hi opt 2."""
    key = re.sub(r"[-_\s]", "", plain_signs(text).lower()).replace("ii", "2")
    if key not in SYSTEMS:
        raise RefusalError(
            f"{quoted(text)} is not a count. Choose {', '.join(SYSTEMS)}.", Cause.BAD_STRATEGY
        )
    return SYSTEMS[key]


def parse_true_count(text: str) -> float:
    """Read a true count, such as +3, −1 or 2.5."""
    match = _TRUE_COUNT.fullmatch(plain_signs(text))
    if not match:
        raise RefusalError(
            f"{quoted(text)} is not a true count. Type one such as +3, 0 or -1.", Cause.BAD_STRATEGY
        )
    count = float(match[1] + match[2].replace(",", "."))
    if abs(count) > TRUE_COUNT_LIMIT:
        limits = f"{signed(-TRUE_COUNT_LIMIT)} to {signed(TRUE_COUNT_LIMIT)}"
        raise RefusalError(
            f"A true count must be from {limits}, not {signed(count)}.", Cause.BAD_STRATEGY
        )
    return count


def parse_whole_true_count(text: str) -> int:
    """Read a true count that has been rounded, as a ramp's are."""
    count = parse_true_count(text)
    if not count.is_integer():
        raise RefusalError(f"Use a whole true count here, not {signed(count)}.", Cause.BAD_STRATEGY)
    return int(count)


def tilted(system: CountSystem, shoe: Sequence[float], true: float) -> tuple[float, ...]:
    """A balanced shoe as it is on average at this true count: its cards shift by their tags."""
    shift = true / len(DECK) / system.mean_square
    return tuple(held * (1 - shift * tag) for tag, held in zip(system.tags, shoe, strict=True))


def shoe_at(system: CountSystem, decks: int, true: float, out: Sequence[int] = ()) -> Counts:
    """The unseen cards of a typical half-dealt shoe at this true count.

    `out` lists, by their points, cards that are known to be seen and counted.
    """
    most = without(full_shoe(decks), out)
    half = [held * min(26 * decks / sum(most), 1) for held in most]
    ideal = tilted(system, half, true + system.count(out) * -52 / sum(most))
    if min(ideal) < 0:
        raise RefusalError(
            f"A half-dealt shoe hardly ever reaches a true count of {signed(true)}.",
            Cause.BAD_STRATEGY,
        )

    def distance(counts: Counts) -> float:
        """How far whole cards are from the ideal. The true count matters most."""
        shares = zip(counts, ideal, half, strict=True)
        apart = sum((held - aim) ** 2 / max(usual, 1) for held, aim, usual in shares)
        return apart + 100 * (system.true(counts) - true) ** 2

    best = tuple(min(round(aim), limit) for aim, limit in zip(ideal, most, strict=True))
    while (closer := min(_neighbours(best, most), key=distance)) != best:
        best = closer
    if abs(system.true(best) - true) > 1:
        raise RefusalError(
            f"The cards that are left can't make a true count of {signed(true)}.",
            Cause.BAD_STRATEGY,
        )
    return best


def at_true_count(situation: Situation, system: CountSystem, true: float) -> Situation:
    """The same decision from a typical half-dealt shoe, whose count takes in the cards shown."""
    decks = situation.rules.decks
    held = zip(POINTS, full_shoe(decks), situation.unseen, strict=True)
    out = [points for points, full, unseen in held for _ in range(full - unseen)]
    return replace(situation, unseen=shoe_at(system, decks, true, out))


def _neighbours(counts: Counts, most: Counts) -> list[Counts]:
    """These counts, then all that are one card more, one card less, or both."""
    changes = [(0, 0), *((more, less) for more in (0, *POINTS) for less in (0, *POINTS))]
    changed = (
        tuple(held + (p == more) - (p == less) for p, held in zip(POINTS, counts, strict=True))
        for more, less in changes
    )
    return [
        each for each in changed if all(0 <= n <= top for n, top in zip(each, most, strict=True))
    ]
