"""The two ends of a long run of rows, without reading those between."""

from typing import Any

from django.db.models import QuerySet, Subquery


def ends_of(ordered: QuerySet[Any], field: str) -> list[Any]:
    """A field of the first row and of the last, in one statement. No rows give an empty list."""
    last = Subquery(ordered.reverse().values(field)[:1])
    return list(ordered.values_list(field, last).first() or ())


def range_of(ordered: QuerySet[Any], field: str) -> range:
    """The whole numbers from a field of the first row to that of the last."""
    ends = ends_of(ordered, field)
    return range(ends[0], ends[1] + 1) if ends else range(0)
