"""Making a backup, and putting one back."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection
from django.db import Error as DatabaseError

from accounts.models import Player
from sweeper_site.operations import files, locks, rows
from sweeper_site.operations.schema import Schema

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def back_up(path: Path) -> None:
    if connection.vendor == "postgresql":
        # The pool would only say that it timed out.
        locks.direct_connection().close()
    schema = Schema()
    if schema.is_empty:
        raise CommandError("There is no site to back up: check SWEEPER_DATA_DIR and DATABASE_URL.")
    with files.draft_of(path) as draft:
        if connection.vendor == "sqlite":
            files.copy_sqlite(_sqlite_path(), draft)
            return
        schema.refuse_if_newer("The database")
        if schema.is_behind:
            raise CommandError(
                "The database is from an older release: back it up with that one, or with pg_dump."
            )
        with rows.opened(draft) as backup:
            rows.migrate_file(backup)
            rows.replace_all(DEFAULT_DB_ALIAS, backup)


def restore(path: Path, may_replace: bool) -> Path | None:
    """Make the site's database hold the backup. Gives the path at which the old one was kept."""
    if connection.vendor == "sqlite" and path.resolve() == _sqlite_path().resolve():
        raise CommandError("That is the site's own database. To move it, set DATABASE_URL first.")
    if locks.sqlite_is_served() or locks.other_servers():
        raise CommandError("The site is running: stop all its processes, then restore.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".draft-") as folder:
        draft = Path(folder, "draft")
        _copy_checked(path, draft)
        put_back = _restore_sqlite if connection.vendor == "sqlite" else _restore_postgresql
        return put_back(draft, may_replace)


def _copy_checked(path: Path, draft: Path) -> None:
    try:
        files.copy_foreign(path, draft)
        with closing(sqlite3.connect(draft)) as backup:
            (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
            backup.execute(f"SELECT 1 FROM {Player._meta.db_table} LIMIT 1")
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror or error}.") from error
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise CommandError(f"{path} is not a whole backup of Sweeper ({verdict}).")
    with rows.opened(draft) as alias:
        Schema(alias).refuse_if_newer(str(path))
        rows.migrate_file(alias)


def _restore_sqlite(draft: Path, may_replace: bool) -> Path | None:
    database = _sqlite_path()
    try:
        kept = _keep_what_is_there(may_replace)
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if getattr(error.__cause__ or error, "sqlite_errorname", "") not in _DAMAGE:
            raise
        # It is damaged, which is when a backup is needed most. Keep its files as they are.
        connection.close()
        kept = files.new_backup_path("damaged")
        for part in database.parent.glob(f"{database.name}*"):
            os.replace(part, f"{kept}{part.name.removeprefix(database.name)}")
    connection.close()
    files.copy_sqlite(draft, database)
    return kept


def _restore_postgresql(draft: Path, may_replace: bool) -> Path | None:
    call_command("migrate", verbosity=0, interactive=False)
    kept = _keep_what_is_there(may_replace)
    with rows.opened(draft) as backup:
        try:
            rows.replace_all(backup, DEFAULT_DB_ALIAS)
        except DatabaseError as error:
            raise CommandError(f"PostgreSQL refused a row, so nothing changed: {error}") from error
    return kept


def _keep_what_is_there(may_replace: bool) -> Path | None:
    if Schema().is_empty or not Player.objects.exists():
        return None
    if not may_replace:
        raise CommandError("The database has players. Add --replace to put the backup over it.")
    back_up(kept := files.new_backup_path("before-restore"))
    return kept


def _sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])
