from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from sweeper_site.operations import pruning

MOST_DAYS = 36_500


class Command(BaseCommand):
    help = "Deletes expired sessions and long-abandoned games. Wins and losses are never deleted."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=30, help="how long ago a game was left, at least (30)"
        )

    def handle(self, days: int, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        now = timezone.now()
        self.stdout.write(f"Expired sessions deleted: {pruning.prune_sessions(now)}")
        long_ago = now - timedelta(days=days)
        self.stdout.write(f"Abandoned games deleted: {pruning.prune_games(long_ago)}")
        self.stdout.write(f"Unstarted races deleted: {pruning.prune_lobbies(now, long_ago)}")
