"""Passing news beside a topic's snapshots."""

import asyncio
import time

from live import publishing
from live.notes import BUSY_SECONDS, SECONDS_BETWEEN_SENDS, NoteSender
from live.tests.page import Page, in_a_loop


@in_a_loop
async def test_a_topics_viewers_get_the_last_value_of_each_key(notes, monkeypatch):
    monkeypatch.setattr("live.notes.BUSY_SECONDS", 60)
    page = Page("note.a")
    await page.hear()
    for topic, key, value in [("a", "x", 1), ("b", "x", 9), ("a", "y", None), ("a", "x", 2)]:
        publishing.note(f"note.{topic}", key, value)
    assert await page.hear() == {"notes": {"note.a": {"x": 2, "y": None}}}
    assert await Page("note.a").hear() == {"note.a": "<p>A</p>"}


@in_a_loop
async def test_a_busy_process_drops_them():
    sent = asyncio.Queue()
    NoteSender(sent.put).add({"note.a": {"x": 1}})
    await asyncio.sleep(0)
    time.sleep(SECONDS_BETWEEN_SENDS + 2 * BUSY_SECONDS)
    await asyncio.sleep(SECONDS_BETWEEN_SENDS)
    assert sent.empty()
