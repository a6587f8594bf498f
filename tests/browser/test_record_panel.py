"""Writing a decision record in the page."""

import json

import pytest
from browsing import axe, python_ready
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def panel(page):
    page.goto("index.html")
    python_ready(page)
    page.get_by_text("Save and share").click()
    return page.locator(".record")


def downloaded(panel, button, folder):
    with panel.page.expect_download(timeout=180_000) as waiting:
        panel.get_by_role("button", name=button).click()
    path = folder / waiting.value.suggested_filename
    waiting.value.save_as(path)
    return path


def test_it_says_when_the_rule_is_not_the_cheapest_and_goes_there_in_a_click(panel, page):
    expect(panel).to_contain_text("This is not the cheapest policy.")
    axe(page)
    panel.get_by_role("button", name="Switch to a threshold of 0.42").click()
    expect(panel).to_contain_text("Flag tickets when “score” is 0.42 or above.")
    expect(panel).to_contain_text("No threshold is cheaper than this rule.")


def test_a_band_can_be_recorded(panel, page, tmp_path):
    page.get_by_role("button", name="Security findings").click()
    panel.get_by_role("button", name="Switch to a band from 0.09 to 0.52").click()
    outcome = json.loads(downloaded(panel, "Record as JSON", tmp_path).read_bytes())["outcome"]
    assert (outcome["band"], outcome["abstained"], outcome["cost"]) == ([0.09, 0.52], 770, 2508)


def test_one_click_gives_a_page_that_stands_alone_and_fits_a_phone(panel, new_page, tmp_path):
    panel.get_by_label("Why this choice?").fill(HOSTILE)
    panel.get_by_label("Check again by").fill("2031-03-04")
    path = downloaded(panel, "Download the record", tmp_path)
    for scheme in ("light", "dark"):
        record = new_page(offline=True, color_scheme=scheme, viewport={"width": 320, "height": 700})
        record.goto(path.as_uri())
        expect(record.get_by_role("heading", level=1)).to_have_text("Flag at 0.50 and above")
        for text in (HOSTILE, "4 March 2031", "2 × 112 + 30 × 15 = 674", "Expect a cost of"):
            expect(record.locator("main")).to_contain_text(text)
        assert record.evaluate("document.documentElement.scrollWidth") == 320
        axe(record)


def test_the_reason_survives_a_reload(panel, page):
    panel.get_by_label("Why this choice?").fill("Agreed on Monday.")
    page.reload()
    expect(panel.get_by_label("Why this choice?")).to_have_value("Agreed on Monday.")


def test_an_invalid_price_gives_no_file(panel, page):
    page.get_by_role("spinbutton", name="Cost of a miss").fill("")
    panel.get_by_role("button", name="Record as JSON").click()
    expect(panel.locator(".record-work")).to_contain_text("cost of a miss")


def test_the_sweep_and_the_figures_download(plots, panel, tmp_path):
    assert b"\n0.42,198,73,125,7,795," in downloaded(panel, "as CSV", tmp_path).read_bytes()
    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<?xml"), ("PDF", b"%PDF")):
        assert downloaded(panel, f"Figure as {kind}", tmp_path).read_bytes().startswith(start)
