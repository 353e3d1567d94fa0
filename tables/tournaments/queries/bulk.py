"""Reading a whole room's rows in one step.

SQLite's driver gives up the interpreter at every row, and beside a busy thread waits half a
millisecond to get it back. For 300 rows, under the write lock or on the table thread, that would
stop every table. So SQLite packs the rows into one. Use it for whole numbers, text and times.
"""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def values_at_once(rows: QuerySet[Any], *columns: Any) -> list[Sequence[Any]]:
    """What `values_list` gives."""
    values = rows.values_list(*columns)
    if connection.vendor != "sqlite":
        return list(values)
    compiler = values.query.get_compiler(connection=connection)
    try:
        sql, parameters = compiler.as_sql()
    except EmptyResultSet:
        return []
    names = ", ".join(f"c{number}" for number in range(len(columns)))
    packed = f"SELECT json_group_array(json_array({names})) FROM found"
    with connection.cursor() as cursor:
        [text] = cursor.execute(f"WITH found({names}) AS ({sql}) {packed}", parameters).fetchone()
    return list(map(tuple, compiler.results_iter([json.loads(text)])))


def load_at_once(rows: QuerySet[M]) -> list[M]:
    """What `list` gives, with any annotations."""
    fields = [field.attname for field in rows.model._meta.concrete_fields]
    annotations, loaded = list(rows.query.annotations), []
    for values in values_at_once(rows, *fields, *annotations):
        loaded.append(instance := rows.model.from_db(rows.db, fields, values[: len(fields)]))
        vars(instance).update(zip(annotations, values[len(fields) :], strict=True))
    return loaded
