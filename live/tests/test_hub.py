"""Snapshots reach the pages that watch them, and cost no more reads than needed."""

import asyncio
import functools
import itertools
import threading

from django.db import OperationalError, connection
from django.utils import translation
from django.utils.safestring import mark_safe

from live import hub, topics
from live.publishing import refresh
from live.tests.page import Page, in_a_loop, watching


@in_a_loop
async def test_a_page_gets_a_snapshot_of_each_topic_that_exists(notes):
    page = Page("note.a", "note.missing", "nokind.a", "note.b")
    assert await page.hear() | await page.hear() == {"note.a": "<p>A</p>", "note.b": "<p>B</p>"}


@in_a_loop
async def test_a_refresh_from_another_thread_reaches_only_its_topic(notes):
    first, second, other = [await watching(f"note.{name}") for name in "aab"]
    notes.update(a=mark_safe("é"), b="next")
    await asyncio.to_thread(refresh, "note.a")
    assert await first.hear() == await second.hear() == {"note.a": "é"}
    assert other.received.empty()
    refresh("note.b")
    assert await other.hear() == {"note.b": "next"}


@in_a_loop
async def test_a_kind_can_follow_anothers_refreshes(notes, monkeypatch):
    monkeypatch.setitem(topics._followed, "note", "leader")
    page = await watching("note.a")
    notes["a"] = "next"
    refresh("leader.a")
    assert await page.hear() == {"note.a": "next"}


@in_a_loop
async def test_a_refresh_is_one_of_the_topics_below_that_name_too(notes):
    notes["a/1"] = "first"
    page = await watching("note.a/1")
    notes["a/1"] = "next"
    refresh("note.a")
    assert await page.hear() == {"note.a/1": "next"}


def test_publishing_after_the_server_has_stopped_does_nothing(notes):
    page = asyncio.run(watching("note.a"))
    notes["a"] = "late"
    refresh("note.a")
    assert page.received.empty()


@in_a_loop
async def test_a_newcomer_gets_a_fresh_snapshot_and_so_does_everyone_else(notes):
    early = await watching("note.a")
    notes["a"] = "changed in silence"
    assert await Page("note.a").hear() == await early.hear() == {"note.a": "changed in silence"}


@in_a_loop
async def test_a_newcomer_costs_the_others_no_message(notes):
    early = await watching("note.a")
    await watching("note.a")
    assert early.received.empty()


@in_a_loop
async def test_a_newcomer_is_not_shown_a_topic_that_has_gone(notes):
    await watching("note.a")
    del notes["a"]
    late = Page("note.a")
    while notes.reads < 2:
        await asyncio.sleep(0.01)
    late.watch("note.b")
    assert await late.hear() == {"note.b": "<p>B</p>"}


@in_a_loop
async def test_a_crowd_shares_its_reads(notes):
    for page in [Page("note.a") for _ in range(200)]:
        assert await page.hear() == {"note.a": "<p>A</p>"}
    assert notes.reads == 1


@in_a_loop
async def test_a_change_during_a_slow_read_is_not_lost(notes):
    reading, changed = threading.Event(), threading.Event()
    notes["a"] = lambda: reading.set() or (changed.wait(10) and "old")
    page = Page("note.a")
    await asyncio.to_thread(reading.wait)
    notes["a"] = "new"
    refresh("note.a")
    changed.set()
    assert [await page.hear(), await page.hear()] == [{"note.a": "old"}, {"note.a": "new"}]


def pages_in(*languages):
    pages = []
    for language in languages:
        with translation.override(language):
            pages.append(Page("note.a"))
    return pages


@in_a_loop
async def test_each_viewer_hears_their_own_language_from_one_read_for_each(notes):
    languages = ["en", "de", "zh-hans", "de", "en", "de"]
    pages = pages_in(*languages)
    for page in pages:
        await page.hear()
    notes["a"], notes.reads = translation.get_language, 0
    refresh("note.a")
    assert [(await page.hear())["note.a"] for page in pages] == languages
    assert notes.reads == 3


@in_a_loop
async def test_a_snapshot_that_fails_in_one_language_is_sent_in_the_others(notes):
    notes["a"] = lambda: {"es": "hola"}[translation.get_language()]
    german, spanish = pages_in("de", "es")
    assert await spanish.hear() == {"note.a": "hola"}
    assert german.received.empty()


