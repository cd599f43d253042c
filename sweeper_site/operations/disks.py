"""Tells a full disk from other errors, so that a host is not told to restore a backup onto it."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError

from sweeper_site.configuration.folders import disk_is_full

# More than a move writes. It is random because some file systems store zeros in no space.
_TRIAL = os.urandom(128 * 1024)
_POSTGRESQL_FULL = "53100"


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turns an error that comes from a full disk into a refusal that names the disk."""
    try:
        yield
    except Exception as error:
        if message := which_is_full(error, folder):
            raise CommandError(message) from error
        raise


def error_code(error: BaseException) -> str:
    """The system's, SQLite's or PostgreSQL's own code, also through Django's wrapping."""
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    if isinstance(error, CommandError):
        return ""
    code = getattr(error, "sqlite_errorname", "") or getattr(error, "sqlstate", "")
    return code or (error_code(error.__cause__) if error.__cause__ else "")


def which_is_full(error: Exception, folder: Path) -> str | None:
    if error_code(error) == _POSTGRESQL_FULL:
        return "The disk is full on the PostgreSQL server: make room there."
    if _means_full(error, folder):
        return disk_is_full(folder)
    return None


def _means_full(error: Exception, folder: Path) -> bool:
    code = error_code(error)
    # SQLite gives only these when it has no room for a new file, or meets a quota.
    if code.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
        try:
            try_writing(folder)
        except OSError as cause:
            code = error_code(cause)
    return code in ("ENOSPC", "EDQUOT", "SQLITE_FULL")


def try_writing(folder: Path) -> None:
    # The disk's count of free bytes would miss a quota, and a disk that has no file left to give.
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(_TRIAL)
