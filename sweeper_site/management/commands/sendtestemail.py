from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's own says nothing when the mail goes, and gives a traceback when it does not."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.SWEEPER_CAN_MAIL:
            raise CommandError("This site sends no mail: set SWEEPER_SMTP_URL.")
        server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"The mail was not sent ({error}): check the recipient, and that SWEEPER_SMTP_URL"
                f" is right for {server}."
            ) from error
        if settings.EMAIL_HOST:
            self.stdout.write(f"{server} took the mail.")
        else:
            self.stdout.write("The mail was printed, not sent: set SWEEPER_SMTP_URL.")
