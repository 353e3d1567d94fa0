"""Figures to add to a table of sums, and the SQL that adds them.

Sums only grow, by upserts, so the order of grading doesn't matter and nothing is read back while
the write lock is held.
"""

from collections.abc import Collection, Iterable
from math import isclose
from operator import add
from typing import Any

from django.db import connection

from tables.models.coaching import PlayerSum

# These columns keep the greatest value, and a row's version the least. Every other one adds up.
LATEST = ("last_second", "last_round")
_MERGES: dict[str, Any] = dict.fromkeys(LATEST, max) | {"version": min}
Key = tuple[Any, ...]


class Additions:
    """What is to be added to one table of sums, with one entry for each row."""

    def __init__(self, model: type[PlayerSum]) -> None:
        """Begin with nothing to add."""
        columns = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
        self.model = model
        self._figures = [name for name in columns if name not in model.KEY]
        self._merges = [_MERGES.get(name, add) for name in self._figures]
        self._rows: dict[Key, list[Any]] = {}

    def add(self, **columns: Any) -> None:
        """Add figures to the row with this key. Every column must be given."""
        self.add_to_each([tuple(columns[name] for name in self.model.KEY)], **columns)

    def add_to_each(self, keys: Iterable[Key], **columns: Any) -> None:
        """Add the same figures to several rows, each given by the values of the model's `KEY`."""
        figures = [columns[name] for name in self._figures]
        for key in keys:
            held = self._rows.get(key)
            self._rows[key] = (
                [merge(*pair) for merge, *pair in zip(self._merges, held, figures, strict=True)]
                if held
                else figures
            )

    def write(self) -> None:
        """Make the rows that are new, and add to the rest."""
        self._upsert(self._rows)

    def differences(self, player_id: int, *, ignoring: Collection[str] = ()) -> list[Key]:
        """The keys at which a player's stored rows are not these: missing, extra or unequal."""
        width = len(self.model.KEY)
        stored = self.model._default_manager.filter(player_id=player_id)
        found = {
            # A week is a date in the ORM and text in a key.
            tuple(part if isinstance(part, int) else str(part) for part in row[:width]): row[width:]
            for row in stored.values_list(*self.model.KEY, *self._figures)
        }
        unequal = {
            key
            for key in found.keys() & self._rows.keys()
            for name, kept, due in zip(self._figures, found[key], self._rows[key], strict=True)
            if name not in ignoring and not _is_same(kept, due)
        }
        return sorted(unequal | (found.keys() ^ self._rows.keys()))

    def overwrite(self, keys: Collection[Key]) -> None:
        """Make the stored rows with these keys hold exactly these figures, in a transaction."""
        match = " AND ".join(f"{name} = %s" for name in self.model.KEY)
        with connection.cursor() as cursor:
            cursor.executemany(f"DELETE FROM {self.model._meta.db_table} WHERE {match}", list(keys))
        self._upsert([key for key in keys if key in self._rows])

    def _upsert(self, keys: Collection[Key]) -> None:
        """Add the entries with these keys to the table."""
        if not keys:
            return
        columns = [*self.model.KEY, *self._figures]
        sql = (
            f"INSERT INTO {self.model._meta.db_table} AS stored ({', '.join(columns)}) "
            f"VALUES ({', '.join(['%s'] * len(columns))}) "
            f"ON CONFLICT ({', '.join(self.model.KEY)}) "
            f"DO UPDATE SET {', '.join(map(_merge_sql, self._figures))}"
        )
        with connection.cursor() as cursor:
            cursor.executemany(sql, [(*key, *self._rows[key]) for key in keys])


def _merge_sql(name: str) -> str:
    """The SQL that merges a new figure into a stored one."""
    old, new = f"stored.{name}", f"excluded.{name}"
    if name not in _MERGES:
        return f"{name} = {old} + {new}"
    wins = ">" if _MERGES[name] is max else "<"
    return f"{name} = CASE WHEN {new} {wins} {old} THEN {new} ELSE {old} END"


def _is_same(kept: float, due: float) -> bool:
    """Whether two figures agree. Sums of floats differ a little with the order of adding."""
    return isclose(kept, due, abs_tol=1e-6) if isinstance(kept, float) else kept == due
