"""The figure: its dots and parts, what pointing lights, and the numbers that can be dragged."""

import re

import pytest
from exploring import box, centre, open_home, text, unfold, x_of
from playwright.sync_api import expect

LIT = """() => [...document.querySelectorAll(".explorer :is(.region, .part, .total .term, td)")]
    .filter((each) => getComputedStyle(each).getPropertyValue("--lit") === "1")
    .map((each) => `${each.localName} ${each.dataset.counts}`).sort()"""
MISSES = ["path fn", "rect fn", "span fn", "td fn"]


def test_both_classes_are_dots_on_one_scale(page):
    open_home(page)
    count = """(path) => {
        const unit = Number(path.getAttribute("stroke-dasharray").split(" ")[1]);
        const columns = [...path.getAttribute("d").matchAll(/v-?([\\d.]+)/g)];
        return [unit, columns.reduce((sum, [, length]) => sum + Math.ceil(length / unit), 0)];
    }"""
    (unit, urgent), (other_unit, routine) = (
        page.locator(f".{kind} .dots.solid").evaluate(count) for kind in ("positive", "negative")
    )
    assert (urgent, routine) == (80, 920)
    assert unit == other_unit >= 4


@pytest.mark.parametrize("way", ["term", "cell", "region", "part", "keyboard"])
def test_pointing_at_one_sign_of_the_misses_lights_the_others(page, way):
    open_home(page)
    if way == "keyboard":
        page.locator(".total .term-misses").focus()
    elif way == "region":
        page.mouse.move(*centre(page.locator('.plot .region[data-counts="fn"]')))
    elif way == "part":
        page.mouse.move(x_of(page, "0.9"), centre(page.locator(".plot .part.term-misses"))[1])
    else:
        page.locator({"term": ".total .term-misses", "cell": 'td[data-counts="fn"]'}[way]).hover()
    assert sorted(set(page.evaluate(LIT))) == MISSES
    page.get_by_role("heading", level=1).click()
    assert page.evaluate(LIT) == []


def test_the_cost_scale_holds_still_while_a_price_is_dragged(page):
    open_home(page)
    ticks = page.locator('.plot [data-chart="curve"] g > .tick')
    before = ticks.all_text_contents()
    dial = page.locator('[data-dial="fn_cost"]')
    x, y = centre(dial)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(dial.bounding_box()["x"] + 1000, y, steps=4)
    expect(box(page, "Cost of a miss")).to_have_value("1000")
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 1,000 × 15 = 15,224")
    assert ticks.all_text_contents() == before
    page.mouse.up()
    expect(ticks).not_to_have_text(before)


def test_the_base_rate_can_be_dragged(page):
    open_home(page)
    unfold(page, "Base rate")
    dial = page.locator('[data-dial="base_rate"]')
    dial.click(position={"x": dial.bounding_box()["width"] - 1, "y": 20})
    expect(box(page, "Base rate")).to_have_value("90")
    expect(page.locator('[data-chart="scores"]')).to_contain_text("900 urgent tickets")


def test_the_chart_says_what_the_good_range_is(page):
    curve = open_home(page).locator('[data-chart="curve"]').first
    expect(curve).to_contain_text(re.compile("ithin 15% of (the )?cheapest"))
