"""A static host for the course, and another origin that embeds it."""

from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler
from threading import Thread
from urllib.parse import unquote, urlsplit

from cutline_site import serve


class StaticHost(serve.Handler):
    """`cutline serve` says `no-store`, which keeps pages out of a browser's page cache."""

    def send_header(self, keyword, value):
        super().send_header(keyword, value.replace("no-store", "max-age=600"))


class Embedder(BaseHTTPRequestHandler):
    """Its page holds whatever HTML follows the `?`."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<!doctype html>{unquote(urlsplit(self.path).query)}".encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(handler, **options):
    """Yields the port."""
    with serve.Server(("127.0.0.1", 0), partial(handler, **options)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
