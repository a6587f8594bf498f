"""Pages that fail their test on a console error or a request to another origin."""

import re
from functools import partial
from urllib.parse import urlsplit

import bare
import pytest
from browsing import PATIENCE, chromium_path
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = playwright.chromium.launch(executable_path=chromium_path())
    yield chromium
    chromium.close()


@pytest.fixture
def watched_page(browser):
    """Open a page in a context of its own.

    `expected_errors` is a pattern for console errors that the test causes on purpose, and
    `origins` lists other servers of the test's that the page may reach.
    """
    contexts, problems = [], []

    def open_page(*, expected_errors=None, origins=(), browser=browser, **options):
        defaults = {"viewport": {"width": 1366, "height": 768}}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE)
        contexts.append(context)
        hosts = {urlsplit(origin).netloc for origin in origins}

        def on_error(text):
            if not (expected_errors and re.search(expected_errors, text)):
                problems.append(f"Console error: {text[:2000]}")

        def on_request(request):
            url = urlsplit(request.url[:2000])
            if url.scheme in ("http", "https"):
                if request.is_navigation_request() and not request.frame.parent_frame:
                    hosts.add(url.netloc)
                elif url.netloc not in hosts:
                    problems.append(f"Request to another origin: {request.url}")

        context.on("console", lambda line: line.type == "error" and on_error(line.text))
        context.on("weberror", lambda event: on_error(str(event.error)))
        context.on("request", on_request)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems, "\n".join(problems)


@pytest.fixture
def new_page(watched_page, site):
    """The same, with addresses relative to the built site."""
    return partial(watched_page, base_url=site.url)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def bare_site(tmp_path_factory, served):
    """A site that has the bridge and nothing else."""
    folder = tmp_path_factory.mktemp("bare")
    bare.build(folder)
    return served(folder)
