"""A proxy on a bad day, to stand before a real server."""

import http.client
import itertools
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Gateway(ThreadingHTTPServer):
    """Answers with each of `statuses` in turn, where 200 asks the server, and counts what passes."""

    def __init__(self, port, statuses=(200,), drops=()):
        super().__init__(("127.0.0.1", 0), Forward)
        self.port, self.statuses, self.drops = port, itertools.cycle(statuses), drops
        self.address = f"127.0.0.1:{self.server_port}"
        self.bytes, self.arrivals = 0, []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Forward(BaseHTTPRequestHandler):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
        self.server.arrivals.append(time.monotonic())
        if (status := next(self.server.statuses)) != 200:
            return self.answer(status, [("Retry-After", "2")] if status == 429 else [])
        headers = {
            name: text for name, text in self.headers.items() if name not in self.server.drops
        }
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.port)) as server:
            server.request(self.command, self.path, body, headers)
            page = server.getresponse()
            self.answer(page.status, page.getheaders(), page.read())

    def answer(self, status, headers, body=b""):
        self.server.bytes += len(body)
        self.send_response_only(status)
        for name, text in headers:
            if name != "Transfer-Encoding":
                self.send_header(name, text)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_DELETE = forward
