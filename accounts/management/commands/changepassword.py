from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.db.models.signals import pre_save

from accounts.models import Player


class Command(changepassword.Command):
    """Django's own takes a name only in the case that it was signed up with."""

    help = "Gives a player a new password."

    def handle(self, *args: Any, **options: Any) -> Any:
        typed = (options["username"] or "").strip()
        if player := Player.objects.filter(username__iexact=typed).first():
            options["username"] = player.username
        pre_save.connect(_read_the_rest_again, Player)
        try:
            return super().handle(*args, **options)
        finally:
            pre_save.disconnect(_read_the_rest_again, Player)


def _read_the_rest_again(instance: Player, **_: Any) -> None:
    """Django saves every field as it was before the prompts, which would undo a ban or a rename."""
    password = instance.password
    instance.refresh_from_db()
    instance.password = password
