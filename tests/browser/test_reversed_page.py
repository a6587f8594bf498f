"""The explorer, where low scores are flagged."""

import json
from pathlib import Path

import pytest
from exploring import box, centre, open_home, press, slider, text, x_of
from playwright.sync_api import expect

FILES = Path(__file__).parents[1] / "core" / "reversed-v1"
LINKS = json.loads((FILES / "links.json").read_bytes())


@pytest.fixture(scope="module")
def site(build_site):
    return build_site(FILES)


def expect_counts(page, counts):
    for name, count in counts.items():
        expect(text(page, name)).to_have_text(str(count))


def test_version_1_links_open_to_the_counts_that_they_had(page):
    open_home(page)
    for link, counts in LINKS.items():
        page.goto(f"index.html{link}")
        expect_counts(page, counts)
    box(page, "Cost of a miss").fill("10")
    page.wait_for_url("**#v=2*band=0.3:0.52*")
    page.reload()
    expect_counts(page, counts)


def test_the_controls_move_in_the_files_own_units(page):
    open_home(page, "#v=2&threshold=0.37")
    expect_counts(page, LINKS["#v=1&scenario=tests&threshold=-0.37"])
    slider(page).press("ArrowRight")
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.38")
    press(page, "Raise it")
    expect(box(page, "Exact threshold")).to_have_value("0.48")
    slider(page).press("Home")
    expect(text(page, "flagged")).to_have_text("0")
    slider(page).press("End")
    expect(text(page, "flagged")).to_have_text("120")

    chart = page.locator('[data-chart="scores"]')
    page.mouse.click(x_of(page, "0.4"), centre(chart)[1])
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.40")
    assert centre(chart.get_by_text("caught"))[0] < x_of(page, "0.4")
    assert centre(chart.get_by_text("missed"))[0] > x_of(page, "0.4")


def test_flagging_nothing_is_at_the_low_end(page):
    open_home(page, "#v=2&threshold=none")
    expect(slider(page)).to_have_attribute("aria-valuetext", "Flag nothing")
    assert centre(page.locator('[data-handle="threshold"]'))[0] < x_of(page, "0.1")
    press(page, "Raise it")
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.09")
