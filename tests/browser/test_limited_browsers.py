"""Where Python cannot run, the page still reads, and says why in plain words."""

import re

import pytest
from browsing import marked
from exploring import slider
from playwright.sync_api import expect

from cutline_site.paths import ROOT

OLD = "This browser is old."


def test_an_old_browser_gets_the_text_and_a_notice_that_needs_no_script(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    expect(page.get_by_text(OLD)).to_be_hidden()
    html = (site.dir / "index.html").read_text("utf-8").replace("color-mix(", "unknown(")
    page.route("**/old.html", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto("old.html")
    expect(page.get_by_text(OLD)).to_be_visible()
    expect(page.locator(".explorer")).to_contain_text("2 × 112 + 30 × 15")


@pytest.mark.parametrize("lacking", ["WebAssembly", "DecompressionStream"])
def test_a_browser_that_cannot_run_python_is_told_so_and_still_drags(page, lacking):
    page.add_init_script(f"delete window.{lacking}")
    page.goto("index.html")
    marked(page, "explorer-ready")
    expect(page.get_by_role("alert").filter(has_text="browser is too old")).to_be_visible()
    slider(page).press("Home")
    expect(page.locator(".explorer")).to_contain_text("2 × 1,000 + 30 × 0")


def framed(page, site, flags):
    html = f'<iframe sandbox="{flags}" width="1200" height="700" src="embed.html"></iframe>'
    (site.dir / "sandbox.html").write_text(f'<link rel="icon" href="data:,">{html}', "utf-8")
    page.goto("sandbox.html")
    (site.dir / "sandbox.html").unlink()
    frame = page.frame_locator("iframe")
    frame.get_by_role("spinbutton", name="Cost of a miss").fill("60")
    return frame


def test_a_sandbox_that_keeps_python_out_is_named(new_page, site):
    frame = framed(new_page(expected_errors="CORS|Failed to load"), site, "allow-scripts")
    expect(frame.get_by_role("alert").filter(has_text="add allow-same-origin")).to_be_visible()


def test_the_manuals_sandbox_flags_let_python_run(page, site):
    manual = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    frame = framed(page, site, " ".join(re.findall(r"^\| `(allow-[\w-]+)`", manual, re.M)))
    expect(frame.locator(".explorer")).to_contain_text("at a cost of 802")
