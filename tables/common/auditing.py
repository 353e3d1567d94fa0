"""What the features' audits share: reading each owner's rows, and telling of progress."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet

T = TypeVar("T")
# Told how many more rows have been checked.
Advance = Callable[[int], object]
ROWS_AT_ONCE = 500


def unwatched(rows: int) -> None:
    """The `Advance` of an audit with no progress bar."""


def advancing(rows: Iterable[T], advance: Advance) -> Iterator[T]:
    """Some rows, each told of once it has been dealt with."""
    for row in rows:
        yield row
        advance(1)


class ByOwner(Generic[T]):
    """The rows of one owner after another, from a single query and a few hundred at a time.

    Most owners have few rows, so a query for each would cost more than checking them.
    """

    def __init__(self, rows: QuerySet[Any, T], owner: str, *order: str) -> None:
        """Sort some rows by the column with their owner's id, leaving out those that have none."""
        ordered = rows.filter(**{f"{owner}__isnull": False}).order_by(owner, *order)
        self._groups = groupby(ordered.iterator(ROWS_AT_ONCE), attrgetter(owner))
        self._group = next(self._groups, None)

    def of(self, owner_id: int) -> Iterator[T]:
        """An owner's rows, to be read before the next owner's. Ask in the order of their ids."""
        while self._group and self._group[0] < owner_id:
            self._group = next(self._groups, None)
        return self._group[1] if self._group and self._group[0] == owner_id else iter(())
