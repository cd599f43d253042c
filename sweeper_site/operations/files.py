"""Backup files. Each is one SQLite database, whichever database the site runs on."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.utils import timezone


def new_backup_path(label: str, folder: Path | None = None) -> Path:
    folder = folder or settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def dated_backups(label: str, folder: Path) -> list[Path]:
    """The files that `new_backup_path` named, oldest first."""
    return sorted(folder.glob(f"{label}-{'[0-9]' * 8}-{'[0-9]' * 6}-{'[0-9]' * 6}.sqlite3"))


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A private file that takes the name `path` only when it is whole."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as database:
            # Fold the write-ahead log in, so that the one file is the whole backup.
            database.execute("PRAGMA journal_mode=DELETE")
        os.replace(draft, path)


def copy_sqlite(source: Path, target: Path) -> None:
    """Copy the database as it is at one moment, without holding up those who write to it."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)


def copy_foreign(source: Path, target: Path) -> None:
    """Copy a database from a folder that may be read-only, where SQLite could not make its log."""
    shutil.copyfile(source, target)
    # A site that has crashed, or is running, has its last moves in the write-ahead log.
    if Path(f"{source.resolve()}-wal").exists():
        target.unlink()
        copy_sqlite(source, target)
