"""What a lesson page does for a learner, wherever it is opened."""

import re
from pathlib import Path

import pytest
from browsing import axe, drawn, laid_out, python_ready
from exploring import press, slider, text
from learning import enter, feedback, guess, open_lesson, run, step, task
from playwright.sync_api import expect

LESSONS = ["which-mistake", "thresholds-and-costs", "calibration-and-slices"]
PAGES = [f"{name}{kind}.html" for name in LESSONS for kind in ("", "-worksheet", "-key")]
AUTHORING = Path(__file__).resolve().parents[2] / "docs" / "authoring.md"
RIGHT = "That is right."


def test_a_prediction_hides_the_answer_from_every_reader_until_it_is_skipped(page):
    curve = step(open_lesson(page, "thresholds-and-costs"), "Put them on one scale")
    press(curve, "As text")
    for told in (curve.aria_snapshot(), curve.inner_text()):
        assert "0.42" not in told
        assert "606" not in told
    curve.get_by_text("Skip, and show the answer").click()
    expect(text(curve, "finding")).to_contain_text("0.42")
    expect(text(curve, "curve_shape")).to_contain_text("606")


def test_answers_are_checked_before_python_has_loaded(page):
    page.route("**/assets/python-wasm*", lambda route: None)  # The request waits for ever.
    page.goto("thresholds-and-costs.html")
    enter(page, 2, "66", says="That is for a week")
    enter(page, 2, "9", says=RIGHT)
    guess(page, 3, "0.3")
    expect(text(step(page, "Put them on one scale"), "finding")).to_contain_text("0.42")


def stall_turns(page):
    """Let no message through, so that a lesson never gets a turn by itself."""
    page.add_init_script("MessagePort.prototype.postMessage = () => {}")


def test_a_task_that_is_used_before_its_turn_works_at_once(page):
    stall_turns(page)
    page.goto("thresholds-and-costs.html")
    expect(page.locator(".step.laid-out")).to_have_count(0)
    page.keyboard.press("Tab")
    laid_out(page)
    enter(page, 2, "9", says=RIGHT)


def test_a_lesson_that_is_printed_before_its_turns_has_its_charts(page):
    stall_turns(page)
    page.goto("thresholds-and-costs.html")
    marks = page.locator(".explorer").last.locator("svg[data-chart] > *")
    expect(marks).to_have_count(0)
    page.pdf()
    expect(marks).not_to_have_count(0)


def test_a_link_to_a_late_step_keeps_it_at_the_top_while_the_rest_is_laid_out(page):
    page.goto("thresholds-and-costs.html")
    address = page.locator(".lesson-contents a").last.get_attribute("href")
    page.goto("licences.txt")
    page.goto(f"thresholds-and-costs.html{address}")
    python_ready(page)
    assert 0 <= page.locator(address).bounding_box()["y"] < 40


def test_on_a_phone_words_that_move_a_figure_bring_it_into_view(new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto("which-mistake.html")
    laid_out(page)
    golden = step(page, "Two ratios name the mistake")
    task(page, 5).evaluate("(task) => task.scrollIntoView()")
    press(golden, "Move the threshold to 0.80")
    expect(text(golden, "tp")).to_have_text("281")
    expect(text(golden, "tp")).to_be_in_viewport()


def test_a_number_may_be_typed_in_any_usual_way_but_must_be_a_number(page):
    page.goto("thresholds-and-costs.html")
    for typed in ("1002", "1,002", "1 002", " 1002.0 points.", "１００２"):  # noqa: RUF001
        enter(page, 15, typed, says="the old threshold")
    enter(page, 15, "", says="Type a number first.")
    for typed in ("many", "8 9 8 - 1", "1e3"):
        enter(page, 15, typed, says="Type just one number.")


def test_work_survives_a_reload_downloads_as_markdown_and_can_be_cleared(page):
    open_lesson(page, "thresholds-and-costs")
    enter(page, 2, "66", says="That is for a week")
    guess(page, 3, "0.3")
    task(page, 12).get_by_role("textbox").fill("Use 0.37.")
    run(page, 4, [("30 * missed", "20 * missed")], says=RIGHT)
    notes = page.get_by_role("textbox", name="Your notes")
    notes.fill("Ask for <the> prices.")
    curve = step(page, "Put them on one scale")

    press(page, "Clear my work")
    press(page, "Keep it")
    page.reload()
    laid_out(page)
    expect(feedback(page, 2)).to_contain_text("That is for a week")
    expect(text(curve, "finding")).to_contain_text("0.42")
    with page.expect_download() as download:
        press(page, "Download my notes")
    assert download.value.suggested_filename == "thresholds-and-costs-notes.md"
    markdown = download.value.path().read_text(encoding="utf-8")
    assert markdown.startswith("# Thresholds and costs\n\n## My notes\n\nAsk for <the> prices.")
    assert re.findall(r"## Task (\d+)", markdown) == ["2", "3", "4", "12"]
    assert "My answer: 0.30" in markdown
    assert "20 * missed" in markdown

    press(page, "Clear my work")
    press(page, "Clear it all")
    expect(notes).to_have_value("")
    expect(task(page, 2).get_by_role("textbox")).to_have_value("")
    expect(task(page, 4).get_by_role("textbox")).to_contain_text("30 * missed")
    expect(text(curve, "finding")).not_to_contain_text("0.42")
    assert page.evaluate("localStorage.length") == 0


def test_with_storage_blocked_a_lesson_works_and_says_that_nothing_is_saved(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('No') }})"
    )
    page.goto("thresholds-and-costs.html")
    enter(page, 2, "9", says=RIGHT)
    expect(task(page, 2).get_by_role("alert")).to_contain_text("Not saved")
    expect(task(page, 2).get_by_role("button", name="Download my work")).to_be_visible()


