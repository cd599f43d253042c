"""One try at posting an event."""

from queue import Empty, SimpleQueue
from threading import Thread

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import database
from sweeper_site.community.webhooks import formats
from sweeper_site.community.webhooks.events import Event
from sweeper_site.community.webhooks.models import Webhook

SECONDS = 5.0


class Failure(models.TextChoices):
    TIME = "time", _("No answer in time")
    CERTIFICATE = "certificate", _("No secure connection: check the receiver's certificate")
    CONNECTION = "connection", _("No connection: check the address")


def send(webhook: Webhook, event: Event) -> bool:
    """Notes the answer, and says whether the event was taken. Call it outside a transaction."""
    now = timezone.now()
    request = formats.request_for(webhook, event, now)
    database.release_connection()
    answers: SimpleQueue[str] = SimpleQueue()
    # The library's limit is on each silence, so alone it would wait for ever for a slow trickle.
    Thread(target=lambda: answers.put(_post(webhook.address, *request)), daemon=True).start()
    try:
        webhook.answer = answers.get(timeout=SECONDS)
    except Empty:
        webhook.answer = Failure.TIME
    Webhook.objects.filter(pk=webhook.pk).update(tried_at=now, answer=webhook.answer)
    return webhook.answer.startswith("2")


def describe(answer: str) -> str:
    if answer in Failure.values:
        return str(Failure(answer).label)
    meanings = {
        "2": _("Delivered (HTTP %(status)s)"),
        "3": _("Redirected (HTTP %(status)s): give the final address"),
    }
    return str(meanings.get(answer[0], _("Refused (HTTP %(status)s)")) % {"status": answer})


def _post(address: str, headers: dict[str, str], body: bytes) -> str:
    """It reads no body, and keeps no error's text, which would hold the address."""
    import requests

    try:
        with requests.post(
            address,
            body,
            headers=headers,
            timeout=SECONDS,
            allow_redirects=False,
            stream=True,
        ) as response:
            return str(response.status_code)
    except requests.Timeout:
        return Failure.TIME
    except requests.exceptions.SSLError:
        return Failure.CERTIFICATE
    except (OSError, ValueError):
        return Failure.CONNECTION
