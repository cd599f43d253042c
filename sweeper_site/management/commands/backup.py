from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from sweeper_site.operations import backups, copies, databases


class Command(BaseCommand):
    help = "Copies the whole database into one file, and prints its path. Safe while people play."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", nargs="?", help="a new file, or a folder (backups/ in the data folder)"
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the folder's N newest"
        )

    def handle(self, path: str | None, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be at least 1.")
        # Through manage.py too: with --keep, the old database would displace the real backups.
        databases.current().refuse_if_moved()
        try:
            target = self._target(path, keep)
            backups.back_up(target)
            if keep:
                for old in copies.oldest_first(copies.BACKUP, target.parent)[:-keep]:
                    old.unlink()
        except OSError as error:
            place = path or copies.usual_folder()
            raise CommandError(f"Cannot write a backup to {place}: {error.strerror}.") from error
        self.stdout.write(str(target))

    def _target(self, path: str | None, keep: int | None) -> Path:
        if not path:
            return copies.new_path(copies.BACKUP)
        if Path(path).is_dir() or path.endswith(("/", "\\")):
            return copies.new_path(copies.BACKUP, Path(path))
        if Path(path).exists():
            raise CommandError(f"{path} exists already: name a new file, or a folder.")
        if keep:
            raise CommandError(f"--keep needs a folder, and {path} is not one.")
        return Path(path)
