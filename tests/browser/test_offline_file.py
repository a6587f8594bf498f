"""The one file, copied away from the site and opened from a disk with no network."""

import shutil

import pytest
from browsing import python_ready
from cells import Cell, expect_explorer_works
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def file(site, tmp_path_factory):
    copy = tmp_path_factory.mktemp("USB stick") / "our class #1.html"
    shutil.copy(site.dir / "cutline-offline.html", copy)
    return copy


@pytest.fixture
def page(watched_page, file):
    page = watched_page(offline=True)
    page.goto(file.as_uri())
    return page


def test_it_draws_a_matplotlib_figure(page, plots):
    cell = Cell(page)
    cell.run("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()")
    assert cell.output.locator("img").evaluate("(i) => i.decode().then(() => i.naturalWidth)") > 100


def test_a_lesson_opens_runs_python_survives_a_reload_and_leads_home(page):
    link = page.get_by_role("navigation", name="Lessons").get_by_role("link").last
    link.click()
    python_ready(page)
    page.reload()
    expect(link).to_have_attribute("aria-current", "page")
    expect(page.locator("h1")).to_have_count(1)
    assert page.locator("h1").inner_text() in page.title()
    cell = Cell(page)
    cell.root.scroll_into_view_if_needed()
    cell.run("6 * 7")
    expect(cell.output).to_contain_text("42")
    page.locator(".brand").click()
    expect(link).not_to_have_attribute("aria-current", "page")
    python_ready(page)
    expect_explorer_works(page)


def test_every_page_has_the_text_that_it_has_on_a_host_and_no_link_leaves_the_file(
    page, file, site, new_page
):
    hosted = new_page(java_script_enabled=False)
    others = {path.name for path in site.dir.glob("*.html")}
    for name in sorted(others - {"cutline-offline.html", "embed.html"}):
        hosted.goto(name)
        page.goto(f"{file.as_uri()}?page={name.removesuffix('.html')}")
        page.wait_for_selector(".brand[href^='?page']")
        headings = "h1, h2"
        assert page.locator(headings).all_text_contents() == (
            hosted.locator(headings).all_text_contents()
        )
        expect(page.locator("a[href$='.html']:not([href^='http']):visible")).to_have_count(0)


def test_notebooks_and_licences_download_whole(page, file, site):
    page.goto(f"{file.as_uri()}?page=which-mistake")
    python_ready(page)
    for link in ("a[href$='exercises.ipynb']", "a[href='licences.txt']"):
        with page.expect_download() as download:
            page.locator(link).first.click()
        name = download.value.suggested_filename
        assert download.value.path().read_bytes() == (site.dir / name).read_bytes()


def test_an_unknown_page_gives_the_home_page(page, file):
    page.goto(f"{file.as_uri()}?page=nothing")
    python_ready(page)
    expect_explorer_works(page)


def test_only_what_is_used_is_decoded(watched_page, file):
    page = watched_page()
    page.add_init_script(
        """window.decoded = 0;
        HTMLDataElement.prototype.getAttribute = function (name) {
          const text = Element.prototype.getAttribute.call(this, name);
          if (name === "value") decoded += text.length;
          return text;
        };"""
    )
    page.goto(file.as_uri())
    python_ready(page)
    assert 4_000_000 < page.evaluate("decoded") < 8_000_000


def test_a_copy_that_was_cut_short_says_so(watched_page, file, tmp_path):
    short = tmp_path / "short.html"
    short.write_bytes(file.read_bytes()[:3_000_000])
    page = watched_page()
    page.goto(short.as_uri())
    expect(page.get_by_role("alert").filter(has_text="cut short")).to_be_visible()
