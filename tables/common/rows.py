"""Model rows read and written with prepared SQL, for the path that every move takes.

Building and compiling a queryset costs about ten times as much as running it, and a move needs
about ten. Use the ORM anywhere else, and keep hand-written SQL inside `models/`.

`Rows` works on the driver's own cursor, which sets these traps:

- No `pre_save` (so no `auto_now`), no `save` override, no signals and no validation.
- Its statements are missing from `connection.queries`, and so from tests that count queries.
- A change is found by comparing values, so JSON that is changed in place is never written.
  Assign a new value.
- `flush` writes the columns that changed since the row was loaded. Never write the same row
  through the ORM meanwhile, and flush before an ORM query that must see the changes.
- `query` converts nothing: pass a time through `moment`, and expect SQLite's booleans as 0 or 1.
- Rows of one model that changed together are all written in each column that changed in any.
- A model's first field must be its `id`, and `%s` in a statement is always a parameter.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import compress, count
from operator import itemgetter, ne
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
Values = tuple[Any, ...]

# One statement for each row would give up the interpreter at every row, and wait for it with the
# lock held. With no bound, few statements would recur and be found prepared.
ROWS_A_STATEMENT = 16
# For a whole room at once, fewer statements matter more.
ROWS_A_BULK_STATEMENT = 400


class Shape(Generic[M]):
    """A model's columns, and how to turn a fetched row into an instance."""

    def __init__(self, model: type[M]) -> None:
        """Work out once what the ORM would work out for each query."""
        connection = connections[DEFAULT_DB_ALIAS]
        self.model = model
        self.table = model._meta.db_table
        self.fields = list(model._meta.concrete_fields)
        self.names = [field.attname for field in self.fields]
        self.columns = ", ".join(f'{self.table}."{field.column}"' for field in self.fields)
        self.values: Callable[[dict[str, Any]], tuple[Any, ...]] = itemgetter(*self.names)
        self.defaults = {
            field.attname: field.get_default()
            for field in self.fields
            if not (field.has_default() and callable(field.default))
        }
        self._converters = [
            (field.attname, convert, column)
            for field in self.fields
            for column in [field.get_col(self.table)]
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]

    def instance(self, row: Sequence[Any], connection: Any) -> M:
        """The instance in a row's first columns, made the way unpickling makes one."""
        instance = self.model.__new__(self.model)
        values = instance.__dict__
        values.update(zip(self.names, row, strict=False))
        for name, convert, column in self._converters:
            if values[name] is not None:
                values[name] = convert(values[name], column, connection)
        return _as_stored(instance)


def _as_stored(instance: M) -> M:
    """Mark an instance as one whose row exists, with no related row loaded."""
    state = instance._state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    return instance


_cached_shape = cache(Shape)


def shape_of(model: type[M]) -> Shape[M]:
    """The shape of a model."""
    return _cached_shape(model)


def unsaved(model: type[M], **values: Any) -> M:
    """A quick `model(**values)`. Give ids for relations, and a value for any computed default."""
    instance = model.__new__(model)
    instance.__dict__.update(_cached_shape(model).defaults, _state=ModelState(), **values)
    return instance


def marks(number: int) -> str:
    """The marks for a list of this many parameters. An empty list matches nothing."""
    return ", ".join(["%s"] * number) or "NULL"


def _in_parts(
    rows: Sequence[Sequence[Any]], size: int = ROWS_A_STATEMENT
) -> Iterator[tuple[str, list[Any]]]:
    """A VALUES clause and its parameters, for as many rows at a time as a statement takes."""
    for start in range(0, len(rows), size):
        part = rows[start : start + size]
        clause = ", ".join([f"({marks(len(part[0]))})"] * len(part))
        yield f"VALUES {clause}", [value for row in part for value in row]


