"""A receiver of webhooks on the loopback address."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(
            (self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        with suppress(OSError):
            if self.server.hangs:
                # A trickle, which no limit on silences would end.
                self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
                while not self.server.is_closing.wait(0.05):
                    self.wfile.write(b".")
                self.wfile.write(b"\r\n\r\n")
            else:
                self.send_response(self.server.status)
                self.send_header("Location", self.server.address)
                self.end_headers()

    def log_message(self, *arguments):
        pass


class Receiver(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, hangs=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/hooks/t0ken"
        self.posts, self.status, self.hangs, self.is_closing = [], 204, hangs, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.is_closing.set()
        self.shutdown()
        self.server_close()

    @property
    def payloads(self):
        return [json.loads(body) for _headers, body in self.posts]
