"""The names of backups, and of the copies that the site makes by itself. Each tells its date."""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from sweeper_site.operations import disks

BACKUP = "backup"
BEFORE_MIGRATION, BEFORE_RESTORE, DAMAGED = "before-migration", "before-restore", "damaged"
# SQLite's files beside a database. Only a damaged one is kept with them.
LOG_SUFFIXES = ("-wal", "-shm", "-journal")

_ANY_DATE = "########-######-######".replace("#", "[0-9]")


def usual_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def new_path(label: str, folder: Path | None = None) -> Path:
    folder = folder or usual_folder()
    with disks.writing_to(folder):
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder / _name(label, timezone.now())


def oldest_first(label: str, folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{label}-{_ANY_DATE}.sqlite3"))


def delete_older(label: str, moment: datetime) -> int:
    old = [path for path in oldest_first(label, usual_folder()) if path.name < _name(label, moment)]
    for path in old:
        # The database goes last, so that a run that is killed leaves no log that nothing finds.
        for suffix in (*LOG_SUFFIXES, ""):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    return len(old)


def _name(label: str, moment: datetime) -> str:
    return f"{label}-{moment.astimezone(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"
