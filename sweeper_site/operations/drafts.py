"""Hidden folders in which a backup or a restore works, and deleting those of a killed one.

A draft's process holds a lock in its folder, so a draft whose lock is free is abandoned. A note in
the data folder says where each draft is, so that a start finds those in a host's own folders.
"""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from sweeper_site.operations import locks, storage

_PREFIX = ".draft-"
_NAMES = _PREFIX + "?" * 8
_QUIET_SECONDS = 10 * 60


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty, private file on the folder's disk. It is deleted unless it has been renamed."""
    delete_abandoned(folder)
    with storage.writing_to(folder):
        private = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=folder))
    try:
        # A full data folder must not prevent a backup to another disk.
        with suppress(OSError):
            _note_of(private).write_bytes(os.fsencode(folder.absolute()))
        with storage.writing_to(folder), locks.holding(private / "lock"):
            draft = private / "draft"
            draft.touch(mode=0o600)
            yield draft
    finally:
        _delete(private)


def delete_abandoned(*more_folders: Path) -> None:
    """What cannot be read or deleted, such as another user's draft, is left alone."""
    for note in settings.DATA_DIR.glob(f"{_NAMES}.note"):
        with suppress(OSError):
            _delete_if_abandoned(Path(os.fsdecode(note.read_bytes()), note.stem))
    for folder in (settings.DATA_DIR, settings.DATA_DIR / "backups", *more_folders):
        for private in folder.glob(_NAMES):
            _delete_if_abandoned(private)


def _delete_if_abandoned(private: Path) -> None:
    with suppress(OSError, sqlite3.Error):
        if not private.exists() or _is_abandoned(private):
            _delete(private)


def _is_abandoned(private: Path) -> bool:
    files = {file.name: file for file in private.iterdir()}
    if not all(name.startswith(("draft", "lock")) for name in files):
        return False
    if {"draft", "lock"} <= files.keys():
        return not locks.is_held(files["lock"])
    # Its process may be about to take the lock, or be of release 1.0, which takes none.
    last_written = max(path.stat().st_mtime for path in (private, *files.values()))
    return time.time() - last_written > _QUIET_SECONDS


def _delete(private: Path) -> None:
    shutil.rmtree(private, ignore_errors=True)
    _note_of(private).unlink(missing_ok=True)


def _note_of(private: Path) -> Path:
    return Path(settings.DATA_DIR, f"{private.name}.note")