class Rows:
    """A unit of work: tracks loaded rows, and writes their changes on `flush`."""

    def __init__(self) -> None:
        """Begin with nothing loaded."""
        self._connection = connections[DEFAULT_DB_ALIAS]
        self._is_sqlite = self._connection.vendor == "sqlite"
        # The driver's own cursor. Django's costs as much as SQLite's answer, and has PostgreSQL
        # plan each statement anew.
        driver = self._connection.Database  # type: ignore[attr-defined]
        self._connection.close_if_health_check_failed()
        self._connection.ensure_connection()
        self._cursor = driver.Cursor(self._connection.connection)
        self._loaded: list[tuple[Shape[Any], models.Model, tuple[Any, ...]]] = []
        self._new: dict[type[models.Model], list[models.Model]] = {}

    def query(self, sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
        """Run a statement that returns rows."""
        with self._connection.wrap_database_errors:
            self._cursor.execute(self._native(sql), params)
            return list(self._cursor.fetchall())

    def execute(self, sql: str, params: Sequence[Any]) -> None:
        """Run a statement that returns nothing."""
        with self._connection.wrap_database_errors:
            self._cursor.execute(self._native(sql), params)

    def insert(
        self, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]], then: str = ""
    ) -> list[Values]:
        """Insert rows of plain values. `then` is any ON CONFLICT or RETURNING clause.

        In it, the table is called `stored`.
        """
        start = f"""INSERT INTO {table} AS stored ("{'", "'.join(columns)}")"""
        returned: list[Values] = []
        for values, params in _in_parts(rows):
            self.execute(f"{start} {values} {then}", params)
            with self._connection.wrap_database_errors:
                returned += self._cursor.fetchall() if "RETURNING" in then else ()
        return returned

    def moment(self, time: datetime) -> object:
        """An aware time as a parameter. SQLite holds it as Django would write it: text, in UTC."""
        return time.astimezone(UTC).isoformat(" ")[:-6] if self._is_sqlite else time

    def lock_clause(self, model: type[models.Model]) -> str:
        """What locks a model's selected rows. SQLite's transaction already holds the only lock."""
        locks = self._connection.features.has_select_for_update
        return f" FOR NO KEY UPDATE OF {model._meta.db_table}" if locks else ""

    def select(
        self, model: type[M], where: str, params: Sequence[Any], *, lock: bool = False
    ) -> list[M]:
        """Load the rows that meet an SQL condition."""
        shape = shape_of(model)
        locking = self.lock_clause(model) if lock else ""
        sql = f"SELECT {shape.columns} FROM {shape.table} WHERE {where}{locking}"
        return [self.adopt(model, row) for row in self.query(sql, params)]

    def instance(self, model: type[M], row: Sequence[Any]) -> M:
        """Make an instance of a fetched row, only to be read."""
        instance: M = _cached_shape(model).instance(row, self._connection)
        return instance

    def adopt(self, model: type[M], row: Sequence[Any]) -> M:
        """Make an instance of a fetched row, and watch it for changes."""
        return self.watch(self.instance(model, row))

    def copy(self, original: M, **newer: Any) -> M:
        """Watch a copy of an instance that is as stored, but for these values."""
        instance = original.__new__(type(original))
        instance.__dict__.update(original.__dict__, **newer)
        return self.watch(_as_stored(instance))

    def watch(self, instance: M) -> M:
        """Have `flush` write whatever changes in a stored instance from now on."""
        shape = _cached_shape(type(instance))
        self._loaded.append((shape, instance, shape.values(instance.__dict__)))
        return instance

    def create(self, instance: M) -> M:
        """Insert a row whose id is needed at once, and watch it."""
        [(instance.pk,)] = self.insert_instances([instance], "RETURNING id")
        return self.watch(_as_stored(instance))

    def insert_instances(self, instances: Sequence[models.Model], then: str = "") -> list[Values]:
        """Insert one or more instances of a model now, leaving their ids to the database."""
        shape = _cached_shape(type(instances[0]))
        fields = shape.fields[1:]
        rows = [self._prepared(fields, shape.values(each.__dict__)[1:]) for each in instances]
        return self.insert(shape.table, shape.names[1:], rows, then)

    def add(self, instance: models.Model) -> None:
        """Have `flush` insert a row. The instance never learns its id."""
        self._new.setdefault(type(instance), []).append(instance)

    def flush(self) -> None:
        """Write all that is new or has changed."""
        changes: dict[Shape[Any], list[tuple[Values, Values]]] = {}
        for place, (shape, instance, before) in enumerate(self._loaded):
            after = shape.values(instance.__dict__)
            # A deleted instance has lost its id.
            if after != before and after[0] is not None:
                changes.setdefault(shape, []).append((before, after))
                self._loaded[place] = shape, instance, after
        for shape, changed in changes.items():
            self._update(shape, changed)
        for instances in self._new.values():
            self.insert_instances(instances)
        self._new = {}

    def _update(self, shape: Shape[Any], changed: list[tuple[Values, Values]]) -> None:
        """Write the columns that differ in some rows, each given as it was and as it is."""
        differing: set[int] = set()
        for before, after in changed:
            differing.update(compress(count(), map(ne, before, after)))
        self._write(shape, sorted(differing), [after for _, after in changed], ROWS_A_STATEMENT)

    def save_all(self, instances: Sequence[models.Model], *names: str) -> None:
        """Write some fields of stored rows now, many times as quickly as `bulk_update`."""
        if instances:
            shape = _cached_shape(type(instances[0]))
            places = [[field.name for field in shape.fields].index(name) for name in names]
            rows = [shape.values(each.__dict__) for each in instances]
            self._write(shape, places, rows, ROWS_A_BULK_STATEMENT)

    def _write(
        self, shape: Shape[Any], places: list[int], whole_rows: list[Values], at_once: int
    ) -> None:
        """Write the columns at these places in some rows."""
        fields = [shape.fields[place] for place in places]
        rows = [
            [*self._prepared(fields, [row[place] for place in places]), row[0]]
            for row in whole_rows
        ]
        if len(rows) == 1:
            columns = ", ".join([f'"{field.column}" = %s' for field in fields])
            self.execute(f"UPDATE {shape.table} SET {columns} WHERE id = %s", rows[0])
            return
        columns = ", ".join(
            f'"{field.column}" = {self._typed(f"fresh.column{number}", field)}'
            for number, field in enumerate(fields, start=1)
        )
        match = f"id = fresh.column{len(fields) + 1}"
        for values, params in _in_parts(rows, at_once):
            sql = f"UPDATE {shape.table} SET {columns} FROM ({values}) AS fresh WHERE {match}"
            self.execute(sql, params)

    def _typed(self, column: str, field: "models.Field[Any, Any]") -> str:
        """A column of VALUES as a field's type. PostgreSQL would take one of nulls for text."""
        kind = None if self._is_sqlite else field.db_type(self._connection)
        return f"CAST({column} AS {kind})" if kind else column

    def _native(self, sql: str) -> str:
        """A statement with the driver's own marks for parameters."""
        return sql.replace("%s", "?") if self._is_sqlite else sql

    def _prepare(self, field: "models.Field[Any, Any]", value: Any) -> Any:
        """A value of any type in the form that the database driver takes."""
        if type(value) is datetime and value.tzinfo:
            return self.moment(value)
        return field.get_db_prep_save(value, self._connection)

    def _prepared(
        self, fields: Sequence["models.Field[Any, Any]"], values: Sequence[Any]
    ) -> list[Any]:
        """Values in the form that the database driver takes."""
        return [
            value
            if (value is None or type(value) in (int, str, bool))
            and type(field) is not models.JSONField
            else self._prepare(field, value)
            for field, value in zip(fields, values, strict=True)
        ]
