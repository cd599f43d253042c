"""A site on SQLite. databases.Database says what each name is for."""

import logging
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from sweeper_site.configuration.variables import SetUpError
from sweeper_site.operations import copies, disks, locks, secret_key
from sweeper_site.operations.drafts import draft_in

IS_COPIED_BEFORE_MIGRATING = True
SECONDS_BETWEEN_CHECKPOINTS = 1
# Needs all that a write needs but room, and changes nothing.
EMPTY_WRITE = "DELETE FROM games_game WHERE 1 = 0"
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")

logger = logging.getLogger(__name__)


def path() -> Path:
    return Path(connection.settings_dict["NAME"])


def note_of_the_move() -> Path:
    """A file of its own, because the database that a site leaves must stay as it was."""
    return Path(settings.DATA_DIR, "moved-to-postgresql")


def describe_data_folder() -> str:
    return str(settings.DATA_DIR)


def refuse_if_moved() -> None:
    if note_of_the_move().exists():
        raise SetUpError(
            "This site's games are in PostgreSQL: set DATABASE_URL, or delete"
            f" {note_of_the_move()} if you mean to use the old SQLite database."
        )


def migrating() -> AbstractContextManager[None]:
    return locks.holding(settings.DATA_DIR / "migrating.lock")


def end_migration() -> None:
    """Django has checked the foreign keys already."""


@contextmanager
def serving() -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA_DIR / "serving.lock")) as lock:
        lock.executescript("BEGIN; SELECT * FROM sqlite_master")
        yield


def other_servers() -> set[str]:
    is_served = locks.is_held(settings.DATA_DIR / "serving.lock")
    return {secret_key.fingerprint()} if is_served else set()


def begin_serving() -> None:
    threading.Thread(target=_checkpoint_for_ever, name="checkpoints", daemon=True).start()


def _checkpoint_for_ever() -> None:
    """Copy the write-ahead log into the database.

    SQLite would make a commit do that, and wait for the disk, with every player's move behind it.
    """
    # The first comes at once: while a connection is open SQLite keeps its index file, without which
    # nothing could be read from a full disk, not even by a backup.
    while True:
        try:
            with connection.cursor() as cursor:
                # A passive one takes no lock that a writer needs.
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        except DatabaseError as error:
            # Nothing is lost, and the writes that fail for the same reason are logged as errors.
            logger.debug("A checkpoint failed: %s", error)
            connection.close()
        time.sleep(SECONDS_BETWEEN_CHECKPOINTS)


def check_writable() -> None:
    with connection.cursor() as cursor:
        cursor.execute(EMPTY_WRITE)
    disks.try_writing(settings.DATA_DIR)


def advice(code: str, reason: str) -> str:
    if code.startswith(("SQLITE_READONLY", "EROFS")):
        return (
            f"{path()} is read-only: check that you own the data folder's files and may write to"
            " them, and that its disk is not mounted read-only."
        )
    if code.startswith("SQLITE_BUSY"):
        return f"Another program is keeping {path()} locked: end it, or wait until it has finished."
    return (
        f"Cannot use {path()} ({reason}): check that you own the data folder's files, or restore a"
        " backup."
    )


def check_before_copying() -> None:
    """A copy of the file is whole, whichever release made it."""


def copy_to(draft: Path) -> None:
    copy_file(path(), draft)


def copy_file(source: Path, target: Path) -> None:
    """Copy a database as it is at one moment, without holding up those who write to it."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)


def replace_with(draft: Path, keep_old: Callable[[], Path | None]) -> Path | None:
    try:
        kept = keep_old()
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if disks.error_code(error) not in _DAMAGE:
            raise
        kept = _replace_damaged(draft)
    else:
        connection.close()
        copy_file(draft, path())
    note_of_the_move().unlink(missing_ok=True)
    return kept


def _replace_damaged(draft: Path) -> Path:
    """The database is never missing, or a start after a kill would make a new, empty site."""
    connection.close()
    database, kept = path(), copies.new_path(copies.DAMAGED)
    logs = [suffix for suffix in copies.LOG_SUFFIXES if Path(f"{database}{suffix}").exists()]
    for suffix in ("", *logs):
        with draft_in(kept.parent) as copy:
            shutil.copyfile(f"{database}{suffix}", copy)
            os.replace(copy, f"{kept}{suffix}")
    for suffix in logs:
        os.remove(f"{database}{suffix}")
    os.replace(draft, database)
    return kept
