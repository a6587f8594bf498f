"""The ROC curve, and the limit on the false-positive rate, in the page."""

import re

from browsing import axe
from exploring import box, open_home, slider, text, unfold
from playwright.sync_api import expect

LIMIT = "Highest false-positive rate (%)"


def test_the_point_follows_the_threshold_and_the_limit_goes_into_the_chart_and_the_link(page):
    open_home(page)
    unfold(page, "Precision, recall and limits")
    chart = page.get_by_role("img", name="ROC curve")
    expect(chart).to_contain_text("Area 0.957")
    expect(text(page, "roc_split")).to_contain_text("81.3% and the false-positive rate is 5.1%")
    expect(text(page, "roc_cheapest_said")).to_contain_text("Its slope, 0.821,")

    point = chart.locator("circle.now").first
    before = point.get_attribute("cx")
    slider(page).press("PageDown")
    expect(point).not_to_have_attribute("cx", before)

    box(page, LIMIT).fill("5")
    expect(chart).to_contain_text("Limit 5%")
    expect(text(page, "finding")).to_contain_text("within the limits")
    expect(page).to_have_url(re.compile(r"max_false_positive_rate=0\.05"))
    axe(page)

    page.reload()
    expect(box(page, LIMIT)).to_have_value("5")
    expect(chart).to_contain_text("Limit 5%")


def test_answers_that_are_accepted_or_reviewed_have_neither_the_curve_nor_the_limit(page):
    open_home(page, "#v=2&scenario=banking&open=limits")
    expect(box(page, "Most reviews a day")).to_be_visible()
    expect(box(page, LIMIT)).to_be_hidden()
    expect(page.locator('section[data-panel="roc"]')).to_be_hidden()
