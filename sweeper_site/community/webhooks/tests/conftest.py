import pytest

from contests.conftest import clock  # noqa: F401
from sweeper_site.community.webhooks.models import Topic, Webhook
from sweeper_site.community.webhooks.tests.receiver import Receiver


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def webhook(db, receiver, request):
    now = request.getfixturevalue("clock").now
    return Webhook.objects.create(address=receiver.address, topics=Topic.values, news_since=now)
