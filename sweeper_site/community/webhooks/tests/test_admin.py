import pytest
from django.contrib.admin.models import LogEntry

from leaderboard.moderation.tests.cast import client_of, make_moderator
from sweeper_site.community.webhooks.forms import WebhookForm
from sweeper_site.community.webhooks.models import Webhook
from tests.cast import make_player

PAGE = "/admin/webhooks/webhook/"
FIELDS = {"format": "json", "topics": ["record"], "language": "en"}


@pytest.fixture
def root_client(transactional_db):
    return client_of(make_player("root", is_staff=True, is_superuser=True))


def test_the_button_saves_sends_a_test_and_shows_the_answer(root_client, receiver):
    fields = FIELDS | {"address": f" “{receiver.address}”\u200b", "_continue": "test"}
    page = root_client.post(f"{PAGE}add/", fields, follow=True)
    assert [payload["type"] for payload in receiver.payloads] == ["webhook.test"]
    assert "Delivered (HTTP 204)" in page.text
    assert Webhook.objects.get().secret in page.text
    assert "has a webhook already" in root_client.post(f"{PAGE}add/", fields).text

    receiver.status = 404
    root_client.post(page.request["PATH_INFO"], fields, follow=True)
    listed = root_client.get(PAGE).text
    assert "Refused (HTTP 404)" in listed
    assert "t0ken" not in listed + str(LogEntry.objects.values())


def test_only_a_superuser_gets_in(webhook):
    client = client_of(make_moderator())
    for path in (PAGE, f"{PAGE}add/", f"{PAGE}{webhook.pk}/change/"):
        assert client.get(path).status_code == 403


@pytest.mark.parametrize(
    ("address", "is_valid"),
    [
        ("http://bot:8080/in", True),
        ("ftp://bot.example/", False),
        ("bot.example/in", False),
        ("http://[::1/", False),
        ("https:///in", False),
        ("https://bot.example/a b", False),
    ],
)
def test_the_form_takes_only_web_addresses(db, address, is_valid):
    assert WebhookForm(FIELDS | {"address": address}).is_valid() == is_valid
