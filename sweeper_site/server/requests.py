"""Daphne's HTTP requests, with a bound on their size and a Date. Daphne has neither."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.utils.http import http_date

BODY_BYTES = 4 * 1024 * 1024


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _body_bytes = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted would do so too, on the thread that serves every socket.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:
        # The rest is read and thrown away, because a client that is cut off reads no answer.
        self._body_bytes += len(data)
        if self._body_bytes <= BODY_BYTES:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._body_bytes > BODY_BYTES:
            reason = f"A request holds at most {BODY_BYTES // 1024**2} MiB."
            self.refuse(413, b"Content Too Large", reason)
            return
        self.setHeader("Date", http_date())
        super().process()
        if self.transport is None:
            # It became a socket. Without this cycle, the request is freed at once.
            self.channel.requests.clear()

    def refuse(self, status: int, title: bytes, reason: str) -> None:
        self.setHeader("Date", http_date())
        self.basic_error(status, title, reason)


class BoundedRequests(HTTPFactory):  # type: ignore[misc]
    request = BoundedRequest

    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = self.request
        return protocol
