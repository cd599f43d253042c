from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from sweeper_site.community import shown
from sweeper_site.community.tests.owning import own

pytestmark = pytest.mark.django_db


def sees_it(client, path="/leaderboard/"):
    return 'id="announcement"' in client.get(path).text


def dismiss(client, digest=None, **headers):
    data = {"digest": digest or shown.get().announcement.digest}
    return client.post("/announcement/dismiss/", data, headers=headers)


def test_it_is_text_with_a_link_and_reaches_the_game_page(ada_client):
    own(announcement="Cup <today>", announcement_link="/tournaments/")
    text = ada_client.get("/play/").text
    assert "Cup &lt;today&gt;" in text
    assert '<a href="/tournaments/">Read more</a>' in text


@pytest.mark.parametrize(("days", "is_seen"), [(0, True), (-1, False)])
def test_it_stays_through_its_last_day(client, days, is_seen):
    own(announcement="Cup", announcement_ends=timezone.localdate() + timedelta(days=days))
    assert sees_it(client) == is_seen


def test_a_dismissal_holds_for_that_reader_and_that_announcement(client):
    own(announcement="Cup")
    assert dismiss(client, Referer="http://testserver/daily/").url == "http://testserver/daily/"
    own(name="Club")
    assert not sees_it(client)
    assert sees_it(Client())
    own(announcement="Party")
    assert sees_it(client)


def test_a_stale_page_does_not_dismiss_a_newer_one(client):
    own(announcement="Cup")
    old = shown.get().announcement.digest
    own(announcement="Party")
    assert dismiss(client, old, Referer="https://example.org/").url == "/"
    assert sees_it(client)


def test_a_members_only_site_tells_only_its_members(client, ada, settings):
    settings.SWEEPER_MEMBERS_ONLY = True
    own(announcement="Cup")
    assert not sees_it(client, "/")
    client.force_login(ada)
    assert sees_it(client)
