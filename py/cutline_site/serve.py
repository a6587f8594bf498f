"""Serve a built site, and build it again when its content changes."""

import socket
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from cutline.errors import CutlineError

from . import output


class Handler(SimpleHTTPRequestHandler):
    """Assets never change under one name, so browsers keep them. Pages are always fresh."""

    def end_headers(self) -> None:
        lasting = getattr(self, "path", "").endswith(".bin")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-store")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab was closed during a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for build messages."""


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # A whole class opens the page at once.
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.


def start(folder: Path, port: int = 0, *, share: bool = False) -> Server:
    """Serve a folder from a background thread: on loopback, or with `share` on every network."""
    address = ("" if share else "127.0.0.1", port)
    try:
        server = Server(address, partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise CutlineError(f"Cannot use port {port}: {error}. Choose one with --port.") from None
    Thread(target=server.serve_forever, daemon=True).start()
    return server


def network_names() -> list[str]:
    """The names and addresses by which other computers may know this one."""
    host = socket.gethostname()
    addresses = []
    with suppress(OSError):
        addresses = [a for a in socket.gethostbyname_ex(host)[2] if not a.startswith("127.")]
    return [*addresses, host if "." in host else f"{host}.local"]


def stamps(sources: Iterable[Path], out: Path) -> dict[Path, int]:
    """When each source file last changed. Hidden files and what a build writes are left out."""
    teachers = output.teachers_folder(out).resolve()
    built = {teachers / name for name in (output.LEDGER, *output.written(teachers))}
    found = {}
    for source in map(Path.resolve, sources):
        for path in (source, *source.rglob("*")):
            hidden = any(part.startswith(".") for part in path.relative_to(source).parts)
            is_output = path in built or path.is_relative_to(out.resolve())
            if not hidden and not is_output and path.is_file():
                with suppress(FileNotFoundError):  # An editor's file, here for a moment.
                    found[path] = path.stat().st_mtime_ns
    return found


def watch(look: Callable[[], object], seen: object, rebuild: Callable[[], object]) -> None:
    """Rebuild whenever `look` sees something new. After a mistake the last good site stays up."""
    while True:
        time.sleep(0.5)
        if (now := look()) != seen:
            seen = now
            try:
                rebuild()
            except (CutlineError, OSError) as error:
                print(f"Not rebuilt. {error}", file=sys.stderr, flush=True)
            else:
                print("Rebuilt. Reload the page to see it.", flush=True)