@in_a_loop
async def test_a_change_that_nothing_published_still_arrives(notes, monkeypatch):
    monkeypatch.setattr(hub, "RESYNC_SECONDS", 0.01)
    page = await watching("note.a")
    notes["a"] = "a new day"
    assert await page.hear() == {"note.a": "a new day"}


@in_a_loop
async def test_a_burst_of_refreshes_shares_one_read_and_an_unwatched_topic_gets_none(notes):
    page = await watching("note.a")
    notes["a"] = "moved"
    for name in "ab" * 250:
        refresh(f"note.{name}")
    assert await page.hear() == {"note.a": "moved"}
    assert notes.reads == 2


@in_a_loop
async def test_a_snapshot_that_fails_is_tried_again(notes, monkeypatch, caplog):
    def fail_once():
        notes["a"] = "back"
        raise OperationalError("the database is away")

    monkeypatch.setattr(hub, "RETRY_SECONDS", 0.01)
    notes["a"] = fail_once
    assert await Page("note.a").hear() == {"note.a": "back"}
    assert "the database is away" in caplog.text


@in_a_loop
async def test_only_a_sound_sqlite_connection_is_kept_between_reads(
    notes, monkeypatch, transactional_db
):
    was_open = []

    def read():
        was_open.append(connection.connection is not None)
        with connection.cursor() as cursor:
            cursor.execute("SELECT missing" if len(was_open) == 3 else "SELECT 1")
        return str(len(was_open))

    monkeypatch.setattr(hub, "RETRY_SECONDS", 0.01)
    notes["a"] = read
    page = await watching("note.a")
    for reads in "24":
        refresh("note.a")
        assert await page.hear() == {"note.a": reads}
    is_sqlite = connection.vendor == "sqlite"
    assert was_open[1:] == [is_sqlite, is_sqlite, False]


@in_a_loop
async def test_a_socket_that_cannot_be_written_to_stops_nobody_else(notes):
    async def broken(event):
        raise ConnectionError

    page = await watching("note.a")
    hub.start().watch(broken, {"note.a"})
    for news in "12":
        notes["a"] = news
        refresh("note.a")
        assert await page.hear() == {"note.a": news}


@in_a_loop
async def test_a_new_request_replaces_the_last(notes):
    page = await watching("note.a")
    page.watch("note.b")
    assert await page.hear() == {"note.b": "<p>B</p>"}
    assert list(hub.start().topics) == [("note.b", "en")]


@in_a_loop
async def test_the_last_viewer_leaves_nothing_behind(notes):
    hub.start()
    tasks = asyncio.all_tasks()
    await (await watching("note.a")).leave()
    await asyncio.sleep(0)
    assert (hub.start().topics, hub.start().viewers) == ({}, {})
    assert asyncio.all_tasks() == tasks


@in_a_loop
async def test_a_quiet_socket_hears_a_heartbeat(notes, monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.01)
    assert await Page("note.missing").hear() == {}


@in_a_loop
async def test_however_many_topics_change_the_loop_is_free_after_one_batch(notes):
    heard, before_each_turn = [], [0]

    async def hear(viewer, event):
        heard.append(event["text"])

    for name in "cdef":
        notes[name] = "old"
        for viewer in range(100):
            hub.start().watch(functools.partial(hear, viewer), {f"note.{name}"})
    while len(heard) < 400:
        await asyncio.sleep(0.01)
    # As when their snapshots come back together.
    for topic in hub.start().topics.values():
        topic._show("new")
    heard.clear()
    while len(heard) < 400:
        await asyncio.sleep(0)
        before_each_turn.append(len(heard))
    assert max(b - a for a, b in itertools.pairwise(before_each_turn)) == 32
    assert all("new" in text for text in heard)


@in_a_loop
async def test_a_failed_snapshot_is_logged_without_the_code_in_its_name(notes, caplog):
    def fail():
        raise OperationalError("locked")

    notes["abcd2345"] = fail
    Page("note.abcd2345")
    while "No snapshot" not in caplog.text:
        await asyncio.sleep(0.01)
    assert "abcd2345" not in caplog.text
