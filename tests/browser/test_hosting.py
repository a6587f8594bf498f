"""The site on hosts that serve it from odd places, with wrong types, or badly."""

import gzip
import re
import shutil

import pytest
from browsing import chromium_path, marked, python_ready
from cells import Cell, expect_explorer_works
from exploring import box, press, slider, text
from hosts import awkward_host
from playwright.sync_api import expect

from cutline_site.cache import zipped
from cutline_site.paths import DATA

LOAD_ERRORS = "Failed to load resource"
FAULTS = {
    "login": "You may need to sign in",
    "redirect": "You may need to sign in",
    "truncated": "damaged or cut short",
    "dropped": "connection was lost",
    "forbidden": "refused to send .* \\(error 403\\)",
    "missing": "The server has no",
}


def alert(page, pattern):
    return page.get_by_role("alert").filter(has_text=re.compile(pattern))


def test_it_works_from_a_deep_path_with_a_space_and_wrong_types(page, site):
    with awkward_host(site.dir) as host:
        cell = Cell.at_home(page, f"{host.url}index.html")
        expect_explorer_works(page)
        cell.run("import chardet\nchardet.__name__")
        expect(cell.output).to_contain_text("'chardet'")


def test_it_works_over_plain_http_where_the_page_is_no_secure_context(playwright, site):
    rule = "--host-resolver-rules=MAP classroom.test 127.0.0.1"
    browser = playwright.chromium.launch(
        executable_path=chromium_path(), args=[rule, "--no-proxy-server"]
    )
    page = browser.new_page()
    cell = Cell.at_home(page, site.url.replace("127.0.0.1", "classroom.test"))
    assert page.evaluate("isSecureContext") is False
    expect_explorer_works(page)
    cell.run("import chardet\nchardet.__name__")
    expect(cell.output).to_contain_text("'chardet'")
    browser.close()


@pytest.mark.parametrize(
    ("fault", "target"),
    [(fault, "python-wasm") for fault in FAULTS]
    + [("login", "worker-js"), ("truncated", "python-memory"), ("dropped", "tickets-csv")],
)
def test_a_spoilt_file_is_explained_and_a_retry_mends_it(new_page, site, fault, target):
    page = new_page(expected_errors=LOAD_ERRORS)
    with awkward_host(site.dir, fault, target) as host:
        page.goto(f"{host.url}index.html")
        expect(alert(page, FAULTS[fault])).to_be_visible()
        slider(page).press("Home")
        expect(page.locator(".explorer")).to_contain_text("2 × 1,000 + 30 × 0")
        host.fault = None
        press(page, "Try again")
        python_ready(page)
        expect_explorer_works(page)


def test_a_spoilt_wheel_is_explained_and_running_again_mends_it(new_page, site):
    page = new_page(expected_errors=LOAD_ERRORS)
    with awkward_host(site.dir, "truncated", "chardet") as host:
        cell = Cell.at_home(page, f"{host.url}index.html")
        cell.run("import chardet\nchardet.__name__")
        expect(cell.root).to_contain_text("damaged or cut short")
        host.fault = None
        cell.run()
        expect(cell.output).to_contain_text("'chardet'")


def test_no_progress_is_left_above_the_error_of_a_download_that_failed(new_page, plots):
    page, held = new_page(expected_errors=LOAD_ERRORS), []
    page.route("**/assets/first-of-numpy-*", lambda route: held.append(route))
    page.route("**/assets/pillow-*", lambda route: route.abort())
    cell = Cell.at_home(page)
    with page.expect_request("**/assets/first-of-numpy-*"):
        cell.run("import matplotlib.pyplot")
    expect(cell.output).to_contain_text("connection was lost")
    cell.status.evaluate(
        """(status) => {
            window.said = [];
            const hear = () => said.push(status.textContent);
            new MutationObserver(hear).observe(status, { childList: true });
        }"""
    )
    with page.expect_request_finished(lambda request: "first-of-numpy-" in request.url):
        held[0].continue_()
    box(page, "Cost of a miss").fill("60")
    expect(text(page, "arithmetic")).to_contain_text("1,124")
    assert [words for words in page.evaluate("said") if "Loading" in words] == []


def test_a_server_that_goes_silent_is_given_up_on(new_page):
    page = new_page(expected_errors=LOAD_ERRORS)
    page.clock.install()
    page.route("**/python-wasm-*", lambda route: None)
    with page.expect_request("**/python-wasm-*"):
        page.goto("index.html")
    page.clock.fast_forward(31_000)
    expect(alert(page, "server stopped answering")).to_be_visible()


def test_webassembly_that_the_browser_rejects_is_reported(new_page):
    page = new_page()
    page.route("**/python-wasm-*", lambda route: route.fulfill(body=gzip.compress(b"other")))
    page.goto("index.html")
    expect(alert(page, "could not start.*CompileError")).to_be_visible()


def test_the_snapshot_alone_gives_the_first_view_and_the_rest_is_fetched_again(new_page, site):
    page = new_page(expected_errors=LOAD_ERRORS)
    with awkward_host(site.dir, "missing", "core-zip") as host:
        with page.expect_response("**/assets/core-zip-*"):
            cell = Cell.at_home(page, f"{host.url}index.html")
        expect_explorer_works(page)
        host.fault = None
        cell.run("6 * 7")
        expect(cell.output).to_contain_text("42")


def test_the_starting_code_fetches_neither_wheels_nor_the_rest_of_the_standard_library(page, site):
    with awkward_host(site.dir) as host:
        Cell.at_home(page, f"{host.url}index.html").run()
        expect_explorer_works(page)
        assert [path for path in host.seen if "-whl-" in path or "stdlib" in path] == []


def test_a_double_clicked_index_still_drags_and_points_to_the_offline_file(page, site):
    page.goto((site.dir / "index.html").as_uri())
    marked(page, "explorer-ready")
    slider(page).press("Home")
    expect(page.locator(".explorer")).to_contain_text("2 × 1,000 + 30 × 0")
    page.get_by_role("button", name="Security findings").click()
    expect(page.locator(".explorer")).to_contain_text("8,688")
    page.get_by_role("link", name="Open the offline file").click()
    page.wait_for_url(site.offline_url)
    python_ready(page)


def test_an_authors_wheel_installs_with_micropip_and_on_import(page, build_site, tmp_path):
    for name in ("tickets.csv", "tickets.toml", "findings.csv", "findings.toml"):
        shutil.copy(DATA / name, tmp_path)
    (tmp_path / "wheels").mkdir()
    for name in ("first", "second"):
        files = {
            f"{name}/__init__.py": f"WORD = 'from {name}'",
            f"{name}_tools-1.0.dist-info/METADATA": f"Name: {name}-tools\nVersion: 1.0\n",
            f"{name}_tools-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
        }
        wheel = zipped({path: text.encode() for path, text in files.items()})
        (tmp_path / "wheels" / f"{name}_tools-1.0-py3-none-any.whl").write_bytes(wheel)
    cell = Cell.at_home(page, build_site(tmp_path, plots=False).url)
    cell.run("import micropip\nawait micropip.install('first-tools')\n__import__('first').WORD")
    expect(cell.output).to_contain_text("from first")
    cell.run("import second\nsecond.WORD")
    expect(cell.output).to_contain_text("from second")
