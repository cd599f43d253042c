"""Making a backup, and putting one back. A backup is one SQLite file, whatever the site runs on."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection
from django.db import Error as DatabaseError
from django.utils import timezone

from accounts.models import Player
from sweeper_site.operations import locks, old_database, rows, storage
from sweeper_site.operations.drafts import draft_in
from sweeper_site.operations.schema import Schema

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def new_backup_path(label: str, folder: Path | None = None) -> Path:
    folder = folder or settings.DATA_DIR / "backups"
    with storage.writing_to(folder):
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def dated_backups(label: str, folder: Path) -> list[Path]:
    """The files that `new_backup_path` named, oldest first."""
    return sorted(folder.glob(f"{label}-{'[0-9]' * 8}-{'[0-9]' * 6}-{'[0-9]' * 6}.sqlite3"))


def back_up(path: Path) -> None:
    """Write a private draft, which takes the name `path` only when it is whole."""
    if connection.vendor == "postgresql":
        # The pool would only say that it timed out.
        locks.direct_connection().close()
    schema = Schema()
    if schema.is_empty:
        raise CommandError("There is no site to back up: check SWEEPER_DATA_DIR and DATABASE_URL.")
    if connection.vendor == "postgresql":
        schema.refuse_if_newer("The database")
        if schema.is_behind:
            raise CommandError(
                "The database is from an older release: back it up with that one, or with pg_dump."
            )
    with draft_in(path.parent) as draft:
        if connection.vendor == "sqlite":
            _copy_sqlite(_sqlite_path(), draft)
        else:
            with rows.opened(draft) as backup:
                rows.migrate_file(backup)
                rows.replace_all(DEFAULT_DB_ALIAS, backup)
        with closing(sqlite3.connect(draft)) as database:
            # Fold the write-ahead log in, so that the one file is the whole backup.
            database.execute("PRAGMA journal_mode=DELETE")
        os.replace(draft, path)


def restore(path: Path, may_replace: bool) -> Path | None:
    """Make the site's database hold the backup. Gives the path at which the old one was kept."""
    if connection.vendor == "sqlite" and path.resolve() == _sqlite_path().resolve():
        raise CommandError("That is the site's own database. To move it, set DATABASE_URL first.")
    if locks.sqlite_is_served() or locks.other_servers():
        raise CommandError("The site is running: stop all its processes, then restore.")
    with draft_in(settings.DATA_DIR) as draft:
        _copy_checked(path, draft)
        if connection.vendor == "sqlite":
            kept = _restore_sqlite(draft, may_replace)
            old_database.forget_the_move()
        else:
            kept = _restore_postgresql(draft, may_replace)
            old_database.note_the_move()
    return kept


def _copy_checked(path: Path, draft: Path) -> None:
    try:
        with storage.writing_to(settings.DATA_DIR):
            # SQLite cannot open a file in a read-only folder, where it could not make its log.
            shutil.copyfile(path, draft)
            # A site that has crashed, or is running, has its last moves in the write-ahead log.
            if Path(f"{path.resolve()}-wal").exists():
                draft.write_bytes(b"")
                _copy_sqlite(path, draft)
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
    try:
        kept = _back_up_if_in_use(may_replace)
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if storage.error_code(error) not in _DAMAGE:
            raise
        return _replace_damaged(draft)
    connection.close()
    _copy_sqlite(draft, _sqlite_path())
    return kept


def _replace_damaged(draft: Path) -> Path:
    """The database is never missing, or a start after a kill would make a new, empty site."""
    connection.close()
    database, kept = _sqlite_path(), new_backup_path("damaged")
    logs = [
        suffix for suffix in ("-wal", "-shm", "-journal") if Path(f"{database}{suffix}").exists()
    ]
    for suffix in ("", *logs):
        with draft_in(kept.parent) as copy:
            shutil.copyfile(f"{database}{suffix}", copy)
            os.replace(copy, f"{kept}{suffix}")
    for suffix in logs:
        os.remove(f"{database}{suffix}")
    os.replace(draft, database)
    return kept


def _restore_postgresql(draft: Path, may_replace: bool) -> Path | None:
    call_command("migrate", verbosity=0, interactive=False)
    kept = _back_up_if_in_use(may_replace)
    with rows.opened(draft) as backup:
        try:
            rows.replace_all(backup, DEFAULT_DB_ALIAS)
        except (DataError, IntegrityError) as error:
            raise CommandError(f"PostgreSQL refused a row, so nothing changed: {error}") from error
    return kept


def _back_up_if_in_use(may_replace: bool) -> Path | None:
    if Schema().is_empty or not Player.everyone.exists():
        return None
    if not may_replace:
        raise CommandError("The database has players. Add --replace to put the backup over it.")
    back_up(kept := new_backup_path("before-restore"))
    return kept


def _copy_sqlite(source: Path, target: Path) -> None:
    """Copy the database as it is at one moment, without holding up those who write to it."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)


def _sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])
