from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from accounts.models import Player
from games.models import Game
from sweeper_site.operations import backups
from sweeper_site.operations.databases import sqlite


class Command(BaseCommand):
    help = "Puts a backup, or a site's SQLite file, into this site's SQLite or PostgreSQL database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", help="the backup")
        parser.add_argument(
            "--replace", action="store_true", help="even if the database has players; keeps a copy"
        )

    def handle(self, path: str, replace: bool, **options: Any) -> None:
        had_moved = sqlite.note_of_the_move().exists()
        if kept := backups.restore(Path(path), replace):
            self.stdout.write(f"What the database held before is now in {kept}")
        players, games = Player.objects.count(), Game.objects.count()
        self.stdout.write(f"Restored {path}. Players: {players}. Games: {games}.")
        if had_moved and not sqlite.note_of_the_move().exists():
            self.stdout.write(
                "The site is on SQLite again, and PostgreSQL is unchanged. To restore into that,"
                " set DATABASE_URL and run this again."
            )
