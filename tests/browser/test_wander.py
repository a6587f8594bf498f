"""Whatever a learner does, in any order, their work is kept and the numbers are true.

`CUTLINE_SEEDS=0-299` picks the seeds, and `CUTLINE_SEEDS=17` one. Odd seeds have the page cache.
"""

import os
from contextlib import contextmanager

import engines
import pytest
from browsing import chromium_path
from wander import steps
from wander.costs import COURSE
from wander.model import HOME, LESSON
from wander.servers import Embedder, StaticHost, serving
from wander.walk import PATIENCE, Walk

FIRST, _, LAST = os.environ.get("CUTLINE_SEEDS", "0-5").partition("-")
STEPS = 12


@pytest.fixture(scope="module")
def course(build_site):
    with serving(StaticHost, directory=build_site(COURSE, plots=False).dir) as port:
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture(scope="module")
def embedders():
    """A frame shares the site's storage under another port, but not under another name."""
    with serving(Embedder) as port:
        yield {"site": f"http://127.0.0.1:{port}/", "frame": f"http://localhost:{port}/"}


@pytest.fixture(scope="module")
def browsers(playwright):
    """Chromium by whether it has a page cache. Playwright turns that off, and partitioning too."""
    launched = {
        has_cache: playwright.chromium.launch(
            executable_path=chromium_path(),
            ignore_default_args=["--disable-back-forward-cache"] if has_cache else [],
            args=["--disable-features=PaintHolding"],  # This replaces Playwright's list.
        )
        for has_cache in (False, True)
    }
    yield launched
    for browser in launched.values():
        browser.close()


@pytest.fixture
def start_walk(browsers, watched_page, course, embedders, tmp_path):
    def start(seed, has_cache):
        origins = [course, *embedders.values()]
        context = watched_page(browser=browsers[has_cache], origins=origins).context

        def new_tab(framed):
            return (engines.FramedTab if framed else engines.PlaywrightTab)(context.new_page())

        context.pages[0].close()
        context.set_default_timeout(PATIENCE * 1000)
        return Walk(seed, new_tab, course, embedders, tmp_path)

    return start


@contextmanager
def reporting(walk, *more):
    try:
        yield
    except Exception as error:
        error.add_note("\n".join(["The steps:", *walk.log, *more]))
        raise


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_a_random_walk(start_walk, seed):
    walk = start_walk(seed, has_cache=bool(seed % 2))
    with reporting(walk, f"To take them again, set CUTLINE_SEEDS={seed}."):
        walk.take(steps.new_tab)
        for _ in range(STEPS):
            walk.take(steps.next_step(walk))


def take_the_short_walk(walk):
    with reporting(walk):
        walk.take(steps.new_tab, path=HOME)
        walk.take(steps.write_and_run, kind="good")
        walk.take(steps.other_page)
        walk.take(steps.write, name="notes")
        walk.take(steps.answer)
        walk.take(steps.back)
        walk.take(steps.reload)  # Firefox's driver cannot click in a page from the page cache.
        walk.take(steps.write_and_run, kind="fails at once")
        walk.take(steps.reload)
        walk.take(steps.open_link, has_code=True)
        walk.take(steps.run)
        walk.take(steps.other_page)
        walk.take(steps.new_tab, path=LESSON)
        walk.take(steps.write, name="notes")
        walk.take(steps.clear)
        walk.take(steps.switch_tab)
        walk.take(steps.back)
        walk.take(steps.back)
        walk.take(steps.forward)


@pytest.mark.parametrize("has_cache", [False, True])
def test_a_short_walk_meets_the_page_cache_only_when_it_is_on(start_walk, has_cache):
    walk = start_walk(0, has_cache)
    take_the_short_walk(walk)
    assert bool(walk.restored) == has_cache


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_short_walk_in_other_engines(playwright, course, engine):
    with engines.firefox(playwright) if engine == "firefox" else engines.webkit() as first:
        take_the_short_walk(Walk(0, lambda _: first.another(), course))
