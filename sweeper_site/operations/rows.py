"""Copies every row between the site's database and a SQLite file, ids and all.

dumpdata and loaddata would hold the site in memory, and cut times to the millisecond.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from sweeper_site.configuration import services

Rows = Iterator[list[Any]]
# Takes a cursor, a table and its columns, and the rows.
Insert = Callable[[Any, str, list[str], Rows], None]

_FILE = "file"


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """Give a database alias for the file."""
    described = connections.configure_settings({DEFAULT_DB_ALIAS: services.sqlite(path)})
    connections.settings[_FILE] = described[DEFAULT_DB_ALIAS]
    try:
        yield _FILE
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


def replace_all(source: str, target: str, insert: Insert) -> None:
    """Make `target` hold all that `source` holds, or leave it as it was."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    writer = connections[target]
    with transaction.atomic(target), writer.cursor() as cursor:
        tables = [model._meta.db_table for model in models]
        # PostgreSQL undoes a sequence's new value only if the same transaction restarted it.
        writer.ops.execute_sql_flush(writer.ops.sql_flush(no_style(), tables, reset_sequences=True))
        # Foreign keys are checked at the commit, so the order does not matter.
        for model in models:
            _copy_table(model, source, target, insert)
        for statement in writer.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str, insert: Insert) -> None:
    writer, fields = connections[target], model._meta.local_concrete_fields
    table = writer.ops.quote_name(model._meta.db_table)
    columns = [writer.ops.quote_name(str(field.column)) for field in fields]
    stored = model._base_manager.using(source).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, writer) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator()
    )
    with writer.cursor() as cursor, writer.wrap_database_errors:
        insert(cursor, table, columns, rows)


def insert_in_batches(cursor: Any, table: str, columns: list[str], rows: Rows) -> None:
    places = ", ".join(["%s"] * len(columns))
    # Django's executemany keeps all that it is given in memory.
    while batch := list(islice(rows, 2000)):
        cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", batch)
