"""Card counting systems as data, and the counts that a player keeps by them."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.coach.counts import ACE, TEN, full_shoe
from tables.engine.cards import DECK, Rank

# Counts are followed this far each way. One that is further out counts as the limit.
TRUE_COUNT_LIMIT = 50
# Follows a system's key where aces are counted on the side.
WITH_ACES = "+aces"
BACKWARD_TAGS = (
    "These tags make the count fall as the small cards leave, so a high count is bad for you. "
    "Check their signs."
)
_ONE_DECK = full_shoe(1)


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
    """A tag for each point value, aces first and tens last, and perhaps a side count of aces.

    A balanced system bets and plays by the true count, and an unbalanced one by the running count.

    >>> ko = SYSTEMS["ko"]
    >>> ko.is_balanced, ko.start(decks=6)
    (False, -20)
    """

    key: str
    name: str
    tags: tuple[float, ...]
    counts_aces: bool = False

    def __str__(self) -> str:
        """The text that `parse_system` reads back: hilo, hiopt2+aces, or ten tags."""
        return self.key + WITH_ACES * self.counts_aces

    @staticmethod
    def of(tags: Sequence[float]) -> "CountSystem":
        """The system with these tags: a named one, or else one whose key is the tags."""
        exact = tuple(int(tag) if tag == int(tag) else tag for tag in tags)
        custom = CountSystem(",".join(f"{tag:g}" for tag in exact), "Custom", exact)
        return next((named for named in SYSTEMS.values() if named.tags == exact), custom)

    @property
    def is_named(self) -> bool:
        """Whether it is one of `SYSTEMS`, with or without a side count."""
        return self.key in SYSTEMS

    @property
    def label(self) -> str:
        """What tells these tags from any others: their name, or else their numbers."""
        return self.name if self.is_named else f"Tags {' '.join(map(signed, self.tags))}"

    @property
    def title(self) -> str:
        """The label, with any side count."""
        return self.label + " with an ace side count" * self.counts_aces

    @property
    def imbalance(self) -> float:
        """What the tags of one deck add up to."""
        return _whole(sum(tag * held for tag, held in zip(self.tags, _ONE_DECK, strict=True)))

    @property
    def is_balanced(self) -> bool:
        """Whether a whole deck counts to zero."""
        return not self.imbalance

    @property
    def count_name(self) -> str:
        """The count that its ramp and its indices are given in."""
        return "true count" if self.is_balanced else "running count"

    @property
    def has_halves(self) -> bool:
        """Whether the running count can end in a half."""
        return any(tag % 1 for tag in self.tags)

    @property
    def level(self) -> int:
        """The largest tag, whatever its sign, once any halves are doubled away."""
        return int(max(map(abs, self.tags)) * (1 + self.has_halves))

    @property
    def runs_backward(self) -> bool:
        """Whether the two to the six count for less than the tens and aces, as no usual tags do."""
        return self.count(range(2, 7)) < self.count([ACE, TEN, TEN, TEN, TEN])

    @property
    def centred_tags(self) -> tuple[float, ...]:
        """The tags less their mean, which balances them."""
        return tuple(tag - self.imbalance / len(DECK) for tag in self.tags)

    @property
    def variance(self) -> float:
        """The variance of one card's tag, which sets how far the count swings."""
        tags = zip(self.centred_tags, _ONE_DECK, strict=True)
        return sum(tag * tag * held for tag, held in tags) / len(DECK)

    @property
    def ace_adjustment(self) -> float:
        """What a side count adds for each extra ace that is left: an ace is then bet as a ten."""
        return self.tag(ACE) - self.tag(TEN) if self.counts_aces else 0

    def tag(self, points: int) -> float:
        """What a card of these points adds to the running count. An ace is 1."""
        return self.tags[points - 1]

    def count(self, seen: Iterable[int]) -> float:  # type: ignore[override]
        """What cards that are given by their points add to the running count."""
        return _whole(sum(map(self.tag, seen)))

    def start(self, decks: int) -> float:
        """The running count of a new shoe. A shoe of any size then ends on the `imbalance`."""
        return self.imbalance * (1 - decks)

    def running(self, unseen: Sequence[int]) -> float:
        """The running count when these cards are unseen."""
        to_come = sum(tag * held for tag, held in zip(self.tags, unseen, strict=True))
        return _whole(self.imbalance - to_come)

    def true(self, unseen: Sequence[int]) -> float:
        """The exact true count when these cards are unseen: see `true_at`."""
        return self.true_at(self.running(unseen), max(sum(unseen), 1))

    def true_at(self, running: float, cards_unseen: float) -> float:
        """The true count. An unbalanced system's is that of its centred tags, and nobody keeps it.

        It measures the shoe, as when an index is computed.
        """
        return self.imbalance + (running - self.imbalance) * len(DECK) / cards_unseen

    def playing_count(self, unseen: Sequence[int]) -> float:
        """The count that the indices are read at, before it is rounded."""
        return self.true(unseen) if self.is_balanced else self.running(unseen)

    def betting_count(self, unseen: Sequence[int]) -> float:
        """The count that the ramp is read at, before it is rounded. It takes in any side count."""
        ranks, cards = len(Rank), sum(unseen)
        # In thirteenths, with one division, so that a whole count never comes out a hair under.
        extra_aces = ranks * unseen[ACE - 1] - cards
        adjusted = ranks * self.running(unseen) + self.ace_adjustment * extra_aces
        if self.is_balanced:
            return adjusted * len(DECK) / (ranks * max(cards, 1))
        return adjusted / ranks


HI_LO = CountSystem("hilo", "Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
KO = CountSystem("ko", "KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1))
HI_OPT_I = CountSystem("hiopt1", "Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1))
HI_OPT_II = CountSystem("hiopt2", "Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2))
OMEGA_II = CountSystem("omega2", "Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2))
ZEN = CountSystem("zen", "Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2))
HALVES = CountSystem("halves", "Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1))
SYSTEMS = {each.key: each for each in (HI_LO, KO, HI_OPT_I, HI_OPT_II, OMEGA_II, ZEN, HALVES)}


def signed(count: float) -> str:
    """A count as it is written: +3, 0, −1.5."""
    return f"{count:+g}".replace("-", "−") if count else "0"


def _whole(count: float) -> float:
    """A count as an int where it is one, so that it is written and stored without a point."""
    return int(count) if count == int(count) else count
