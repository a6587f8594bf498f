"""What a reader needs next is on the screen."""

import engines
import pytest
from browsing import axe, laid_out
from exploring import open_home, press, text
from learning import decide, enter, feedback, guess, open_lesson, task
from opening import pick, use
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1366, "height": 768}
TOP = "(element) => element.getBoundingClientRect().top"
NOTED = """() => {
    const { id, top } = history.state?.place ?? {};
    return document.getElementById(id)?.getBoundingClientRect().top === top && top < 0;
}"""


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_reload_keeps_the_reader_s_place_in_a_lesson(page, size):
    page.set_viewport_size(size)
    open_lesson(page, "which-mistake")
    decide(page, 1, ["Flag"] * 5)
    guess(page, 3, "0.3")
    task(page, 7).evaluate("(element) => element.scrollIntoView()")
    page.wait_for_function(NOTED)
    page.reload()
    laid_out(page)
    assert task(page, 7).evaluate(TOP) == pytest.approx(0, abs=40)


def test_the_handle_for_a_guess_is_in_view_though_the_explorer_is_taller_than_a_phone(page):
    page.set_viewport_size(PHONE | {"height": 640})
    open_lesson(page, "which-mistake")
    press(page, "Open a band from 0.40 to 0.60")
    press(page, "Make the change, and hide the curve")
    figure = page.locator(".step").filter(has=task(page, 8))
    expect(figure.locator(".curtain")).to_be_visible()
    expect(figure.locator('[data-handle="threshold"]')).to_be_in_viewport(ratio=0.95)


def test_the_cell_has_no_empty_chart_while_the_curve_is_hidden(page):
    page.set_viewport_size(PHONE)
    open_lesson(page, "which-mistake")
    small = task(page, 4).locator(".cell-curve")
    expect(small).to_be_hidden()
    guess(page, 3, "0.3")
    expect(small.get_by_text("3,208")).to_be_visible()


def test_a_share_or_a_sum_is_asked_for_again_and_is_not_called_wrong(page):
    open_lesson(page, "which-mistake")
    enter(page, 5, "281/758", says="Type just one number.")
    enter(page, 5, "0,37", says="Write it as a percentage")
    enter(page, 5, "0.6", says="Not quite.")
    enter(page, 5, ".371", says="Write it as a percentage")
    expect(feedback(page, 5)).not_to_contain_text("Not quite.")
    enter(page, 5, "37", says="That is right.")


def test_code_for_flags_is_named_by_the_headline_of_an_agent_s_answers(page):
    page.set_viewport_size(PHONE)
    open_home(page)
    page.get_by_role("textbox", name="Python code").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text(" + 5")
    expect(text(page, "finding")).to_contain_text("611")
    note = text(page, "own_cost_note")
    expect(note).to_be_hidden()
    press(page, "Banking")
    expect(note).to_contain_text("does not count reviews")
    expect(note).to_be_in_viewport()
    expect(page.get_by_text("Done. The charts use your function.")).to_be_visible()
    press(page, "Reset")
    expect(text(page, "finding")).to_contain_text("The cheapest threshold is")
    expect(note).to_be_hidden()


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_bad_rows_stay_in_view_under_more_columns(page, size):
    page.set_viewport_size(size)
    open_home(page)
    dialog = pick(page, "score,label,team\n0.9,1,a\n0.6,0,b\n0.2,0,c\nNA,1,a\nNA,0,b\n")
    skip = dialog.get_by_label("Go on without the 2 rows that cannot be used")
    expect(skip).to_be_visible()
    dialog.get_by_text("More columns").click()
    expect(skip).to_be_in_viewport(ratio=1)
    axe(page)
    press(page, "Use this file")
    expect(dialog.get_by_text("Lines 5 and 6")).to_be_in_viewport()
    skip.check()
    use(page)


def test_webkit_shows_the_whole_name_of_the_examples_menu(site):
    room = """() => {
        const menu = document.querySelector('[data-part="examples"]');
        const given = menu.offsetWidth;
        menu.replaceChildren(menu.options[0]);
        menu.style.width = "auto";
        return given - menu.offsetWidth;
    }"""
    with engines.webkit() as tab:
        tab.visit(f"{site.url}index.html")
        assert tab.evaluate(room) >= 0
