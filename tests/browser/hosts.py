"""Local servers that behave as awkward hosts do."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote, unquote, urlsplit

FOLDER = "/pluginfile.php/42/My Course/content/"
LOGIN = b"<!doctype html><title>Sign in</title><form><input type=password></form>"


class Awkward(BaseHTTPRequestHandler):
    """Serves from a deep path with a space, knows no type but HTML, and lets all be cached.

    While `server.fault` is set, it spoils the files whose names contain `server.target`.
    """

    def do_GET(self):
        self.server.seen.append(self.path)
        name = unquote(urlsplit(self.path).path).removeprefix(FOLDER)
        path = self.server.folder / name
        fault = self.server.fault if self.server.target in name else None
        if name == "/login":
            return self.answer(LOGIN, "text/html")
        if fault == "missing" or name.startswith("/") or not path.is_file():
            return self.send_error(404)
        body = path.read_bytes()
        half = body[: len(body) // 2]
        match fault:
            case "login":
                self.answer(LOGIN, "text/html")
            case "redirect":
                self.send_response(303)
                self.send_header("Location", "/login")
                self.end_headers()
            case "forbidden":
                self.send_error(403)
            case "truncated":
                self.answer(half)
            case "dropped":
                self.answer(half, length=len(body))
            case _:
                self.answer(body, "text/html" if name.endswith(".html") else "text/plain")

    def answer(self, body, kind="text/plain", length=None):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(length or len(body)))
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "max-age=3600")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Set-Cookie", "session=secret; Path=/")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def awkward_host(folder, fault=None, target="python-wasm"):
    with ThreadingHTTPServer(("127.0.0.1", 0), Awkward) as server:
        server.folder, server.fault, server.target, server.seen = folder, fault, target, []
        server.url = f"http://127.0.0.1:{server.server_port}{quote(FOLDER)}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
