"""Counting the pages that watch a topic."""

import asyncio

import pytest
from django.contrib.auth.models import AnonymousUser

from live import audiences, consumer, hub, publishing, topics, views
from live.tests.page import Page, in_a_loop, watching


@pytest.fixture
def counted(notes, monkeypatch):
    monkeypatch.setattr(topics, "_counted_kinds", {"note"})
    monkeypatch.setitem(
        topics._snapshots, "note-count", lambda name: str(hub.audience(f"note.{name}"))
    )
    return notes


@in_a_loop
async def test_the_count_follows_pages_that_come_ask_again_and_go(counted):
    count = Page("note-count.a")
    assert await count.hear() == {"note-count.a": "0"}
    first = await watching("note.a")
    assert await count.hear() == {"note-count.a": "1"}
    first.watch("note.a")
    await first.hear()
    second = await watching("note.a")
    assert await count.hear() == {"note-count.a": "2"}
    await asyncio.gather(first.leave(), second.leave())
    assert hub.start().audiences.totals == {}


@in_a_loop
async def test_only_a_watched_topic_is_news(counted, monkeypatch):
    await watching("note.a")
    monkeypatch.setattr(hub, "deliver", (told := []).append)
    publishing.refresh_if_watched("note.a")
    publishing.refresh_if_watched("note.b")
    assert told == ["note.a"]


@in_a_loop
async def test_a_full_audience_refuses_only_newcomers(counted, monkeypatch):
    monkeypatch.setattr(topics, "LARGEST_AUDIENCE", 1)
    first, extra = await watching("note.a"), Page("note.a")
    assert "limit is 1 watchers" in (await extra.hear())["error"]
    assert await extra.hear() == consumer.FULL
    first.watch("note.a")
    assert "note.a" in await first.hear()


@in_a_loop
async def test_a_full_audience_cannot_be_joined_by_polling(counted, monkeypatch, rf):
    request = rf.get("/live/", {"topic": "note.a"})
    request.user = AnonymousUser()
    monkeypatch.setattr(topics, "LARGEST_AUDIENCE", 1)
    assert b"note.a" in views.poll(request).content
    await watching("note.a")
    assert views.poll(request).content == b"{}"


@in_a_loop
async def test_a_kind_that_goes_stale_is_read_without_a_refresh(notes, monkeypatch):
    monkeypatch.setitem(topics._seconds_until_stale, "note", 0.01)
    page = await watching("note.a")
    notes["a"] = "next"
    assert await page.hear() == {"note.a": "next"}


def test_other_processes_count_until_they_fall_silent(monkeypatch):
    known = audiences.Audiences((changed := []).append)
    known.add("a", 1)
    assert known.hear("other", {"a": 2, "b": 1}) == ["b"]
    changed.clear()
    assert known.hear("other", {"a": 2, "b": 4}) == []
    known.forget_silent()
    assert (known.totals, changed) == ({"a": 3, "b": 4}, ["b"])
    monkeypatch.setattr(audiences, "FORGET_SECONDS", 0)
    known.forget_silent()
    assert known.totals == known.own == {"a": 1}
