"""Moving a site from SQLite to PostgreSQL, row for row.

`dumpdata` would round times to milliseconds, and forget the ids of deleted rows.
"""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction

from tables.accounts.models import Player
from tables.play.models.tables import Table


def is_in_use() -> bool:
    """Whether anyone has ever played on this site, which may not have been migrated."""
    present = connection.introspection.table_names()
    return any(
        model._meta.db_table in present and model.objects.exists() for model in (Player, Table)
    )


@transaction.atomic
def copy_site(alias: str) -> None:
    """Replace all of the default database's rows with those of an SQLite one, or none."""
    stored = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    names = [model._meta.db_table for model in stored]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    for model in stored:
        _copy_rows(model, alias)
        _copy_sequence(model, alias)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _copy_rows(model: type[models.Model], alias: str) -> None:
    """Stream one table across, bypassing anything that `save` would fill in."""
    quote = connection.ops.quote_name
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(alias).order_by().values_list(*(f.attname for f in fields))
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(statement) as copy,
    ):
        for row in rows.iterator():
            cells = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in cells])


def _copy_sequence(model: type[models.Model], alias: str) -> None:
    """Go on numbering where SQLite left off, so that no id is ever given out twice."""
    table = model._meta.db_table
    with connections[alias].cursor() as source, connection.cursor() as target:
        source.execute("SELECT seq FROM sqlite_sequence WHERE name = %s AND seq > 0", [table])
        for (last,) in source.fetchall():
            target.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, last],
            )
