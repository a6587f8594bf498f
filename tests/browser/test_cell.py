"""The cell in ordinary use."""

import re
import shutil
from urllib.parse import quote

import pytest
from browsing import axe, drawn, python_ready
from cells import Cell, expect_cheapest, expect_explorer_works
from playwright.sync_api import expect

from cutline_site.cell import EXAMPLES
from cutline_site.paths import DATA

DOUBLE_MISSES = "def cost(flagged, missed):\n    return 2 * flagged + missed * 60"


@pytest.fixture
def cell(page):
    return Cell.at_home(page)


def test_random_numbers_differ_between_visits_though_python_starts_from_a_snapshot(page):
    seen = set()
    for _ in range(2):
        cell = Cell.at_home(page)
        cell.run("import random; random.random()")
        seen.add(float(cell.output.inner_text()))
    assert len(seen) == 2


def test_output_goes_when_the_data_changes(page):
    cell = Cell.at_home(page)
    cell.run("print(len(cases))")
    expect(cell.output).to_contain_text("1000")
    page.get_by_role("button", name="Security findings").click()
    expect(cell.status).to_contain_text("The data has changed")
    expect(cell.output).to_have_text("")


def test_it_shows_what_was_printed_and_the_last_expression_as_text(cell):
    cell.run("print('<img src=x onerror=alert(1)>')\nlen(cases), threshold, band")
    expect(cell.output).to_have_text("<img src=x onerror=alert(1)>\n(1000, 0.5, 0)")
    expect(cell.output.locator("img")).to_have_count(0)


def test_the_keyboard_indents_completes_runs_and_leaves(cell, page):
    cell.write("if True:")
    page.keyboard.type("\nprint(thresh")
    expect(page.get_by_role("option", name="threshold")).to_be_visible()
    page.keyboard.type("old")
    page.keyboard.press("Control+Enter")
    expect(cell.output).to_have_text("0.5")
    expect(cell.code.locator(".tok-keyword")).to_have_text("if")
    page.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()


def test_a_traceback_starts_at_the_learners_line_and_marks_it(cell, page):
    cell.run("def half(x):\n    return x / 0\n\nhalf(4)")
    expect(cell.output).to_contain_text("Line 4 half(4) Line 2, in half return x / 0")
    expect(cell.code.locator(".cell-fault-line")).to_have_text("return x / 0")
    expect(cell.code).to_have_accessible_description(
        "The run did not finish. Line 2. ZeroDivisionError: division by zero"
    )
    axe(page)


def test_a_cost_function_drives_the_explorer_until_reset(cell, page):
    cell.run(DOUBLE_MISSES)
    expect_cheapest(page, "0.37", "802")
    expect(cell.status).to_have_text("Done. The charts use your function.")
    expect(cell.output).to_contain_text("cost of a miss")
    cell.button("Reset").click()
    expect_cheapest(page, "0.42", "606")


def test_code_without_a_cost_function_gives_the_prices_back(cell, page):
    cell.run(DOUBLE_MISSES)
    cell.run("1 + 1")
    expect_cheapest(page, "0.42", "606")


def test_a_function_sees_the_new_cases_when_the_scenario_changes(cell, page):
    cell.run("size = len(cases)\ndef cost(flagged, missed):\n    return size + missed")
    expect(page.locator(".explorer")).to_contain_text("cost(…) = 1,015")
    page.get_by_role("button", name="Security findings").click()
    expect(page.locator(".explorer")).to_contain_text("cost(…) = 2,196")


def test_a_new_worker_gets_the_code_that_was_run_and_not_the_draft(cell, page):
    cell.run("def cost(flagged, missed, fn_cost):\n    return flagged + fn_cost * missed")
    cell.start("def cost(): return 0\nwhile True: pass")
    expect(cell.status).to_contain_text("Still running")
    cell.button("Stop").click()
    expect(cell.status).to_contain_text("The charts still use your last function.")
    page.get_by_role("spinbutton", name="Cost of a miss").fill("15")
    expect_cheapest(page, "0.42", "303")


def test_every_example_without_a_plot_runs(cell):
    for title in (title for title, code in EXAMPLES.items() if "matplotlib" not in code):
        cell.choose(title)
        cell.finished()
        expect(cell.status).to_contain_text("Done.")
    expect(cell.output).to_contain_text("tp=65 fp=47 fn=15 tn=873")


def test_matplotlib_draws_a_figure_with_alt_text(plots, cell):
    cell.choose("Plot precision against recall")
    cell.finished()
    figure = cell.output.get_by_role("img", name="A chart of Precision against Recall")
    expect(figure).to_have_js_property("naturalWidth", 917)  # Cropped, and twice as shown.
    expect(figure).to_have_attribute("width", "458")
    expect(cell.output).to_have_text("")


