"""A counter's own system: their tags, their ramp, and the indices that they have edited."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tables.coach.cells import Cell
from tables.coach.count_range import CountScale
from tables.coach.count_text import parse_system, parse_whole_true_count, plain_signs
from tables.coach.indices import ASKING_ORDER, Index, Indices
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.systems import CountSystem
from tables.engine.errors import Cause, RefusalError
from tables.engine.parsing import quoted

# An index that is edited to this is never used.
OFF = "off"
MOST_EDITS = 300


class IndexEdit(NamedTuple):
    """The count that a player uses for the index with this key, or None if they never use it."""

    key: str
    at: int | None

    def __str__(self) -> str:
        """The edit as it is typed."""
        return f"{self.key}:{OFF if self.at is None else self.at}"


@dataclass(frozen=True, slots=True)
class IndexEdits:
    """A player's changes to the computed indices. One for an index that a game lacks lies idle.

    >>> str(IndexEdits.parse("insurance-0-1-insure: +4, hard-12-4-stand=off"))
    'hard-12-4-stand:off,insurance-0-1-insure:4'
    """

    edits: tuple[IndexEdit, ...] = ()

    def __str__(self) -> str:
        """The edits as they are typed."""
        return ",".join(map(str, self.edits))

    def __len__(self) -> int:
        """How many indices are edited."""
        return len(self.edits)

    @staticmethod
    def of(counts: Mapping[str, int | None]) -> "IndexEdits":
        """The edits with these counts, by the key of each index."""
        if len(counts) > MOST_EDITS:
            raise RefusalError(f"Edit at most {MOST_EDITS} indices.", Cause.BAD_STRATEGY)
        return IndexEdits(tuple(IndexEdit(key, counts[key]) for key in sorted(counts)))

    @staticmethod
    def parse(text: str) -> "IndexEdits":
        """Read each index's key with its count, or with `off`."""
        counts: dict[str, int | None] = {}
        typed = ":".join(part.strip() for part in re.split("[:=]", plain_signs(text).lower()))
        for word in re.findall(r"[^\s,;]+", typed):
            key, _, count = word.partition(":")
            key, value = _index_key(key), parse_index(count)
            if counts.setdefault(key, value) != value:
                raise RefusalError(f"The index {key} is given twice.", Cause.BAD_STRATEGY)
        return IndexEdits.of(counts)

    @property
    def counts(self) -> dict[str, int | None]:
        """Each edited count, by the key of its index."""
        return dict(self.edits)

    def edited(self, index: Index | None) -> Index | None:
        """An index as the player uses it, if they do."""
        count = index and self.counts.get(index.key, index.true_count)
        if index is None or count is None:
            return None
        is_changed = count != index.true_count
        return index._replace(true_count=count, computed=index.true_count) if is_changed else index

    def apply(self, indices: Indices) -> Indices:
        """The indices that the player uses, in the order of the computed ones."""
        return replace(indices, ranked=tuple(filter(None, map(self.edited, indices.ranked))))


NO_EDITS = IndexEdits()


def parse_index(text: str) -> int | None:
    """Read the count of one index, or None where it is turned off."""
    if plain_signs(text).lower() in (OFF, "never", "none", "no"):
        return None
    return parse_whole_true_count(text)


def _index_key(text: str) -> str:
    """An index's key, such as hard-16-10-stand, in its usual spelling."""
    cell, _, move = text.rpartition("-")
    try:
        return f"{Cell.from_key(cell).key}-{ASKING_ORDER[ASKING_ORDER.index(move)]}"
    except ValueError:
        raise RefusalError(
            f"{quoted(text)} is not an index. Type one such as hard-16-10-stand:0, with 1 for an "
            "ace, or insurance-0-1-insure:3.",
            Cause.BAD_STRATEGY,
        ) from None


@dataclass(frozen=True, slots=True)
class OwnSystem:
    """All that a counter bets and plays by."""

    count: CountSystem
    ramp: Ramp
    edits: IndexEdits = NO_EDITS

    @staticmethod
    def starter(count: CountSystem, decks: int) -> "OwnSystem":
        """A count with its starter ramp and its computed indices."""
        return OwnSystem(count, starter_ramp(CountScale.of(count, decks)))

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        return {"count": str(self.count), "ramp": str(self.ramp), "indices": str(self.edits)}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "OwnSystem":
        """Read back the stored form."""
        edits = IndexEdits.parse(stored["indices"])
        return OwnSystem(parse_system(stored["count"]), Ramp.parse(stored["ramp"]), edits)
