"""On a phone, labels can be read and a task's response is in view."""

import pytest
from browsing import drawn, laid_out
from exploring import open_home, press, slider, text
from learning import decide, feedback, guess, open_lesson, step, task
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 700}

# The labels that have an upright line, or the cost's column, painted through their middle.
CROSSED = """(figure) => [...figure.querySelectorAll(".chart")].flatMap((chart) =>
    [...chart.querySelectorAll("text[x], tspan")].filter((label) => {
        const { x, y, width, height } = label.getBBox();
        const level = y + height / 2;
        return [...chart.querySelectorAll("line.line:not(.dotted), .column")].some((mark) => {
            const box = mark.getBBox();
            if (box.x + box.width <= x + 1 || box.x >= x + width - 1) return false;
            if (level <= box.y || level >= box.y + box.height) return false;
            let reached = box.y;
            const dashes = (mark.getAttribute("stroke-dasharray") ?? `${box.height}`).split(" ");
            return dashes.findIndex((dash) => (reached += Number(dash)) > level) % 2 === 0;
        });
    }).map((label) => label.textContent))"""


@pytest.fixture
def phone(page):
    page.set_viewport_size(PHONE)
    return page


def test_no_line_runs_through_a_label_at_any_threshold(phone):
    open_lesson(phone, "calibration-and-slices")
    guess(phone, 3, "0.7")
    drawn(phone)
    formula = step(phone, "The formula says 0.90")
    for threshold in ("0.05", "0.25", "0.45", "0.63", "0.8", "0.9"):
        slider(formula).fill(threshold)
        expect(text(formula, "gap")).to_contain_text(f"of {threshold}")
        assert formula.locator(".part-label").count()
        assert formula.evaluate(CROSSED) == []


def test_the_current_cost_stands_clear_of_the_cheapest_s_label(phone):
    open_lesson(phone, "which-mistake")
    chart = phone.locator('.plot [data-chart="curve"]').nth(1)
    chart.scroll_into_view_if_needed()
    now, cheapest = (chart.get_by_text(words).bounding_box() for words in ("8,688", "3,208"))
    assert now["x"] > cheapest["x"] + cheapest["width"]


def test_no_line_runs_through_the_small_curve_s_labels(phone):
    open_home(phone)
    small = phone.locator(".cell-curve")
    small.scroll_into_view_if_needed()
    expect(small).to_contain_text("Cheapest")
    assert small.evaluate(CROSSED) == []


def test_the_promised_point_s_line_is_whole_on_either_side_of_the_current_point(phone):
    open_lesson(phone, "calibration-and-slices")
    promise = step(phone, "Make a promise")
    chart = promise.locator('[data-chart="risk"]')
    for threshold, share in (("0.25", "79.2%"), ("0.45", "57.2%")):
        slider(promise).fill(threshold)
        expect(chart).to_contain_text(share)
        expect(chart).to_contain_text("Promised")
        expect(chart.locator("[stroke-dasharray]")).to_have_count(0)
        assert promise.evaluate(CROSSED) == []


def test_an_undecided_case_says_so_and_the_truth_starts_at_the_first(phone):
    phone.goto("calibration-and-slices.html")
    laid_out(phone)
    first = task(phone, 1).get_by_role("radiogroup").first
    press(task(phone, 1), "Show the truth")
    expect(first.get_by_text("Choose one first.")).to_be_in_viewport()
    first.get_by_role("radio", name="Review").check()
    expect(first.get_by_text("Choose one first.")).to_be_hidden()
    decide(phone, 1, ["Review"] * 5)
    expect(first.get_by_text("Wrong answer")).to_be_in_viewport()


def test_feedback_comes_into_view_when_the_button_ends_the_screen(phone):
    open_lesson(phone, "which-mistake")
    task(phone, 2).get_by_role("radio").first.check()
    button = task(phone, 2).get_by_role("button", name="Check")
    button.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    button.click()
    expect(feedback(phone, 2)).to_contain_text("Not quite")
    expect(feedback(phone, 2)).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("kind", ["", "-key"])
def test_a_wrong_answer_has_the_colour_of_an_urgent_ticket(page, kind):
    colour = "(name) => getComputedStyle(name).color"
    page.goto(f"thresholds-and-costs{kind}.html")
    warm = page.locator(".class-name.positive").first.evaluate(colour)
    page.goto(f"calibration-and-slices{kind}.html")
    assert page.locator(".class-name.negative").first.evaluate(colour) == warm