def test_a_site_without_matplotlib_says_why_it_cannot_plot(build_site, new_page):
    cell = Cell.at_home(new_page(), build_site(plots=False).url)
    cell.run("import matplotlib.pyplot as plt")
    expect(cell.output).to_contain_text("This site was built without matplotlib")


def test_await_and_micropip_work_with_the_wheels_that_the_site_has(cell):
    cell.run(
        "import micropip\nawait micropip.install('chardet')\n__import__('chardet').__version__"
    )
    expect(cell.output).to_have_text("'7.8.0'")
    cell.run("import micropip\nawait micropip.install('pandas')")
    expect(cell.output).to_contain_text("only install the packages that this site includes")


def test_the_whole_standard_library_is_there(cell):
    cell.run("import statistics\nstatistics.median(case.score for case in cases) < threshold")
    expect(cell.output).to_have_text("True")


def test_it_runs_while_a_price_is_half_typed(cell, page):
    page.get_by_role("spinbutton", name="Cost of a miss").fill("-1")
    cell.run("threshold")
    expect(cell.output).to_have_text("0.5")
    cell.run(DOUBLE_MISSES)
    expect_explorer_works(page)


def test_an_edit_survives_a_reload_and_does_not_run(cell, page):
    cell.run(DOUBLE_MISSES)
    page.wait_for_url(re.compile("code="))
    cell.write(DOUBLE_MISSES + " + 1")
    page.reload()
    python_ready(page)
    expect(cell.code).to_contain_text("missed * 60 + 1")
    expect_cheapest(page, "0.42", "606")


def test_code_from_a_link_waits_for_run_and_keeps_the_edit(cell, page):
    cell.write("mine = 1")
    page.goto(f"index.html#v=1&code={quote(DOUBLE_MISSES)}")
    expect(cell.root.get_by_text("It has not run.")).to_be_visible()
    expect_cheapest(page, "0.42", "606")
    cell.run()
    expect_cheapest(page, "0.37", "802")
    cell.button("Undo").click()
    expect(cell.code).to_have_text("mine = 1")


def test_a_cell_with_no_explorer_sees_its_lessons_scenario(build_site, page, tmp_path):
    for name in ("tickets.csv", "tickets.toml"):
        shutil.copy(DATA / name, tmp_path)
    lesson = "::: cell\nRun it.\n\n```python\ncutline.score(cases, threshold).fp\n```\n:::\n"
    (tmp_path / "alone.md").write_text(
        f"# Alone\n\nNo figure.\n\n## A step\n\n{lesson}", encoding="utf-8"
    )
    page.goto(f"{build_site(tmp_path, plots=False).url}alone.html")
    cell = Cell(page)
    cell.run()
    expect(cell.output).to_have_text("47")


def test_reset_and_examples_can_be_undone_even_after_a_reload(cell, page):
    cell.write("mine = 1")
    cell.button("Reset").click()
    expect(cell.code).to_contain_text("2 * flagged + 30 * missed")
    cell.choose("Count by hand")
    cell.choose("A fine for too many misses")
    page.reload()
    cell.button("Undo").click()
    expect(cell.code).to_have_text("mine = 1")


@pytest.mark.parametrize(
    ("choice", "kept"), [("Keep my edit", "mine"), ("Use the new code", "30 * missed")]
)
def test_a_new_starter_neither_replaces_an_edit_nor_hides_behind_it(cell, page, choice, kept):
    def revise(route):
        html = route.fetch().text().replace('"starter": "def', '"starter": "# Revised\\ndef')
        route.fulfill(body=html, content_type="text/html")

    cell.write("mine = 1")
    page.route("**/index.html", revise)
    page.reload()
    expect(cell.code).to_have_text("mine = 1")
    cell.button(choice).click()
    page.reload()
    expect(cell.code).to_contain_text(kept)
    expect(cell.button(choice)).to_be_hidden()


def test_with_storage_blocked_it_works_and_says_that_nothing_is_saved(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Blocked') } })"
    )
    cell = Cell.at_home(page)
    cell.run("6 * 7")
    expect(cell.root.get_by_text("Not saved")).to_be_visible()
    expect(cell.output).to_have_text("42")


@pytest.mark.parametrize("width", [1366, 360])
def test_the_code_shows_without_the_editor_and_takes_the_same_room(new_page, width):
    heights = []
    for scripts in (False, True):
        page = new_page(java_script_enabled=scripts, viewport={"width": width, "height": 768})
        page.goto("index.html")
        expect(page.locator(".cm-content" if scripts else ".cell-code pre")).to_contain_text(
            "cost("
        )
        if scripts:
            drawn(page)  # The editor measures its lines in its first frame.
        heights.append(page.locator(".cell-code").bounding_box()["height"])
    assert heights[0] == heights[1]
