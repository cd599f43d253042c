"""Django's command, with other questions: its own offer to skip the password rules, never apply
them with --noinput, and crash on a taken address.
"""

import getpass
import os
from collections.abc import Callable
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.management.commands import createsuperuser
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.db import transaction

from accounts.forms import free_address, free_name, set_address
from accounts.models import Player


def _good_password(typed: str) -> str:
    validate_password(typed)
    return typed


def _ask_password(prompt: str) -> str:
    password = _good_password(getpass.getpass(prompt))
    if getpass.getpass("Password (again): ") != password:
        raise ValidationError("The two passwords differ.")
    return password


class Command(createsuperuser.Command):
    help = "Makes an admin, under the same rules for names, addresses and passwords as sign-up."

    def handle(self, *args: Any, **options: Any) -> None:
        name = self._value("username", free_name, input, options)
        email = self._value("email", free_address, input, options)
        password = None
        if options["interactive"] or "DJANGO_SUPERUSER_PASSWORD" in os.environ:
            password = self._value("password", _good_password, _ask_password, options)
        hashed = make_password(password)
        with transaction.atomic():
            admin = Player.objects.create(
                username=name, email=email, password=hashed, is_staff=True, is_superuser=True
            )
            # Whoever has the command line needs no mail server to get in.
            set_address(admin, email, verified=True)
        if options["verbosity"]:
            self.stdout.write(f"{name} is now an admin. Sign in at /admin/.")

    def _value(
        self,
        field: str,
        clean: Callable[[str], str],
        ask: Callable[[str], str],
        options: dict[str, Any],
    ) -> str:
        label = field.capitalize()
        given = options.get(field) or os.environ.get(f"DJANGO_SUPERUSER_{field.upper()}")
        if given is None and not options["interactive"]:
            raise CommandError(f"--noinput needs --{field}.")
        while True:
            try:
                return clean(ask(f"{label}: ") if given is None else given)
            except ValidationError as error:
                problem = f"{label}: {' '.join(error.messages)}"
                if not options["interactive"]:
                    raise CommandError(problem) from error
                self.stderr.write(problem)
                given = None
            except (EOFError, KeyboardInterrupt) as error:
                raise CommandError("Cancelled. No admin was made.") from error
