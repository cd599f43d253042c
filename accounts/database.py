"""How SQLite and PostgreSQL differ, for the apps. It is in the lowest app, so that all can ask."""

from typing import Any

from django.db import connection
from django.db.models import Aggregate, TextField, Value


def has_one_writer() -> bool:
    """A transaction on SQLite has the whole database to itself, and so needs no other lock."""
    return connection.vendor == "sqlite"


def take_turns(purpose: int, key: int) -> None:
    """Wait for any other transaction that has asked with these numbers, until its commit."""
    if not has_one_writer():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [purpose, key])


def release_connection() -> None:
    """Give a pooled connection back. SQLite's is kept, since nobody else could use it."""
    if not has_one_writer() and not connection.in_atomic_block:
        connection.close()


class JoinedByCommas(Aggregate):
    """Django has this aggregate for PostgreSQL alone."""

    function = "STRING_AGG"

    def __init__(self, text: Any) -> None:
        super().__init__(text, Value(","), output_field=TextField())

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return super().as_sqlite(compiler, connection, function="GROUP_CONCAT", **extra)
