"""Queries of moves and of busy pages. The ORM would take longer to build them than to run."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Field, Model

from accounts.database import has_one_writer


def rows(statement: str, values: Sequence[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def changes_a_row(statement: str, values: Sequence[Any]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return bool(cursor.rowcount)


def insert(row: Model, unless_stored: bool = False) -> None:
    """As a new row's `save`, but it sends no signal, and each of its fields must have a value."""
    statement, fields = _insertion(type(row), unless_stored)
    with connection.cursor() as cursor:
        database = cursor.db
        values = [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields]
        cursor.execute(statement, values)
        if cursor.rowcount:
            row.pk = cursor.lastrowid if has_one_writer() else cursor.fetchone()[0]
            row._state.adding, row._state.db = False, database.alias


@cache
def _insertion(model: type[Model], unless_stored: bool) -> tuple[str, list[Any]]:
    fields: list[Field[Any, Any]] = [each for each in model._meta.fields if not each.primary_key]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    conflict = "ON CONFLICT DO NOTHING" if unless_stored else ""
    # SQLite has this only from 3.35.
    returning = "" if has_one_writer() else "RETURNING id"
    table = model._meta.db_table
    return f"INSERT INTO {table} ({columns}) VALUES ({values}) {conflict} {returning}", fields
