"""Writing a decision record in the page, and opening one again."""

import json
from pathlib import Path

import pytest
from browsing import axe, python_ready
from cells import Cell, expect_cheapest
from playwright.sync_api import expect

from cutline_site.paths import DATA

VERSION_1 = json.loads((Path(__file__).parents[1] / "core" / "record-v1.json").read_bytes())
HOSTILE = "<img src=x onerror=alert(1)>"
OWN_COST = "def cost(flagged, missed):\n    return 2 * flagged + 60 * missed"


@pytest.fixture
def panel(page):
    page.goto("index.html")
    python_ready(page)
    page.get_by_text("Write down the decision").click()
    return page.locator(".record")


def downloaded(panel, button, folder):
    with panel.page.expect_download(timeout=180_000) as waiting:
        panel.get_by_role("button", name=button).click()
    path = folder / waiting.value.suggested_filename
    waiting.value.save_as(path)
    return path


def open_file(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Open a golden set").first.set_input_files(file)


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


def test_a_record_is_checked_against_whichever_data_is_open(panel, page):
    open_file(page, "decision.json", json.dumps(VERSION_1 | {"reason": HOSTILE}))
    expect(panel).to_contain_text("The decision still stands.")
    expect(panel.locator("blockquote")).to_have_text(HOSTILE)
    axe(page)
    panel.get_by_role("button", name="Use its rule and prices").click()
    expect(page.get_by_role("spinbutton", name="Exact")).to_have_value("0.42")

    page.get_by_role("button", name="Security findings").click()
    expect(panel).to_contain_text("To check it, open newer data.")

    header, *rows = (DATA / "tickets.csv").read_text(encoding="utf-8").splitlines()
    cells = (row.split(",") for row in rows)
    drifted = [f"{name},{float(score) / 2},{label}" for name, score, label in cells]
    open_file(page, "newer.csv", "\n".join([header, *drifted]))
    page.get_by_role("dialog").get_by_role("button", name="Use").click()
    expect(panel).to_contain_text("The decision no longer stands.")
    expect(panel.get_by_role("row", name="Cheapest")).to_contain_text("0.420.21")


def test_code_in_a_record_waits_for_run(panel, page, tmp_path):
    cell = Cell(page)
    cell.run(OWN_COST)
    panel.get_by_role("button", name="Switch to a threshold of 0.37").click()
    stored = downloaded(panel, "Record as JSON", tmp_path).read_text(encoding="utf-8")
    cell.button("Reset").click()

    open_file(page, "decision.json", stored)
    expect(panel).to_contain_text("It is in the cell, and has not run.")
    expect(cell.code).to_contain_text("60 * missed")
    expect_cheapest(page, "0.42", "606")
    cell.run()
    expect(panel).to_contain_text("The decision still stands.")
    expect(panel.get_by_role("row", name="Cost per")).to_contain_text("802802")


def test_a_damaged_record_is_refused_and_the_open_one_stays(panel, page):
    open_file(page, "good.json", json.dumps(VERSION_1))
    expect(panel).to_contain_text("The decision still stands.")
    open_file(page, "bad.json", json.dumps(VERSION_1 | {"settings": {"fn_cost": -1}}))
    expect(panel.get_by_role("alert")).to_contain_text("bad.json: This record is damaged")
    expect(panel.get_by_role("heading")).to_have_text("good.json")
