"""Whether the database can store a move, and what to tell the host when a write fails."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from sweeper_site.configuration.folders import disk_is_full

# More than a move writes. It is random because some file systems store zeros in no space.
_TRIAL = os.urandom(128 * 1024)
# Needs all that a write needs but room, and changes nothing.
_EMPTY_WRITE = "DELETE FROM games_game WHERE 1 = 0"
# These rows overflow PostgreSQL's least working memory into a temporary file beside the tables.
_TRIAL_IN_POSTGRESQL = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 5000)"
_POSTGRESQL_FULL, _POSTGRESQL_READ_ONLY = "53100", "25006"


def check_writable() -> None:
    """Raise a DatabaseError or an OSError unless a move could be stored now."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"{_EMPTY_WRITE}; {_TRIAL_IN_POSTGRESQL}")
        else:
            cursor.execute(_EMPTY_WRITE)
            _try_writing(settings.DATA_DIR)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turns an error that comes from a full disk into a refusal that names the disk."""
    try:
        yield
    except Exception as error:
        if message := _which_disk_is_full(error, folder):
            raise CommandError(message) from error
        raise


def explain(error: Exception) -> str:
    """One line about an error of the site's own database."""
    if message := _which_disk_is_full(error, settings.DATA_DIR):
        return message
    reason = str(error).strip().partition("\n")[0].rstrip(".")
    if connection.vendor == "postgresql":
        if error_code(error) == _POSTGRESQL_READ_ONLY:
            return (
                "PostgreSQL is read-only: check that DATABASE_URL does not name a standby, and"
                " that default_transaction_read_only is off."
            )
        return (
            f"Cannot use PostgreSQL ({reason}): check DATABASE_URL, that the server is running, and"
            " that the user owns the database."
        )
    path = connection.settings_dict["NAME"]
    if error_code(error).startswith(("SQLITE_READONLY", "EROFS")):
        return (
            f"{path} is read-only: check that you own the data folder's files and may write to"
            " them, and that its disk is not mounted read-only."
        )
    if error_code(error).startswith("SQLITE_BUSY"):
        return f"Another program is keeping {path} locked: end it, or wait until it has finished."
    return (
        f"Cannot use {path} ({reason}): check that you own the data folder's files, or restore a"
        " backup."
    )


def error_code(error: BaseException) -> str:
    """The system's, SQLite's or PostgreSQL's own code, also through Django's wrapping."""
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    if isinstance(error, CommandError):
        return ""
    code = getattr(error, "sqlite_errorname", "") or getattr(error, "sqlstate", "")
    return code or (error_code(error.__cause__) if error.__cause__ else "")


def _which_disk_is_full(error: Exception, folder: Path) -> str | None:
    # A connection that fails has no code. Each new one may have to write this file of PostgreSQL's.
    if error_code(error) == _POSTGRESQL_FULL or "could not write init file" in str(error):
        return "The disk is full on the PostgreSQL server: make room there."
    if _means_full(error, folder):
        return disk_is_full(folder)
    return None


def _means_full(error: Exception, folder: Path) -> bool:
    code = error_code(error)
    # SQLite gives only these when it has no room for a new file, or meets a quota.
    if code.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
        try:
            _try_writing(folder)
        except OSError as cause:
            code = error_code(cause)
    return code in ("ENOSPC", "EDQUOT", "SQLITE_FULL")


def _try_writing(folder: Path) -> None:
    # The disk's count of free bytes would miss a quota, and a disk that has no file left to give.
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(_TRIAL)
