"""The explorer in a real browser, with real Pyodide."""

import re

import pytest
from browsing import laid_out, marked, python_ready
from cells import Cell
from exploring import box, centre, drag, open_home, press, slider, text, unfold, x_of
from learning import step
from playwright.sync_api import expect

FINDINGS = "#v=1&scenario=findings"
# Nothing on the page shows that Python has sent a view for every stop, so this listens for them.
MARK_STOPS = """() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (step, ...rest) {
        post.call(this, step, ...rest);
        if (step?.name !== "explorer.stops") return;
        this.addEventListener("message", ({ data: { reply = "{}" } }) => {
            if (Array.isArray(JSON.parse(reply).value)) performance.mark("stops-came");
        });
    };
}"""


def test_it_opens_on_the_tickets_with_the_finding_and_its_figures_in_view(page):
    open_home(page)
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.50")
    expect(text(page, "finding")).to_have_text(
        "The cheapest threshold is 0.42, at a cost of 606 points."
    )
    wanted = {
        "tp": "65",
        "fn": "15",
        "fp": "47",
        "tn": "873",
        "precision": "58.0%",
        "recall": "81.3%",
        "false_positive_rate": "5.1%",
        "flags_per_week": "134",
        "flags_per_day": "19",
        "arithmetic": "2 × 112 + 30 × 15 = 674",
    }
    for key, value in wanted.items():
        expect(text(page, key)).to_have_text(value)
    for part in ('[data-chart="scores"]', '[data-chart="curve"]', ".finding", ".total"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(box(page, "Cost of a flag (one check by a senior agent)")).to_be_in_viewport()
    expect(box(page, "Cost of a review")).to_have_count(0)
    expect(text(page, "curve_shape")).to_contain_text("from 0.37 to 0.50")


def test_the_threshold_follows_a_drag_and_a_click(page):
    open_home(page)
    drag(page, "threshold", x_of(page, "0.3") - x_of(page, "0.5"))
    expect(text(page, "arithmetic")).to_have_text("2 × 442 + 30 × 1 = 914")
    page.mouse.click(x_of(page, "0.7"), centre(page.locator('[data-chart="curve"]'))[1])
    expect(text(page, "arithmetic")).to_have_text("2 × 32 + 30 × 53 = 1,654")
    expect(slider(page)).to_be_focused()
    press(page, "Go to the cheapest")
    expect(text(page, "arithmetic")).to_have_text("2 × 198 + 30 × 7 = 606")


def test_keys_move_the_threshold_by_one_by_ten_and_to_the_ends(page):
    open_home(page)
    steps = [
        ("ArrowLeft", "0.49"),
        ("Shift+ArrowLeft", "0.39"),
        ("PageUp", "0.49"),
        ("ArrowUp", "0.50"),
        ("Home", "0.00"),
        ("ArrowLeft", "0.00"),
        ("End", "1.00"),
    ]
    for key, value in steps:
        slider(page).press(key)
        expect(slider(page)).to_have_attribute("aria-valuetext", value)
    expect(text(page, "precision")).to_have_text("undefined")
    expect(page.locator("[data-status]")).to_contain_text("misses 80 urgent tickets")
    box(page, "Exact threshold").fill("0.425")
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.425")
    slider(page).press("ArrowLeft")
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.42")


def test_a_price_moves_the_cheapest_and_leaves_a_ghost(page):
    open_home(page)
    box(page, "Cost of a miss").fill("60")
    expect(text(page, "finding")).to_contain_text("0.37, at a cost of 802")
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 60 × 15 = 1,124")
    expect(page.locator('[data-chart="curve"] .ghost')).to_have_count(1)


@pytest.mark.parametrize("typed", ["", "-3", "e"])
def test_an_invalid_price_asks_for_a_valid_one_and_shows_no_total(page, typed):
    open_home(page)
    miss = box(page, "Cost of a miss")
    miss.fill("")
    miss.press_sequentially(typed)
    expect(miss).to_have_accessible_description(
        "Enter a number, 0 or more, for the cost of a miss."
    )
    expect(miss).to_have_attribute("aria-invalid", "true")
    assert "674" not in page.locator(".explorer-layout").text_content()
    slider(page).press("PageUp")
    expect(text(page, "fn")).to_have_text("37")
    miss.fill("30")
    expect(text(page, "arithmetic")).to_have_text("2 × 55 + 30 × 37 = 1,220")


def test_the_findings_have_a_band_and_presets(page):
    open_home(page)
    page.get_by_role("link", name="See a band").click()
    expect(text(page, "arithmetic")).to_have_text("4 × 212 + 40 × 196 = 8,688")
    slider(page, "Band width").fill("0.1")
    expect(text(page, "arithmetic")).to_have_text("4 × 138 + 40 × 132 + 2 × 311 = 6,454")
    expect(text(page, "band_finding")).to_contain_text("It saves 700")
    press(page, "Use the cheapest band")
    expect(text(page, "arithmetic")).to_have_text("4 × 192 + 40 × 5 + 2 × 770 = 2,508")
    expect(slider(page, "Low edge of the band")).to_have_attribute("aria-valuetext", "0.09")
    expect(slider(page, "High edge of the band")).to_have_attribute("aria-valuetext", "0.52")
    press(page, "A false alarm costs more")
    expect(text(page, "band_finding")).to_contain_text("the best single threshold, 0.96")
    press(page, "Go to the cheapest")
    expect(text(page, "finding")).to_contain_text("0.96, at a cost of 2,744")


def test_band_edges_move_alone_never_cross_and_part_again(page):
    open_home(page, FINDINGS)
    low, high = slider(page, "Low edge of the band"), slider(page, "High edge of the band")
    drag(page, "high", x_of(page, "0.7") - x_of(page, "0.5"))
    expect(high).to_have_attribute("aria-valuetext", "0.70")
    expect(low).to_have_attribute("aria-valuetext", "0.50")
    low.press("End")
    expect(low).to_have_attribute("aria-valuetext", "0.70")
    high.press("Home")
    expect(high).to_have_attribute("aria-valuetext", "0.70")
    low.press("PageDown")
    slider(page).press("PageDown")
    expect(text(page, "status")).to_contain_text("A band from 0.50 to 0.60")


def test_limits_shade_the_curve_and_name_their_cost_or_the_nearest(page):
    open_home(page)
    unfold(page, "Precision, recall and limits")
    box(page, "Most flags a day").fill("30")
    expect(text(page, "finding")).to_contain_text("within the limits is 0.44, at a cost of 648")
    expect(text(page, "limits_cost")).to_contain_text("The limits add 42")
    expect(page.locator(".ruled-out")).to_have_count(1)
    box(page, "Least recall").fill("95")
    expect(text(page, "limits_cost")).to_contain_text(
        "The nearest is a threshold of 0.44, where recall is 87.5%"
    )
    box(page, "Cases a week").fill("")
    expect(box(page, "Cases a week")).to_have_attribute("aria-invalid", "true")
    box(page, "Most flags a day").fill("")
    expect(text(page, "finding")).to_contain_text("0.37, at a cost of 682")


def test_the_base_rate_moves_the_cheapest_and_three_rates_share_a_chart(page):
    open_home(page)
    unfold(page, "Base rate")
    expect(text(page, "rates_shape")).to_contain_text(
        "At 16% the cheapest is a threshold of 0.37, at 918."
    )
    expect(page.locator('[data-chart="rates"] path.line')).to_have_count(3)
    box(page, "Base rate").fill("4")
    expect(text(page, "finding")).to_contain_text("0.50, at a cost of 388")


def test_uncertainty_calibration_and_groups_unfold_when_asked_for(page):
    open_home(page)
    expect(text(page, "stability")).to_have_text("")
    unfold(page, "Uncertainty")
    expect(text(page, "stability")).to_contain_text(
        "the cheapest threshold lies between 0.37 and 0.5"
    )
    expect(page.get_by_role("table", name="Ratios and their intervals")).to_contain_text(
        "71.3% to 88.3%"
    )
    expect(page.get_by_role("table", name="Recall that holds")).to_contain_text("299 positives")
    expect(page.locator(".ribbon")).to_have_count(1)
    unfold(page, "Calibration and groups")
    expect(text(page, "calibration_shape")).to_contain_text("above 6.7%")
    expect(text(page, "growth_now")).to_contain_text("With 50 tickets")
    slider(page, "Sample size").press("End")
    expect(text(page, "growth_now")).to_contain_text("With 1,000 tickets, precision is 58%")
    press(page, "Security findings")
    expect(page.get_by_role("table", name="Share of each class")).to_contain_text("injection")


def test_the_sweep_plays_silently_and_pauses(page):
    open_home(page)
    press(page, "Play")
    expect(slider(page)).to_have_attribute("aria-valuetext", re.compile(r"0\.[7-9]"))
    expect(page.locator("[data-status]")).to_have_text("")
    press(page, "Pause")
    paused = slider(page).get_attribute("aria-valuetext")
    expect(page.locator("[data-status]")).to_contain_text(f"A threshold of {paused}")
    expect(slider(page)).to_have_attribute("aria-valuetext", paused)


def test_under_reduced_motion_the_sweep_says_why_and_both_buttons_work(new_page):
    page = open_home(new_page(reduced_motion="reduce"))
    expect(page.get_by_text("Your device asks for less motion")).to_be_visible()
    expect(page.get_by_role("button", name="Play")).to_have_count(0)
    press(page, "Raise it")
    expect(text(page, "arithmetic")).to_have_text("2 × 55 + 30 × 37 = 1,220")
    press(page, "Lower it")
    press(page, "Lower it")
    expect(text(page, "arithmetic")).to_have_text("2 × 228 + 30 × 7 = 666")


def test_with_python_blocked_the_prebuilt_views_work_and_a_retry_starts_it(new_page):
    page = new_page(expected_errors="Failed to load resource")
    page.route("**/assets/python-*", lambda route: route.abort())
    page.goto("index.html")
    marked(page, "explorer-ready")
    expect(page.get_by_role("alert")).to_contain_text("Python could not start")
    slider(page).press("PageDown")
    expect(text(page, "arithmetic")).to_have_text("2 × 228 + 30 × 7 = 666")
    expect(box(page, "Cost of a miss")).to_be_disabled()
    press(page, "Security findings")
    expect(text(page, "arithmetic")).to_contain_text("8,688")
    page.unroute("**/assets/python-*")
    press(page, "Try again")
    python_ready(page)
    box(page, "Cost of a miss").fill("4")
    expect(text(page, "arithmetic")).to_have_text("4 × 212 + 4 × 196 = 1,632")


def test_once_a_drag_has_begun_it_goes_on_while_a_cell_holds_python(page):
    cell = Cell.at_home(page)
    box(page, "Cost of a miss").fill("60")
    expect(text(page, "arithmetic")).to_contain_text("1,124")
    page.evaluate(MARK_STOPS)
    slider(page).press("ArrowLeft")
    marked(page, "stops-came")
    cell.start("while True: pass")
    expect(cell.status).to_contain_text("Still running")
    slider(page).fill("0.3")
    assert text(page, "arithmetic").inner_text() == "2 × 442 + 60 × 1 = 944"


def test_a_price_typed_while_python_loads_is_answered_when_it_has(page):
    waiting = []
    page.route("**/assets/python-wasm*", lambda route: waiting.append(route))
    with page.expect_request("**/assets/python-wasm*"):
        page.goto("index.html")
    box(page, "Cost of a miss").fill("60")
    expect(page.get_by_text("Python is loading")).to_be_visible()
    expect(text(page, "arithmetic")).not_to_contain_text("674")
    for route in waiting:
        route.continue_()
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 60 × 15 = 1,124")


def test_the_first_html_of_a_prediction_does_not_show_its_answer(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("thresholds-and-costs.html")
    figure = step(page, "Put them on one scale").locator(".explorer-layout")
    expect(text(figure, "finding")).to_contain_text("Make your prediction first")
    expect(figure.locator('[data-action="cheapest"]')).to_have_attribute("hidden", "")
    assert not re.search(r"0\.42|606", figure.text_content())


@pytest.mark.parametrize("name", ["index", "which-mistake", "thresholds-and-costs"])
def test_the_first_html_and_the_script_agree_on_which_parts_apply(new_page, name):
    def hidden_parts(*, scripts):
        page = new_page(java_script_enabled=scripts)
        page.goto(f"{name}.html")
        if scripts:
            laid_out(page)
        parts = page.locator("[data-when]")
        return parts.evaluate_all("all => all.map((part) => [part.dataset.when, part.hidden])")

    built = hidden_parts(scripts=False)
    assert {hidden for _, hidden in built} == {True, False}
    assert hidden_parts(scripts=True) == built


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_every_lesson_figure_fills_the_full_screen_and_fits_in_it(new_page, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    page.goto("which-mistake.html")
    laid_out(page)
    for button in page.get_by_role("button", name="Full screen").all():
        button.click()
        leave = page.get_by_role("button", name="Leave full screen")
        expect(leave).to_be_in_viewport(ratio=1)
        _, middle = centre(page.locator(":fullscreen .explorer-layout"))
        assert 0.3 < middle / size[1] <= 0.5
        leave.click()
        expect(leave).to_have_count(0)


def test_full_screen_makes_the_figure_larger_and_it_still_drags(page):
    open_home(page)
    label = page.locator('[data-chart="scores"]').get_by_text("65 caught")
    before = label.bounding_box()["height"]
    press(page, "Full screen")
    expect(page.get_by_role("button", name="Leave full screen")).to_be_in_viewport()
    assert label.bounding_box()["height"] > 1.15 * before
    drag(page, "threshold", x_of(page, "0.3") - x_of(page, "0.5"))
    expect(slider(page)).to_have_attribute("aria-valuetext", "0.30")
