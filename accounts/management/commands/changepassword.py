from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import Player


class Command(changepassword.Command):
    """Django's own takes a name only in the case that it was signed up with."""

    help = "Gives a player a new password."

    def handle(self, *args: Any, **options: Any) -> Any:
        typed = (options["username"] or "").strip()
        if player := Player.objects.filter(username__iexact=typed).first():
            options["username"] = player.username
        return super().handle(*args, **options)
