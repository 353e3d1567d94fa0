"""Reading many rows without holding them all."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def in_batches(rows: QuerySet[M], *, by: str = "id", size: int = 500) -> Iterator[list[M]]:
    """Some rows, in the order of a column that is unique among them. No cursor stays open."""
    ahead = rows = rows.order_by(by)
    while batch := list(ahead[:size]):
        yield batch
        ahead = rows.filter(**{f"{by}__gt": getattr(batch[-1], by)})
