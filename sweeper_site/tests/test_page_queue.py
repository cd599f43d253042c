import asyncio

from sweeper_site import page_queue


async def started_together(paths, expected):
    """The requests that start while none ends. Then they all fail, and the rest get their turn."""
    started, may_end = [], asyncio.Event()

    async def site(scope, receive, send):
        started.append(scope["path"])
        await may_end.wait()
        raise ConnectionError

    limited = page_queue.limit_requests(site)
    requests = (limited({"path": path}, None, None) for path in paths)
    ends = asyncio.gather(*requests, return_exceptions=True)
    async with asyncio.timeout(20):
        while len(started) < expected:
            await asyncio.sleep(0.01)
        together = sorted(started)
        may_end.set()
        assert [type(end) for end in await ends] == [ConnectionError] * len(paths)
    return together


def test_pages_wait_for_each_other_and_nothing_else_waits_for_them(monkeypatch):
    monkeypatch.setattr(page_queue, "SECONDS_COUNTED", 3600)
    pages = ["/play/"] * page_queue.REQUESTS_AT_ONCE
    free = ["/play/steps/", "/games/any/moves/", "/healthz", "/static/site/site.css"] * 5
    paths = [*free, *pages, "/play/", "/missing/", *free]
    expected = sorted(pages + free * 2)
    assert asyncio.run(started_together(paths, len(expected))) == expected


def test_pages_that_hang_do_not_keep_others_out(monkeypatch):
    monkeypatch.setattr(page_queue, "SECONDS_COUNTED", 0.01)
    assert asyncio.run(started_together(["/"] * 10, 10)) == ["/"] * 10


class BusySite:
    """Each page hangs until `may_end` is set. All else is answered at once."""

    def __init__(self):
        self.may_end, self.served = asyncio.Event(), []
        self._limited = page_queue.limit_requests(self._serve)

    async def _serve(self, scope, receive, send):
        if scope["path"] == "/":
            await self.may_end.wait()
        self.served.append(scope["path"])
        await send({"status": 200})

    async def ask(self, path, method="GET"):
        sent, scope = asyncio.Queue(), {"path": path, "method": method, "headers": []}
        await self._limited(scope, None, sent.put)
        return [sent.get_nowait() for _ in range(sent.qsize())]

    async def fill(self):
        count = page_queue.REQUESTS_AT_ONCE + page_queue.MOST_WAITING
        pages = [asyncio.create_task(self.ask("/")) for _ in range(count)]
        await asyncio.sleep(0)
        return pages


def test_past_the_cap_a_page_is_refused_at_once_but_no_move_or_health_check(monkeypatch):
    monkeypatch.setattr(page_queue, "SECONDS_COUNTED", 3600)

    async def rush():
        pages = await (site := BusySite()).fill()
        start, body = await site.ask("/leaderboard/")
        assert start["status"] == 503
        assert {(b"retry-after", b"5"), (b"refresh", b"5")} <= set(start["headers"])
        assert b"500 pages are already waiting" in body["body"]
        start, _ = await site.ask("/accounts/signup/", "POST")
        assert (start["status"], b"refresh" in dict(start["headers"])) == (503, False)
        assert await site.ask("/play/steps/", "POST") == [{"status": 200}]
        assert await site.ask("/healthz") == [{"status": 200}]
        assert site.served == ["/play/steps/", "/healthz"]

        site.may_end.set()
        assert await asyncio.gather(*pages) == [[{"status": 200}]] * len(pages)
        assert await site.ask("/leaderboard/") == [{"status": 200}]

    asyncio.run(asyncio.wait_for(rush(), 20))


def test_a_request_that_is_given_up_frees_its_place(monkeypatch):
    monkeypatch.setattr(page_queue, "SECONDS_COUNTED", 3600)

    async def rush():
        pages = await (site := BusySite()).fill()
        pages[-1].cancel()
        await asyncio.sleep(0)
        late = asyncio.create_task(site.ask("/leaderboard/"))
        await asyncio.sleep(0)
        site.may_end.set()
        assert await late == [{"status": 200}]

    asyncio.run(asyncio.wait_for(rush(), 20))
