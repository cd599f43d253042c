"""An event as each kind of receiver takes it. In a chat, what people typed stays plain text."""

import hmac
import html
import json
import re
from base64 import b64decode, b64encode
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder

from sweeper_site.community.webhooks.events import Event
from sweeper_site.community.webhooks.models import SECRET_PREFIX, Format, Webhook

_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]")


def request_for(webhook: Webhook, event: Event, now: datetime) -> tuple[dict[str, str], bytes]:
    """The headers and the body."""
    body = json.dumps(_payload(webhook, event), cls=DjangoJSONEncoder).encode()
    headers = {"Content-Type": "application/json", "User-Agent": "Sweeper"}
    if webhook.format == Format.JSON:
        # The same at each try, so that a receiver can tell a repeat.
        message_id = "msg_" + sha256(f"{webhook.secret} {event.key}".encode()).hexdigest()[:32]
        headers |= signed(webhook.secret, message_id, int(now.timestamp()), body)
    return headers, body


def signed(secret: str, message_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    key = b64decode(secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }


def _payload(webhook: Webhook, event: Event) -> dict[str, Any]:
    url = settings.SWEEPER_PUBLIC_URL + event.path if settings.SWEEPER_PUBLIC_URL else None
    link = f"\n{url}" if url else ""
    match webhook.format:
        case Format.DISCORD:
            text = _DISCORD_MARKUP.sub(r"\\\g<0>", event.text)
            return {"content": text + link, "allowed_mentions": {"parse": []}}
        case Format.SLACK:
            # A mention is written <!here> or <@U1>. A zero-width space breaks a bare @here too.
            text = html.escape(event.text, quote=False).replace("@", "@\u200b")
            return {"text": text + link, "mrkdwn": False}
    data = event.data | {"text": event.text, "url": url}
    return {"type": event.type, "timestamp": event.at, "data": data}
