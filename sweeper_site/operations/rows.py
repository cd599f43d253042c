"""Copies every row between the site's database and a SQLite file, ids and all.

dumpdata and loaddata would hold the site in memory, cut times to the millisecond, and send the
signals that count wins a second time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from sweeper_site.configuration import services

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


def migrate_file(alias: str) -> None:
    # Release 1.0, if it was killed, may have left an app's first tables without their record.
    call_command(migrate.Command(), database=alias, fake_initial=True, verbosity=0)


def replace_all(source: str, target: str) -> None:
    """Make `target` hold what `source` held at one moment, or leave it as it was."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    reader, writer = connections[source], connections[target]
    with transaction.atomic(source), transaction.atomic(target), writer.cursor() as cursor:
        if reader.vendor == "postgresql":
            reader.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = [model._meta.db_table for model in models]
        # PostgreSQL undoes a sequence's new value only if the same transaction restarted it.
        writer.ops.execute_sql_flush(writer.ops.sql_flush(no_style(), tables, reset_sequences=True))
        # Foreign keys are checked at the commit, so the order does not matter.
        for model in models:
            _copy_table(model, source, target)
        for statement in writer.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    writer, fields = connections[target], model._meta.local_concrete_fields
    table = writer.ops.quote_name(model._meta.db_table)
    columns = ", ".join(writer.ops.quote_name(str(field.column)) for field in fields)
    stored = model._base_manager.using(source).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, writer) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator()
    )
    with writer.cursor() as cursor, writer.wrap_database_errors:
        if writer.vendor == "postgresql":
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            # Django's executemany keeps all that it is given in memory.
            while batch := list(islice(rows, 2000)):
                cursor.executemany(insert, batch)
