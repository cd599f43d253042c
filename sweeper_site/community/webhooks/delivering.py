"""The ticker's job: look for a webhook's news, and try the oldest that is due."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from django.db.models.functions import Greatest
from django.utils import timezone, translation

from sweeper_site.community.webhooks import events, sending
from sweeper_site.community.webhooks.models import Delivery, Webhook

# Their own, so that no round waits for a receiver.
THREADS = ThreadPoolExecutor(4, "webhooks")
LOOK_EVERY = timedelta(seconds=10)
# Chats take about one message a second.
BETWEEN_POSTS = timedelta(seconds=1)
RETRY_AFTER = (timedelta(seconds=10), timedelta(minutes=5), timedelta(minutes=30))
# News may be stored, or become public, a little after the time that it bears.
OVERLAP = timedelta(minutes=10)
OLDEST_NEWS = timedelta(days=1)
# Longer than a try, so that no other process takes the webhook meanwhile.
RESERVED_FOR = timedelta(seconds=30)


def attend(webhook_id: int, now: datetime) -> None:
    stored = Webhook.objects.filter(pk=webhook_id)
    if (webhook := stored.first()) is None:
        return
    with translation.override(webhook.language):
        news = _note_news(webhook, now)
    due = list(webhook.deliveries.filter(next_try_at__lte=now).order_by("happened_at", "pk")[:2])
    if due:
        stored.update(due_at=now + RESERVED_FOR)
        _try(webhook, due[0], news[due[0].event], now)
    stored.update(
        due_at=max(now, timezone.now()) + (BETWEEN_POSTS if due[1:] else LOOK_EVERY),
        news_since=Greatest("news_since", now - OVERLAP),
    )


def _note_news(webhook: Webhook, now: datetime) -> dict[str, events.Event]:
    """What is no longer news, such as a record that has been hidden, is not tried again."""
    known = list(webhook.deliveries.all())
    oldest = min([webhook.news_since, *(each.happened_at for each in known if each.next_try_at)])
    found = events.since(max(oldest, now - OLDEST_NEWS), now, webhook.topics)
    news = {event.key: event for event in found}
    # Only if there is something to write, because on SQLite a move waits for every write.
    if spent := [each.pk for each in known if _is_spent(each, news, now)]:
        Delivery.objects.filter(pk__in=spent).delete()
    noted = {each.event for each in known}
    Delivery.objects.bulk_create(
        [
            Delivery(webhook=webhook, event=key, happened_at=event.at, next_try_at=now)
            for key, event in news.items()
            if key not in noted and event.at >= webhook.news_since
        ],
        ignore_conflicts=True,
    )
    return news


def _is_spent(delivery: Delivery, news: dict[str, events.Event], now: datetime) -> bool:
    if delivery.next_try_at:
        return delivery.event not in news
    return delivery.happened_at < now - 2 * OLDEST_NEWS


def _try(webhook: Webhook, delivery: Delivery, event: events.Event, now: datetime) -> None:
    is_over = sending.send(webhook, event) or delivery.tries == len(RETRY_AFTER)
    Delivery.objects.filter(pk=delivery.pk).update(
        tries=delivery.tries + 1,
        next_try_at=None if is_over else now + RETRY_AFTER[delivery.tries],
    )
