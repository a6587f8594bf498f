"""The cell under a learner's hands: the curve follows, and only their own code runs unasked."""

import re
from urllib.parse import quote

import pytest
from browsing import axe, drawn, python_ready
from cells import Cell, expect_cheapest, expect_explorer_works
from exploring import box, centre, press, text
from opening import pick, use
from playwright.sync_api import expect

OWN = "def cost(flagged, missed):\n    return 2 * flagged + missed * 60"
FOREIGN = "print('ran')\ndef cost(missed): return 7 + missed"
BEHIND = re.compile("behind-code")


@pytest.fixture
def cell(page):
    return Cell.at_home(page)


def last_number(cell):
    expect(cell.code).to_be_visible()
    return cell.code.locator(".cell-number").last


def let_python_catch_up(page):
    """Whatever was sent to Python before this has now been answered."""
    box(page, "Cost of a miss").fill("15")
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 15 × 15 = 449")


def test_dragging_a_number_of_the_starter_moves_the_price_and_is_no_edit(cell, page):
    x, y = centre(last_number(cell))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 180, y, steps=10)
    page.mouse.up()
    expect(box(page, "Cost of a miss")).to_have_value("60")
    expect_cheapest(page, "0.37", "802")
    expect(page).to_have_url(re.compile("fn_cost=60$"))
    assert page.evaluate("localStorage.length") == 0
    cell.button("Reset").click()
    expect(cell.code).to_contain_text("30 * missed")
    expect_cheapest(page, "0.42", "606")


def test_a_number_can_still_be_clicked_selected_typed_and_stepped(cell, page):
    miss = box(page, "Cost of a miss")
    last_number(cell).dblclick()
    page.keyboard.type("4.")
    expect(cell.code).to_contain_text("4. * missed")
    page.keyboard.type("5")
    expect(miss).to_have_value("4.5")
    page.keyboard.press("Alt+ArrowUp")
    page.keyboard.press("Shift+Alt+ArrowDown")
    expect(miss).to_have_value("3.6")
    cell.code.locator(".cell-number").first.click(position={"x": 1, "y": 8})
    page.keyboard.type("1")
    expect(box(page, "Cost of a flag")).to_have_value("12")


def test_the_starter_follows_boxes_scenarios_and_presets_without_python(new_page):
    page = new_page()
    page.route("**/assets/python-wasm*", lambda route: None)
    page.goto("index.html")
    cell = Cell(page)
    box(page, "Cost of a miss").fill("45")
    expect(cell.code).to_contain_text("2 * flagged + 45 * missed")
    last_number(cell).click()
    page.keyboard.press("Alt+ArrowUp")
    expect(box(page, "Cost of a miss")).to_have_value("46")
    press(page, "Spam")
    press(page, "A miss costs more")
    expect(cell.code).to_contain_text("1 * fp + 10 * missed")
    press(page, "Support tickets")
    expect(cell.code).to_contain_text("46 * missed")


def test_the_curve_follows_typing_waits_at_half_typed_code_and_returns_to_the_prices(cell, page):
    cell.code.click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(" * 2")
    expect_cheapest(page, "0.37", "802")
    page.keyboard.type(" +")
    expect(cell.output).to_have_text("Line 2. SyntaxError: invalid syntax")
    expect(page.locator(".explorer")).to_have_class(BEHIND)
    expect(cell.root.locator(".cell-fault, .cell-fault-line")).to_have_count(0)
    expect_cheapest(page, "0.37", "802")
    axe(page)
    for _ in " * 2 +":
        page.keyboard.press("Backspace")
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 30 × 15 = 674")
    expect(page.locator(".explorer")).not_to_have_class(BEHIND)
    expect(page).not_to_have_url(re.compile("code="))


def test_a_function_that_fails_at_one_threshold_leaves_the_last_curve(cell, page):
    cell.write(OWN)
    expect_cheapest(page, "0.37", "802")
    cell.write("def cost(missed): return 1 / (missed - 7)")
    expect(cell.output).to_contain_text("ZeroDivisionError")
    expect_cheapest(page, "0.37", "802")


@pytest.mark.parametrize(
    "code", ["while True: pass", "def cost(missed):\n    while missed == 7: pass\n    return 1"]
)
def test_an_endless_loop_is_stopped_and_then_the_cell_waits_for_run(cell, page, code):
    cell.write(code)
    expect(cell.status).to_contain_text("did not finish quickly")
    cell.write(OWN)
    let_python_catch_up(page)
    cell.run()
    cell.write(f"{OWN} + 1")
    expect_cheapest(page, "0.37", "803")


def test_code_that_is_typed_during_a_run_follows_when_the_run_ends(cell, page):
    cell.start("while True: pass")
    expect(cell.status).to_contain_text("Still running")
    cell.write(OWN)
    cell.button("Stop").click()
    expect_cheapest(page, "0.37", "802")