def test_without_javascript_a_lesson_reads_with_its_numbers_tables_and_answers(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("thresholds-and-costs.html")
    figure = step(page, "Make a recommendation").locator(".explorer")
    expect(text(figure, "curve_shape")).to_be_visible()
    expect(text(figure, "curve_shape")).to_contain_text("606")
    expect(figure.get_by_role("table", name="Cost at each threshold")).to_be_visible()
    task(page, 11).get_by_text("Show the answer").click()
    expect(task(page, 11).get_by_text("= 802 points")).to_be_visible()
    expect(task(page, 4).locator(".cell")).to_contain_text("def cost(flagged, missed)")


def test_in_print_a_lesson_keeps_its_descriptions_and_holds_back_its_answers(page):
    open_lesson(page, "thresholds-and-costs").emulate_media(media="print")
    expect(text(step(page, "Make a recommendation"), "curve_shape")).to_be_visible()
    expect(task(page, 11).get_by_text("What does that threshold cost?")).to_be_visible()
    expect(task(page, 11).get_by_text("= 802 points")).to_be_hidden()
    expect(page.get_by_role("button", name="Check")).to_have_count(0)


@pytest.mark.parametrize("width", [1366, 800, 360])
def test_the_header_has_every_lesson_on_one_line(page, width):
    page.set_viewport_size({"width": width, "height": 768})
    page.goto("calibration-and-slices.html")
    brand, *links = (link.bounding_box() for link in page.locator(".site-header a").all())
    assert len(links) == len(LESSONS)
    for link in links:
        assert link["y"] < brand["y"] + brand["height"]
        assert link["x"] + link["width"] <= width


@pytest.mark.parametrize("name", LESSONS)
def test_on_a_laptop_each_figure_is_whole_and_beside_its_words(page, name):
    open_lesson(page, name)
    for each in page.locator(".step:not(.step-wide):has(.explorer)").all():
        each.locator(".step-words").last.evaluate("(e) => e.scrollIntoView({block: 'end'})")
        words = each.locator(".step-words").first.bounding_box()
        figure = each.locator(".explorer").bounding_box()
        assert figure["x"] >= words["x"] + words["width"]
        assert -1 <= figure["y"] <= figure["y"] + figure["height"] <= 769


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 320)])
@pytest.mark.parametrize("path", PAGES)
def test_every_page_passes_axe_and_never_scrolls_sideways(new_page, path, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 768})
    page.goto(path)
    laid_out(page)
    page.evaluate("document.querySelectorAll('.task-answer').forEach((fold) => fold.open = true)")
    drawn(page)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    axe(page)


def test_a_lesson_and_its_notebook_work_from_the_offline_file(page, site):
    page.goto(site.offline_url)
    page.get_by_role("link", name="Thresholds and costs").first.click()
    page.wait_for_url("**?page=thresholds-and-costs")
    page.get_by_role("link", name="Put them on one scale").click()
    run(page, 4, [("30 * missed", "20 * missed")], says=RIGHT)
    with page.expect_download() as download:
        page.get_by_role("link", name="exercises").click()
    hosted = site.dir / "thresholds-and-costs-exercises.ipynb"
    assert download.value.path().read_bytes() == hosted.read_bytes()
    page.get_by_role("link", name="worksheet").click()
    expect(page.get_by_role("button", name="Print")).to_be_enabled()


def test_the_example_in_the_authoring_guide_builds_and_works(page, build_site, tmp_path):
    guide = AUTHORING.read_text(encoding="utf-8")
    files = re.findall(r'^(`{3,})\w+ title="(.+?)"\n(.*?)^\1$', guide, re.MULTILINE | re.DOTALL)
    assert len(files) == 4
    for _, name, content in files:
        (tmp_path / name).write_text(content, encoding="utf-8")
    page.goto(build_site(tmp_path, plots=False).url)
    expect(text(page, "finding")).to_contain_text("0.35")
    expect(page.get_by_role("button", name="Late parcels")).to_have_attribute(
        "aria-pressed", "true"
    )

    page.get_by_role("link", name="When is express worth it?").first.click()
    python_ready(page)
    expect(page.get_by_text("we miss 1 of 4 late parcels, and pay 32 in all")).to_be_visible()
    press(page, "Try 0.35")
    expect(slider(page)).to_have_value("0.35")
    enter(page, 1, "32", says="That is the cost at 0.50.")
    enter(page, 1, "18", says=RIGHT)
    run(page, 2, says="Add up case.truth")
    run(page, 2, [("0", "sum(case.truth for case in cases)")], says=RIGHT)
    page.get_by_text("Why not send everything by express?").click()
    expect(page.get_by_text("That would cost 30.")).to_be_visible()
    expect(page.get_by_role("link", name="Colab")).to_be_visible()
    axe(page)
