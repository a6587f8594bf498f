"""What a learner's code can reach from the worker: nothing of the host's, and no server."""

from urllib.parse import urljoin

import pytest
from bare import run
from hosts import awkward_host

REQUESTS = {
    "fetch": "await js.fetch(url, mode='no-cors')",
    "pyfetch": "import pyodide.http; await pyodide.http.pyfetch(url)",
    "XMLHttpRequest": "r = js.XMLHttpRequest.new(); r.open('GET', url, False); r.send()",
    "WebSocket": "js.WebSocket.new(url.replace('http', 'ws'))",
    "importScripts": "js.importScripts(url)",
    "micropip": "import micropip; await micropip.install(url + 'x-1-py3-none-any.whl')",
    "a font": "await js.FontFace.new('f', f'url({url})').load()",
}


def attempt(page, code, url=""):
    """Whether the code raised an error."""
    script = f"import js; url = {url!r}\ntry: {code}\nexcept Exception: result = 'refused'"
    return run(page, script) == {"value": "refused"}


@pytest.mark.parametrize("own_host", [False, True], ids=["a second server", "the site's host"])
def test_a_learners_code_reaches_no_server(watched_page, bare_site, tmp_path, own_host):
    with awkward_host(bare_site.dir) as host, awkward_host(tmp_path) as second:
        server = host if own_host else second
        page = watched_page(expected_errors="Content Security Policy", origins=[second.url])
        page.goto(f"{host.url}index.html")
        page.evaluate("python.load(['micropip'])")
        url = urljoin(server.url, "/from-python/")
        assert [way for way, code in REQUESTS.items() if not attempt(page, code, url)] == []
        assert [path for path in server.seen if "from-python" in path] == []


def test_the_policy_alone_keeps_a_worker_from_a_second_server(watched_page, bare_site, tmp_path):
    worker = """(url) => new Promise((resolve) => {
        const code = `fetch("${url}").then(() => "reached", () => "refused").then(postMessage)`;
        const address = `data:text/javascript,${encodeURIComponent(code)}`;
        new Worker(address, { type: "module" }).onmessage = ({ data }) => resolve(data);
    })"""
    with awkward_host(tmp_path) as second:
        page = watched_page(expected_errors="Content Security Policy", origins=[second.url])
        page.goto(bare_site.url)
        assert page.evaluate(worker, urljoin(second.url, "/login")) == "refused"
        assert second.seen == []


def test_a_learners_code_has_none_of_the_hosts_cookies_or_storage(watched_page, bare_site):
    with awkward_host(bare_site.dir) as host:
        page = watched_page()
        page.goto(f"{host.url}index.html")
        assert page.evaluate("document.cookie") == "session=secret"
        assert run(page, "import js; result = js.origin") == {"value": "null"}
        ways = [
            "js.document.cookie",
            "await js.cookieStore.getAll()",
            "js.localStorage",
            "js.sessionStorage",
            "js.indexedDB.open('course')",
            "await js.caches.keys()",
            "await js.navigator.storage.getDirectory()",
        ]
        assert [way for way in ways if not attempt(page, way)] == []
