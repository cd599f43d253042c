"""Making a backup, and putting one back. A backup is one SQLite file, whatever the site runs on."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate

from accounts.models import Player
from sweeper_site.operations import copies, databases, disks, rows
from sweeper_site.operations.databases import sqlite
from sweeper_site.operations.drafts import draft_in
from sweeper_site.operations.schema import Schema


def back_up(path: Path) -> None:
    """Write a private draft, which takes the name `path` only when it is whole."""
    database = databases.current()
    database.check_before_copying()
    if Schema().is_empty:
        raise CommandError("There is no site to back up: check SWEEPER_DATA_DIR and DATABASE_URL.")
    with draft_in(path.parent) as draft:
        database.copy_to(draft)
        with closing(sqlite3.connect(draft)) as backup:
            # Fold the write-ahead log in, so that the one file is the whole backup.
            backup.execute("PRAGMA journal_mode=DELETE")
        os.replace(draft, path)


def restore(path: Path, may_replace: bool) -> Path | None:
    """Make the site's database hold the backup. Gives the path at which the old one was kept."""
    database = databases.current()
    if database is sqlite and path.resolve() == sqlite.path().resolve():
        raise CommandError("That is the site's own database. To move it, set DATABASE_URL first.")
    # During a move to PostgreSQL, the site may still be running on SQLite.
    if sqlite.other_servers() or database.other_servers():
        raise CommandError("The site is running: stop all its processes, then restore.")
    with draft_in(settings.DATA_DIR) as draft:
        _copy_checked(path, draft)
        return database.replace_with(draft, lambda: _back_up_if_in_use(may_replace))


def _copy_checked(path: Path, draft: Path) -> None:
    try:
        with disks.writing_to(settings.DATA_DIR):
            # SQLite cannot open a file in a read-only folder, where it could not make its log.
            shutil.copyfile(path, draft)
            # A site that has crashed, or is running, has its last moves in the write-ahead log.
            if Path(f"{path.resolve()}-wal").exists():
                draft.write_bytes(b"")
                sqlite.copy_file(path, draft)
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
        call_command(migrate.Command(), database=alias, verbosity=0)


def _back_up_if_in_use(may_replace: bool) -> Path | None:
    if Schema().is_empty or not Player.everyone.exists():
        return None
    if not may_replace:
        raise CommandError("The database has players. Add --replace to put the backup over it.")
    back_up(kept := copies.new_path(copies.BEFORE_RESTORE))
    return kept