def test_a_plot_or_a_package_waits_for_run_and_fetches_nothing(cell, page):
    wheels = []
    page.on("request", lambda request: "-whl-" in request.url and wheels.append(request.url))
    cell.write("import matplotlib.pyplot")
    expect(cell.status).to_contain_text("draws a plot")
    cell.write("import chardet")
    expect(cell.status).to_contain_text("loads a package")
    assert not wheels


@pytest.mark.parametrize("way", ["an edit", "Ctrl+Z", "Undo"])
def test_code_from_a_link_does_not_run_through(cell, page, way):
    expect(cell.code).to_be_visible()
    page.goto(f"index.html#v=2&code={quote(FOREIGN)}")
    expect(cell.code).to_contain_text("ran")
    cell.code.press("ControlOrMeta+End")
    page.keyboard.type(" + 1")
    if way != "an edit":
        cell.button("Reset").click()
    if way == "Ctrl+Z":
        cell.code.press("ControlOrMeta+z")
        expect(cell.code).not_to_contain_text("ran")
    if way == "Undo":
        page.reload()
        python_ready(page)
        cell.button("Undo").click()
        cell.code.press("ControlOrMeta+End")
        page.keyboard.type("0")
        expect(cell.root.get_by_text("It has not run.")).to_be_visible()
    let_python_catch_up(page)
    expect(cell.output).to_be_empty()


def test_an_example_runs_when_chosen_and_only_run_counts_a_try(cell, page):
    def tries():
        return re.search(r'"tries":(\d+)', page.evaluate("Object.values(localStorage).join()"))[1]

    cell.choose("Misses hurt more as they pile up")
    expect(cell.status).to_contain_text("The charts use your function.")
    cell.write(OWN)
    expect_cheapest(page, "0.37", "802")
    assert tries() == "0"
    cell.run()
    assert tries() == "1"


def test_a_function_outlives_a_price_at_which_it_fails(cell, page):
    cell.run("def cost(flagged, missed, flag_cost): return flagged + missed / flag_cost")
    flag = box(page, "Cost of a flag")
    flag.fill("0")
    expect(flag).to_have_accessible_description(re.compile("Your function fails.*ZeroDivision"))
    flag.fill("0.5")
    expect(text(page, "arithmetic")).to_have_text("cost(…) = 142")


def test_reviewers_mistakes_join_the_starter_and_other_code_is_told_of_them(page):
    cell = Cell.at_home(page, "index.html#v=2&scenario=findings&band=0.1&reviewer_accuracy=0.8")
    expect(cell.code).to_contain_text("40 * (missed + reviewer_misses)")
    cell.write(OWN)
    expect(page.locator('[data-note="reviewer_accuracy"]')).to_contain_text("reviewer_misses")


def test_on_a_phone_a_finger_drags_a_number_under_a_small_curve(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    cell = Cell.at_home(page)
    cell.root.scroll_into_view_if_needed()
    number = last_number(cell)
    drawn(page)  # A touch meets the page as it was last drawn.
    x, y = centre(number)
    small = cell.root.locator(".cell-curve svg")
    before = small.inner_html()
    touch = page.context.new_cdp_session(page)
    for kind, places in [("Start", [x]), *(("Move", [x - 30 * k]) for k in (1, 2, 3)), ("End", [])]:
        points = [{"x": place, "y": y} for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(text(page, "arithmetic")).to_have_text("2 × 112 + 15 × 15 = 449")
    expect(small).to_be_in_viewport()
    expect(cell.code).not_to_be_focused()
    assert small.inner_html() != before
    expect_explorer_works(page)


def test_on_a_large_file_a_first_look_is_marked_and_the_exact_answer_follows(cell, page):
    rows = [(k / 40_000, k * 7919 % 40_000 < k) for k in range(40_000)]
    pick(page, "score,label\n" + "".join(f"{score},{int(truth)}\n" for score, truth in rows))
    use(page)
    expect(text(page, "arithmetic")).to_contain_text("1 ×")
    page.evaluate("""() => {
        const [finding, total] = ["finding", "arithmetic"].map(
            (key) => document.querySelector(`[data-text="${key}"]`));
        globalThis.said = [];
        new MutationObserver(() => said.push([finding.textContent, total.textContent]))
            .observe(finding, { childList: true });
    }""")
    cell.write("def cost(fp, fn): return fp + fn * 3")
    fp, fn = sum(not truth for _, truth in rows), 0
    costs = [fp]
    for _, truth in rows:
        fp, fn = fp - (not truth), fn + truth
        costs.append(fp + 3 * fn)
    expect(text(page, "finding")).to_contain_text(f"at a cost of {min(costs):,}.")
    (look, total), *_, (_, exact_total) = page.evaluate("said")
    assert "first look" in look
    assert total == exact_total == f"cost(…) = {costs[20_000]:,}"
