"""A site on PostgreSQL. databases.Database says what each name is for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, transaction

from sweeper_site.operations import rows, secret_key
from sweeper_site.operations.databases import sqlite
from sweeper_site.operations.schema import Schema

# A backup is made through this release's models, which an earlier release's tables do not fit.
IS_COPIED_BEFORE_MIGRATING = False
_MIGRATION_LOCK = int.from_bytes(b"sweeper")
_SERVER_NAME = "sweeper key "
# These rows overflow the least working memory into a temporary file beside the tables.
_TRIAL = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 5000)"
_READ_ONLY = "25006"


def describe_data_folder() -> str:
    return f"{settings.DATA_DIR} (games are in PostgreSQL)"


def refuse_if_moved() -> None:
    """Nobody names a database by forgetting a variable."""


@contextmanager
def migrating() -> Iterator[None]:
    with _direct_connection() as lock, lock.transaction():
        lock.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield


def end_migration() -> None:
    # PostgreSQL will not alter a table whose new rows still await their foreign key checks.
    connection.check_constraints()


@contextmanager
def serving() -> Iterator[None]:
    # PostgreSQL lists this name beside each of the pool's connections.
    name = _SERVER_NAME + secret_key.fingerprint()
    connection.settings_dict["OPTIONS"]["application_name"] = name
    yield


def other_servers() -> set[str]:
    with _direct_connection() as observer:
        names = observer.execute(
            "SELECT substr(application_name, %s) FROM pg_stat_activity"
            " WHERE datname = current_database() AND starts_with(application_name, %s)"
            " AND pid <> pg_backend_pid()",
            [len(_SERVER_NAME) + 1, _SERVER_NAME],
        )
        return {fingerprint for (fingerprint,) in names}


def begin_serving() -> None:
    _note_the_move()


def check_writable() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"{sqlite.EMPTY_WRITE}; {_TRIAL}")


def advice(code: str, reason: str) -> str:
    if code == _READ_ONLY:
        return (
            "PostgreSQL is read-only: check that DATABASE_URL does not name a standby, and that"
            " default_transaction_read_only is off."
        )
    return (
        f"Cannot use PostgreSQL ({reason}): check DATABASE_URL, that the server is running, and"
        " that the user owns the database."
    )


def check_before_copying() -> None:
    # The pool would only say that it timed out.
    _direct_connection().close()
    schema = Schema()
    schema.refuse_if_newer("The database")
    if schema.is_behind and not schema.is_empty:
        raise CommandError(
            "The database is from an older release: back it up with that one, or with pg_dump."
        )


def copy_to(draft: Path) -> None:
    with rows.opened(draft) as backup, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        call_command(migrate.Command(), database=backup, verbosity=0)
        rows.replace_all(DEFAULT_DB_ALIAS, backup, rows.insert_in_batches)


def replace_with(draft: Path, keep_old: Callable[[], Path | None]) -> Path | None:
    call_command("migrate", verbosity=0, interactive=False)
    kept = keep_old()
    with rows.opened(draft) as backup:
        try:
            rows.replace_all(backup, DEFAULT_DB_ALIAS, _insert_by_copy)
        except (DataError, IntegrityError) as error:
            raise CommandError(f"PostgreSQL refused a row, so nothing changed: {error}") from error
    _note_the_move()
    return kept


def _insert_by_copy(cursor: Any, table: str, columns: list[str], values: rows.Rows) -> None:
    with cursor.copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
        for row in values:
            copy.write_row(row)


def _note_the_move() -> None:
    # A site on PostgreSQL needs no room in its data folder, so this must not stop it.
    with suppress(OSError):
        sqlite.note_of_the_move().touch()


def _direct_connection() -> Any:
    """A connection outside the pool, which would hide why it cannot connect."""
    with connection.wrap_database_errors:
        return connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
