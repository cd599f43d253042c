"""Hidden folders in which a backup or a restore works, and deleting those of a killed one.

A process takes the lock in its folder before it makes the draft, so a draft whose lock is free is
abandoned.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from sweeper_site.operations import copies, disks, locks

_PREFIX = ".draft-"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty, private file on the folder's disk. It is deleted unless it has been renamed."""
    delete_abandoned(folder)
    with (
        disks.writing_to(folder),
        tempfile.TemporaryDirectory("", _PREFIX, folder, ignore_cleanup_errors=True) as private,
        locks.holding(Path(private, "lock")),
    ):
        draft = Path(private, "draft")
        draft.touch(mode=0o600)
        yield draft


def delete_abandoned(*more_folders: Path) -> None:
    """What cannot be read or deleted, such as another user's draft, is left alone."""
    for folder in (settings.DATA_DIR, copies.usual_folder(), *more_folders):
        for private in folder.glob(_PREFIX + "?" * 8):
            with suppress(OSError, sqlite3.Error):
                if _is_abandoned(private):
                    shutil.rmtree(private)


def _is_abandoned(private: Path) -> bool:
    names = [file.name for file in private.iterdir()]
    is_a_draft = "draft" in names and all(name.startswith(("draft", "lock")) for name in names)
    return is_a_draft and not locks.is_held(private / "lock")
