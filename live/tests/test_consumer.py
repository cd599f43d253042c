"""Whom the live socket serves, and what it refuses."""

import asyncio
import json

import pytest
from django.conf import settings as site_settings

from live import consumer, hub, topics
from live.publishing import refresh
from live.tests.page import Page, in_a_loop, watching


@in_a_loop
async def test_a_full_process_refuses_a_viewer_until_another_leaves(notes, monkeypatch):
    monkeypatch.setattr(consumer, "MOST_VIEWERS", 2)
    silent, _, extra = Page(), await watching("note.a"), Page("note.a")
    assert "all the live viewers" in (await extra.hear())["error"]
    assert await extra.hear() == consumer.FULL
    await silent.leave()
    await watching("note.a")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"bytes": b"\0"}, "JSON"),
        ({"text": "[" * 100_000}, "JSON"),
        ({"text": "[]"}, "JSON"),
        ({"text": '{"publish": "note.a"}'}, "JSON"),
        ({"text": '{"watch": "note.a"}'}, "list"),
        ({"text": json.dumps({"watch": ["note.a"] * (topics.MOST_TOPICS + 1)})}, "at most 32"),
        *[
            ({"text": json.dumps({"watch": [name]})}, "ASCII")
            for name in (7, [], "note", "note.\0", "note.\ud800", "note.a\n", "note." + "a" * 101)
        ],
    ],
    ids=lambda value: str(value)[:40],
)
@in_a_loop
async def test_a_bad_request_is_refused_in_words(notes, content, cause):
    page = Page()
    page.say(**content)
    page.watch("note.a")
    assert cause in (await page.hear())["error"]
    assert await page.hear() == consumer.BAD_REQUEST
    await page.leave()
    assert notes.reads == 0


@pytest.mark.parametrize("guests", [False, True])
@in_a_loop
async def test_a_members_only_site_shows_a_stranger_nothing(
    notes, settings, transactional_db, guests
):
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = True, guests
    page = Page("note.a")
    assert "Sign in" in (await page.hear())["error"]
    assert await page.hear() == consumer.SIGNED_OUT
    await page.leave()
    assert notes.reads == 0


@in_a_loop
async def test_with_guests_a_stranger_gets_only_their_topics(notes, settings, monkeypatch):
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    monkeypatch.setattr("live.topics._guests_kinds", {"open"})
    monkeypatch.setitem(topics._snapshots, "open", str.upper)
    page = Page("note.a", "open.b")
    assert await page.hear() == {"open.b": "B"}
    await page.leave()
    assert notes.reads == 0


@pytest.fixture
def cookie(transactional_db, ada_client):
    return f"{site_settings.SESSION_COOKIE_NAME}={ada_client.session.session_key}"


@in_a_loop
async def test_a_member_is_served_until_banned(notes, settings, monkeypatch, cookie, ada):
    settings.SWEEPER_MEMBERS_ONLY = True
    monkeypatch.setattr(consumer, "SECONDS_BETWEEN_SESSION_CHECKS", 0.01)
    page = Page("note.a", cookie=cookie)
    assert await page.hear() == {"note.a": "<p>A</p>"}
    ada.status = "banned"
    await ada.asave()
    assert "Sign in" in (await page.hear())["error"]
    assert hub.start().topics == {}


@in_a_loop
async def test_a_topic_with_readers_goes_to_nobody_else(notes, monkeypatch, cookie, ada):
    readers = {ada.pk}
    monkeypatch.setitem(topics._readers, "note", lambda rest: set(readers) if rest == "a" else None)
    stranger = Page("note.a", "note.b")
    assert await stranger.hear() == {"note.b": "<p>B</p>"}
    reader = Page("note.a", cookie=cookie)
    assert await reader.hear() == {"note.a": "<p>A</p>"}
    readers.clear()
    notes["a"] = "after she left"
    refresh("note.a")
    while "after" not in hub.start().topics["note.a", site_settings.LANGUAGE_CODE].latest["text"]:
        await asyncio.sleep(0.01)
    reader.watch("note.a", "note.b")
    assert await reader.hear() == {"note.b": "<p>B</p>"}
    assert stranger.received.empty()
