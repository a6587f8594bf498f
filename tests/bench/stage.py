"""One Chromium and one server, with Cutline's site beside stock Pyodide."""

import gzip
import mimetypes
import os
import shutil
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread

from playwright.sync_api import sync_playwright

from cutline_site import site
from cutline_site.runtime import bundle

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "browser"))
from browsing import chromium_path, marked  # noqa: E402

PACKAGES = os.environ.get("CUTLINE_PACKAGES") or bundle.load().release.distribution
WINDOW_OPENS = 1500  # Milliseconds.
IMPORTS = (
    "bisect, collections, csv, dataclasses, decimal, functools, inspect, itertools, json, math,"
    " random, typing"
)
STOCK = """<!doctype html><link rel="icon" href="data:,"><input type="file"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const packages = new URLSearchParams(location.search).getAll("package");
const packageBaseUrl = new URL(%r, location).href;
globalThis.started = loadPyodide({ packages, packageBaseUrl }).then((pyodide) => {
  pyodide.runPython("import %s");
  globalThis.pyodide = pyodide;
  return performance.now();
});
</script>"""


class Handler(BaseHTTPRequestHandler):
    """Under /slow/, text is gzipped and all connections share 20 Mbit/s."""

    protocol_version = "HTTP/1.1"
    line = Lock()

    def do_GET(self):
        name = self.path.split("?")[0].lstrip("/")
        slow = name.startswith("slow/")
        path = self.server.folder / name.removeprefix("slow/")
        packed = slow and path.suffix not in (".bin", ".zip", ".whl")
        body = gzipped(path) if packed else path.read_bytes()
        self.send_response(200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        if packed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), step := 32_768 if slow else len(body)):
            if slow:
                self.wait_for_line(len(body[start : start + step]))
            self.wfile.write(body[start : start + step])

    def wait_for_line(self, size):
        with self.line:
            self.server.free = free = (
                max(self.server.free, time.monotonic() - 0.005) + size * 8 / 20e6
            )
        time.sleep(max(0, free - time.monotonic()))

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@cache
def gzipped(path):
    return gzip.compress(path.read_bytes())


class Stage:
    def __init__(self, folder, browser, url):
        self.folder, self.browser, self.url = folder, browser, url

    @contextmanager
    def tab(self):
        """A blank tab in a new window, so with a cold cache.

        Chromium keeps two cores busy for most of a second as it opens a window. That is no part of
        a page's start, so it is left to finish.
        """
        with self.browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            context.set_default_timeout(900_000)
            page = context.new_page()
            page.wait_for_timeout(WINDOW_OPENS)
            yield page

    @contextmanager
    def page(self, address):
        with self.tab() as page:
            page.goto(address if "://" in address else self.url + address, wait_until="commit")
            yield page

    @contextmanager
    def stock(self, *packages, slow=False):
        """Stock Pyodide, once it has started. Gives the page and the milliseconds that took."""
        query = "&".join(f"package={name}" for name in packages)
        with self.page(f"{'slow/' * slow}stock/index.html?{query}") as page:
            page.wait_for_load_state()
            yield page, page.evaluate("started")

    def memory(self, kind="VmHWM"):
        """Megabytes in the largest page's process: its peak or, with "VmRSS", now. Linux only."""
        session = self.browser.new_browser_cdp_session()
        peaks = [0]
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(OSError, IndexError):
                status = Path(f"/proc/{process['id']}/status").read_text(encoding="utf-8")
                if process["type"] == "renderer":
                    peaks.append(int(status.split(f"{kind}:")[1].split()[0]) / 1000)
        return max(peaks) or float("nan")


@contextmanager
def staged(folder):
    site.build(out=folder / "site")
    stock = shutil.copytree(ROOT / "node_modules" / "pyodide", folder / "stock")
    local = "://" not in PACKAGES
    if local:
        shutil.copytree(PACKAGES, stock, dirs_exist_ok=True, copy_function=shutil.copyfile)
        stock.chmod(0o755)
    shutil.make_archive(stock / "cutline", "zip", ROOT / "py", "cutline")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.folder, server.free = folder, 0
    url = f"http://127.0.0.1:{server.server_port}/"
    page = STOCK % ("./" if local else PACKAGES, IMPORTS)
    (stock / "index.html").write_text(page, encoding="utf-8")
    for path in (*stock.glob("pyodide*"), folder / "site" / "index.html"):
        gzipped(path)
    Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        yield Stage(folder, playwright.chromium.launch(executable_path=chromium_path()), url)
    server.shutdown()


def mark(page, name):
    """When a performance mark was set, in milliseconds since the page was opened."""
    marked(page, name)
    return page.evaluate("(name) => performance.getEntriesByName(name)[0].startTime", name)


def shown(page, selector, words):
    """Wait until an element holds some words, and give the page's time."""
    return page.evaluate(
        """([selector, words]) => new Promise((resolve) => {
            const look = () => {
                if (!document.querySelector(selector)?.textContent.includes(words)) return;
                watcher.disconnect();
                resolve(performance.now());
            };
            const watcher = new MutationObserver(look);
            watcher.observe(document.body, { subtree: true, childList: true });
            look();
        })""",
        [selector, words],
    )


def finding_shown(page, words):
    return shown(page, '[data-text="finding"]', words)


def open_file(page, file, **more):
    """Open a file, accept the suggested columns, and give the time at which its answer is drawn."""
    mark(page, "explorer-ready")
    page.locator('[data-open="file"]').set_input_files(file)
    shown(page, '[data-open="head"]', "score")
    for role, column in more.items():
        page.locator(f"#open-{role}").select_option(column, force=True)
    page.evaluate("""document.querySelector('[data-open="use"]').click()""")
    shown(page, "[data-story]", file.name)
    return finding_shown(page, "The cheapest")
