from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts import pasted
from accounts.models import Player
from accounts.two_step import authenticators


class Command(BaseCommand):
    help = "Turns two-step sign-in off for a player who has lost their phone and recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the player's username")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = Player.objects.filter(username__iexact=pasted.unwrapped(name)).first()
        if player is None:
            raise CommandError(f"No player is called {name}.")
        if not authenticators.is_on(player):
            self.stdout.write(f"{player.username} has no two-step sign-in. Nothing changed.")
            return
        authenticators.remove([player])
        self.stdout.write(f"{player.username} can now sign in without a code.")
